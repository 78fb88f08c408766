package dev.assay.formats.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.InputException;
import dev.assay.Request;
import dev.assay.api.BadRowException;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.fields.ColumnFinder;
import dev.assay.internal.input.FileReading;
import dev.assay.internal.match.MatchedRows;
import dev.assay.internal.match.Matching;
import dev.assay.internal.match.Where;
import dev.assay.internal.rows.RowSource;
import dev.assay.spi.format.ByteSource;
import dev.assay.spi.format.Chunk;
import dev.assay.spi.format.RowReader;
import dev.assay.spi.format.support.StreamSource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.zip.GZIPOutputStream;

/** Reads a file as a run does. It comes through a pipe, which opens only once: the hardest source to serve. */
public final class Reading {
    private final String name;
    private final StreamSource.Opener opener;
    private final Map<String, String> columns = new LinkedHashMap<>();
    private String encoding;
    private String sheet;
    private Request.InputFormat format;
    private final List<Reading> references = new ArrayList<>();
    private Reading qrels;
    private Map<String, String> warnings = Map.of();
    private Map<String, String> aliases = Map.of();

    public Reading(String name, StreamSource.Opener opener) {
        this.name = name;
        this.opener = opener;
    }

    public static Reading of(String name, byte[] bytes) {
        return new Reading(name, () -> new ByteArrayInputStream(bytes));
    }

    public static Reading of(String name, String text) {
        return of(name, text.getBytes(UTF_8));
    }

    /** Returns a file that {@code src/test/python/save_fixtures.py} wrote. */
    public static byte[] saved(String name) {
        try (InputStream in = Objects.requireNonNull(Reading.class.getResourceAsStream("/saved/" + name))) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }

    public Reading column(String field, String path) {
        columns.put(field, path);
        return this;
    }

    public Reading encoding(String name) {
        encoding = name;
        return this;
    }

    public Reading sheet(String name) {
        sheet = name;
        return this;
    }

    public Reading format(String name) {
        format = Request.InputFormat.valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
        return this;
    }

    public Reading references(Reading file) {
        references.add(file);
        return this;
    }

    public Reading references(String name, String text) {
        return references(of(name, text));
    }

    public Reading qrels(String name, String text) {
        qrels = of(name, text);
        return this;
    }

    /** Reads the rows, and returns each warning's message by its code. */
    public Map<String, String> warnings() {
        map(row -> row);
        return warnings;
    }

    /** Returns each row as its prediction and then its references, with a bar between them. */
    public List<String> texts() {
        return map(row -> row.prediction() + "|" + String.join("|", row.references()));
    }

    /** Returns the aliases that the last reading picked. */
    public Map<String, String> aliases() {
        return aliases;
    }

    public <T> List<T> map(Function<BoundRow, T> view) {
        FileReading options = new FileReading(
                encoding == null ? null : FileReading.charset(encoding), sheet, format, columns, List.of());
        ColumnFinder finder = new ColumnFinder(columns);
        aliases = finder.aliasesUsed();
        List<T> rows = new ArrayList<>();
        List<ByteSource> sources = new ArrayList<>();
        try (Closeable unused = () -> close(sources);
                RowReader reader = source(sources, options).open()) {
            for (Chunk chunk = reader.next(3); chunk != null; chunk = reader.next(3)) {
                for (int i = 0; i < chunk.size(); i++) {
                    try {
                        BoundRow row = new BoundRow(chunk.row(i), finder, rows.size() + 1);
                        row.requireChosen();
                        rows.add(view.apply(row));
                    } catch (BadRowException e) {
                        throw new InputException(chunk.place(i) + ": " + e.getMessage());
                    }
                }
            }
            warnings = new HashMap<>();
            reader.warnings().forEach((code, message) -> warnings.put(code, message.toString()));

        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows;
    }

    private RowSource source(List<ByteSource> opened, FileReading reading) {
        List<List<ByteSource>> sets = new ArrayList<>(List.of(List.of(pipe(opened))));
        if (qrels != null) {
            return reading.queries(sets.get(0).get(0), qrels.pipe(opened), false);
        }
        references.forEach(file -> sets.add(List.of(file.pipe(opened))));
        return references.isEmpty() && !reading.holdOnlyText(sets.get(0))
                ? reading.rows(sets.get(0))
                : new MatchedRows(reading.sides(sets), false, new Matching(columns, false, false), Where.ALL);
    }

    private ByteSource pipe(List<ByteSource> opened) {
        opened.add(new StreamSource(name, -1, false, opener));
        return opened.get(opened.size() - 1);
    }

    private static void close(List<ByteSource> sources) throws IOException {
        for (ByteSource source : sources) {
            source.close();
        }
    }
}
