package dev.assay.internal.formats;

import dev.assay.internal.csv.CsvFile;
import dev.assay.internal.jsonfile.JsonFile;
import dev.assay.internal.jsonlines.JsonLinesRows;
import dev.assay.internal.plaintext.ParallelTextRows;
import dev.assay.internal.records.BinaryFormat;
import dev.assay.internal.records.RecordReader;
import dev.assay.internal.rows.BadInputException;
import dev.assay.internal.rows.ByteSource;
import dev.assay.internal.rows.Formats;
import dev.assay.internal.rows.ReadOptions;
import dev.assay.internal.rows.RowReader;
import dev.assay.internal.rows.RowSource;
import dev.assay.internal.textfile.FileSignature;
import dev.assay.internal.textfile.TextFile;
import dev.assay.internal.trec.QueryRows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.ServiceLoader;

/** Chooses the reader for a file of rows, by its name and first bytes. */
public final class FileFormats implements Formats {
    @Override
    public RowSource rows(ByteSource file, ReadOptions options) {
        return new AnyFormat(file, options);
    }

    @Override
    public RowSource withReferences(ByteSource predictions, List<ByteSource> references, ReadOptions options) {
        return new ParallelTextRows(predictions, references, options);
    }

    @Override
    public RowSource withQrels(ByteSource run, ByteSource qrels, ReadOptions options, boolean judgedOnly) {
        return new QueryRows(run, qrels, options, judgedOnly);
    }

    @Override
    public RowSource lines(ByteSource part, long firstLine) {
        return new JsonLinesRows(part, firstLine);
    }

    @Override
    public boolean splitsAtLineEnds(ByteSource source, ReadOptions options) {
        try {
            TextFile text = new TextFile(source, options);
            return text.isPlain() && TextFormat.of(text) == TextFormat.JSON_LINES;
        } catch (BadInputException e) {
            // It is no text. If it is no table either, reading it gives the same error, in its usual place.
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private record AnyFormat(ByteSource source, ReadOptions options) implements RowSource {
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
            KnownColumns known = new KnownColumns(options.columns());
            byte[] head = source.head();
            // Text, the common case, is spared the search for other jars.
            if (FileSignature.of(head) != null) {
                for (BinaryFormat binary :
                        ServiceLoader.load(BinaryFormat.class, BinaryFormat.class.getClassLoader())) {
                    if (binary.recognises(head)) {
                        return new RecordReader(binary.open(name(), source.file(), options, known));
                    }
                }
            }
            TextFile text = new TextFile(source, options);
            TextFormat format = TextFormat.of(text);
            if (format == TextFormat.JSON_LINES) {
                return new JsonLinesRows(text.utf8(), 1).open();
            }
            return new RecordReader(
                    format == TextFormat.JSON
                            ? new JsonFile(text, known, options.columns(), options.sheet()).open()
                            : CsvFile.open(text, text.extension().equals("tsv"), known));
        }
    }
}
