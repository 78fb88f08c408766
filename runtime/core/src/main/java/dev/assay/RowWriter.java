package dev.assay;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.assay.internal.json.Json;
import dev.assay.spi.format.support.JsonValues;
import dev.assay.spi.render.Renderer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes rows' scores to a stream. An evaluator that is given one directly formats whole batches on its own threads. */
final class RowWriter implements RowListener {
    final OutputStream out;

    /** Null for JSON, which is one flat object on each line. */
    private final @Nullable Renderer renderer;

    private boolean started;

    RowWriter(OutputStream out, Format format) {
        this.out = out;
        this.renderer = format == Format.JSON ? null : format.renderer();
    }

    @Override
    public void accept(RowScores row) {
        try {
            if (!started) {
                started = true;
                writeHeader(row.columns);
            }
            out.write(lines(List.of(row)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void writeHeader(RowScores.Columns columns) throws IOException {
        if (renderer != null) {
            List<?> names = RunOutcome.record(columns.place(), columns.kept(), columns.figures(), columns.texts());
            out.write(renderer.line(names).getBytes(UTF_8));
        }
    }

    /** Several threads may call this at once. */
    byte[] lines(List<RowScores> rows) {
        if (renderer == null) {
            return jsonLines(rows);
        }
        StringBuilder lines = new StringBuilder();
        for (RowScores row : rows) {
            List<@Nullable Object> cells = new ArrayList<>(Arrays.asList(row.row(), row.id));
            if (row.system != null) {
                cells.add(row.system);
            }
            for (Object kept : row.kept) {
                cells.add(kept instanceof List || kept instanceof Map ? new String(Json.toBytes(kept), UTF_8) : kept);
            }
            for (double figure : row.figures) {
                cells.add(figure);
            }
            cells.addAll(row.texts);
            cells.replaceAll(cell -> cell == null ? "" : cell);
            lines.append(renderer.line(cells));
        }
        return lines.toString().getBytes(UTF_8);
    }

    private static byte[] jsonLines(List<RowScores> rows) {
        List<SerializedString> names = new ArrayList<>();
        for (String name :
                rows.isEmpty() ? List.<String>of() : rows.get(0).columns.figures()) {
            names.add(new SerializedString(name));
        }
        ByteArrayOutputStream lines = new ByteArrayOutputStream(32 * names.size() * rows.size());
        try (JsonGenerator json = JsonValues.FACTORY.createGenerator(lines)) {
            json.setRootValueSeparator(null);
            for (RowScores row : rows) {
                write(row, names, json);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return lines.toByteArray();
    }

    private static void write(RowScores row, List<SerializedString> names, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeNumberField("row", row.row());
        if (row.id != null) {
            json.writeFieldName("id");
            Json.write(row.id, json);
        }
        if (row.system != null) {
            json.writeStringField(RowScores.SYSTEM, row.system);
        }
        for (int column = 0; column < row.kept.size(); column++) {
            json.writeFieldName(row.columns.kept().get(column));
            Json.write(row.kept.get(column), json);
        }
        for (int column = 0; column < names.size(); column++) {
            json.writeFieldName(names.get(column));
            Json.writeNumber(row.figures[column], json);
        }
        for (int column = 0; column < row.texts.size(); column++) {
            json.writeStringField(row.columns.texts().get(column), row.texts.get(column));
        }
        json.writeEndObject();
        json.writeRaw('\n');
    }
}
