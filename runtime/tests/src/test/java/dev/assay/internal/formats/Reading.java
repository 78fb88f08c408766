package dev.assay.internal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.InputException;
import dev.assay.api.BadRowException;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.fields.ColumnFinder;
import dev.assay.internal.rows.BadInputException;
import dev.assay.internal.rows.ByteSource;
import dev.assay.internal.rows.Chunk;
import dev.assay.internal.rows.RawRow;
import dev.assay.internal.rows.ReadOptions;
import dev.assay.internal.rows.RowReader;
import dev.assay.internal.rows.RowSource;
import dev.assay.internal.rows.StreamSource;
import dev.assay.internal.rows.TextFormat;
import dev.assay.internal.rows.WhenUnanswered;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPOutputStream;

/** Reads a file as a run does. It comes through a pipe, which opens only once: the hardest source to serve. */
public final class Reading {
    private final String name;
    private final StreamSource.Opener opener;
    private final Map<String, String> columns = new LinkedHashMap<>();
    private String encoding;
    private String sheet;
    private TextFormat format;
    private WhenUnanswered unanswered = WhenUnanswered.SKIP;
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
        format = TextFormat.valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
        return this;
    }

    public Reading unanswered(String choice) {
        unanswered = WhenUnanswered.valueOf(choice.toUpperCase(Locale.ROOT));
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
        ReadOptions options = new ReadOptions(encoding, sheet, columns, format, unanswered, List.of());
        ColumnFinder finder = new ColumnFinder(columns);
        aliases = finder.aliasesUsed();
        List<T> rows = new ArrayList<>();
        List<ByteSource> sources = new ArrayList<>();
        try (Closeable unused = () -> close(sources);
                RowReader reader = source(sources, options).open()) {
            for (Chunk chunk = reader.next(3); chunk != null; chunk = reader.next(3)) {
                for (int i = 0; i < chunk.size(); i++) {
                    try {
                        RawRow raw = chunk.row(i);
                        finder.requireChosen(raw);
                        rows.add(view.apply(new BoundRow(raw, finder, rows.size() + 1)));
                    } catch (BadRowException e) {
                        throw new InputException(chunk.place(i) + ": " + e.getMessage());
                    }
                }
            }
            warnings = reader.warnings();
        } catch (BadInputException e) {
            throw new InputException(e.getMessage(), e.row());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows;
    }

    private RowSource source(List<ByteSource> opened, ReadOptions options) {
        FileFormats formats = new FileFormats();
        ByteSource first = pipe(opened);
        if (qrels != null) {
            return formats.withQrels(first, qrels.pipe(opened), options, false);
        }
        List<List<ByteSource>> others =
                references.stream().map(file -> List.of(file.pipe(opened))).toList();
        return others.isEmpty()
                ? formats.rows(List.of(first), options)
                : formats.withReferences(List.of(first), UnaryOperator.identity(), others, options);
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
