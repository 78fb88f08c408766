package dev.assay.internal.formats;

import dev.assay.internal.fields.Side;
import dev.assay.internal.join.JoinedRows;
import dev.assay.internal.jsonlines.JsonLinesRows;
import dev.assay.internal.records.BinaryFormat;
import dev.assay.internal.rows.BadInputException;
import dev.assay.internal.rows.ByteSource;
import dev.assay.internal.rows.ConcatenatedRows;
import dev.assay.internal.rows.Formats;
import dev.assay.internal.rows.RangedSource;
import dev.assay.internal.rows.ReadOptions;
import dev.assay.internal.rows.RowSource;
import dev.assay.internal.rows.TextFormat;
import dev.assay.internal.tablefile.TableFile;
import dev.assay.internal.textfile.TextFile;
import dev.assay.internal.trec.QueryRows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Every format that Assay reads. */
public final class FileFormats implements Formats {
    @Override
    public RowSource rows(List<ByteSource> files, ReadOptions options) {
        TextFormat format = options.format() == null
                ? TextFormat.ofExtension(TextFile.extension(files.get(0).name()))
                : options.format();
        if (format != null && !format.hasColumns()) {
            return withReferences(files, UnaryOperator.identity(), List.of(), options);
        }
        List<RowSource> parts = new ArrayList<>();
        for (ByteSource file : files) {
            parts.add(new TableFile(file, options, Side.BOTH));
        }
        return ConcatenatedRows.of(parts);
    }

    @Override
    public RowSource withReferences(
            List<ByteSource> predictions,
            UnaryOperator<RowSource> pick,
            List<List<ByteSource>> references,
            ReadOptions options) {
        return new JoinedRows(predictions, pick, references, options);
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
            return TableFile.isPlainJsonLines(new TextFile(source, options), options);
        } catch (BadInputException e) {
            // It is no text. If it is no table either, reading it gives the same error, in its usual place.
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public List<RangedSource.Piece> rowGroups(RangedSource file, long bytes) throws IOException {
        BinaryFormat binary = TableFile.binaryFormat(file);
        return binary == null ? List.of() : binary.split(file, bytes);
    }
}
