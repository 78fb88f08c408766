package dev.assay.internal.jsonlines;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.assay.api.BadRowException;
import dev.assay.api.Message;
import dev.assay.api.Utf8;
import dev.assay.internal.lines.Lines;
import dev.assay.spi.format.Chunk;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.support.JsonValues;
import dev.assay.spi.format.support.Limits;
import dev.assay.spi.format.support.StrictReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses a block of JSON Lines, a row at a time. Blank lines are not rows. */
public final class JsonLinesChunk implements Chunk {
    private final Lines lines;
    private final int[] lineOfRow;
    private int size;

    private final List<String> names = new ArrayList<>();
    private final List<@Nullable Object> values = new ArrayList<>();
    private List<String> sharedNames = List.of();
    private @Nullable LineParser idle;

    public JsonLinesChunk(Lines lines) {
        this.lines = lines;
        this.lineOfRow = new int[lines.size()];
        for (int line = 0; line < lines.size(); line++) {
            if (!lines.isBlank(line)) {
                lineOfRow[size++] = line;
            }
        }
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public String place(int index) {
        return lines.place(lineOfRow[index]);
    }

    @Override
    public RawRow row(int index) {
        int start = lines.start(lineOfRow[index]);
        int end = lines.end(lineOfRow[index]);
        if (Limits.hasTooManyValues(lines.bytes, start, end)) {
            throw new BadRowException(Limits.TOO_MANY_VALUES);
        }
        String fault;
        try {
            // A parser that has failed is in the middle of a line, so only one that succeeds is used again.
            LineParser parser = idle == null ? LineParser.over(lines.bytes) : idle;
            idle = null;
            parser.startLine(start, end);
            RawRow row = parse(parser);
            idle = parser;
            return row;
        } catch (JsonProcessingException e) {
            fault = JsonValues.describe(e) + ". Each line must be one JSON object.";
        } catch (IOException | BadRowException e) {
            fault = String.valueOf(e.getMessage());
        }
        int invalid = Utf8.firstInvalid(lines.bytes, start, end);
        if (invalid >= 0) {
            throw new BadRowException(Message.of(
                    "not valid UTF-8, at byte " + (invalid - start + 1) + " of the line. ", StrictReader.REMEDY));
        }
        throw new BadRowException(fault);
    }

    private RawRow parse(LineParser parser) throws IOException {
        if (parser.nextToken() != JsonToken.START_OBJECT) {
            throw new BadRowException(
                    "not a JSON object. Each line must be one, such as {\"prediction\": \"...\", \"reference\": \"...\"}.");
        }
        names.clear();
        values.clear();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            names.add(name);
            values.add(parser.readColumn());
        }
        if (!parser.endLine()) {
            throw new BadRowException("more follows the JSON object. Put each on a line of its own.");
        }
        if (!names.equals(sharedNames)) {
            sharedNames = distinctNames();
        }
        return new RawRow(sharedNames, values.toArray());
    }

    private List<String> distinctNames() {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(name)) {
                throw new BadRowException("the key \"" + name + "\" is there twice. Keep one.");
            }
        }
        return List.copyOf(names);
    }
}
