package dev.assay.internal.input;

import dev.assay.InputException;
import dev.assay.internal.columns.ColumnNames;
import dev.assay.internal.csv.CsvFile;
import dev.assay.internal.jsonfile.JsonFile;
import dev.assay.internal.parquet.ParquetFile;
import dev.assay.internal.xlsx.Workbook;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Chooses the reader for a file of rows, by its name and first bytes. */
public final class Inputs {
    private static final List<String> ROW_EXTENSIONS =
            List.of("jsonl", "ndjson", "json", "csv", "tsv", "xlsx", "xlsm", "parquet");

    private Inputs() {}

    public static Input of(Source source) {
        return of(source, ReadOptions.DEFAULT);
    }

    /** Reads nothing until the input is opened. */
    public static Input of(Source source, ReadOptions options) {
        return new AnyFormat(source, options);
    }

    public static boolean isPlainJsonLines(Source source) {
        return isPlainJsonLines(source, ReadOptions.DEFAULT);
    }

    /** Returns whether a source is uncompressed JSON Lines in UTF-8, which can be cut at any line end. */
    public static boolean isPlainJsonLines(Source source, ReadOptions options) {
        try {
            if (isBinaryTable(source)) {
                return false;
            }
            Text text = new Text(source, options);
            return text.isPlain() && TextFormat.of(source.name(), text) == TextFormat.JSON_LINES;
        } catch (InputException e) {
            // Reading it gives the same error, in its usual place.
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns whether a source has rows with columns, and not one prediction on each line. A pipe loses nothing. */
    public static boolean holdsRows(Source source) {
        try {
            return ROW_EXTENSIONS.contains(TextFormat.extension(source.name()))
                    || isBinaryTable(source)
                    || startsWithColumns(new Text(source, ReadOptions.DEFAULT).start.strip());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isBinaryTable(Source source) throws IOException {
        Magic magic = Magic.of(source.head());
        return magic == Magic.ZIP || magic == Magic.PARQUET;
    }

    /** A prediction may itself be JSON or have commas, so only the names of fields count. */
    private static boolean startsWithColumns(String start) {
        boolean json = start.startsWith("{") || start.startsWith("[");
        int end = start.indexOf('\n');
        String first = end < 0 || (json && end < 3) ? start : start.substring(0, end);
        Matcher names = Pattern.compile(json ? "\"([\\w .-]{1,40})\"\\s*:" : "([^,;\t]+)")
                .matcher(first);
        Set<String> known = new HashSet<>();
        while (names.find()) {
            if (ColumnNames.isKnown(names.group(1))) {
                known.add(ColumnNames.key(names.group(1)));
            }
        }
        return known.size() > 1 || (json && (known.contains(ColumnNames.PREDICTION) || known.contains("logprobs")));
    }

    private record AnyFormat(Source source, ReadOptions options) implements Input {
        @Override
        public String name() {
            return source.name();
        }

        @Override
        public void keepForRereading() throws IOException {
            source.keepForRereading();
        }

        @Override
        public RowReader open() throws IOException {
            Magic magic = Magic.of(source.head());
            if (magic == Magic.ZIP) {
                return new RecordReader(Workbook.open(name(), source.file(), options.sheet(), options::knows));
            }
            if (magic == Magic.PARQUET) {
                return new RecordReader(ParquetFile.open(name(), source.file()));
            }
            Text text = new Text(source, options);
            TextFormat format = TextFormat.of(name(), text);
            if (format == TextFormat.JSON_LINES) {
                return new JsonLinesInput(text.utf8(), 1).open();
            }
            return new RecordReader(
                    format == TextFormat.JSON
                            ? new JsonFile(text, options::knows, options.columns(), options.sheet()).open()
                            : CsvFile.open(text, TextFormat.extension(name()).equals("tsv"), options::knows));
        }
    }
}
