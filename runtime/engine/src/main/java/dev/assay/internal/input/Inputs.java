package dev.assay.internal.input;

import dev.assay.InputException;
import dev.assay.internal.csv.CsvFile;
import dev.assay.internal.jsonfile.JsonFile;
import dev.assay.internal.parquet.ParquetFile;
import dev.assay.internal.xlsx.Workbook;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Chooses the reader for a file of rows, by its name and first bytes. */
public final class Inputs {
    private Inputs() {}

    /** Reads nothing until the input is opened. */
    public static Input of(Source source, ReadOptions options) {
        return new AnyFormat(source, options);
    }

    /** Returns whether a source is uncompressed JSON Lines in UTF-8, which can be cut at any line end. */
    public static boolean isPlainJsonLines(Source source, ReadOptions options) {
        try {
            Text text = new Text(source, options);
            return text.isPlain() && TextFormat.of(text) == TextFormat.JSON_LINES;
        } catch (InputException e) {
            // It is no text. If it is no table either, reading it gives the same error, in its usual place.
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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
            TextFormat format = TextFormat.of(text);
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
