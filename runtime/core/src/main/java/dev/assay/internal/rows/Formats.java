package dev.assay.internal.rows;

import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;

/** Turns files into rows. Nothing is read until a result is opened. The engine finds this with ServiceLoader. */
public interface Formats {
    /** Reads files of rows as one corpus, in whichever format each has. */
    RowSource rows(List<ByteSource> files, ReadOptions options);

    /**
     * Reads predictions beside sets of references, of which there may be none. Each may come in several files. {@code pick}
     * may leave out predictions before they are joined.
     */
    RowSource withReferences(
            List<ByteSource> predictions,
            UnaryOperator<RowSource> pick,
            List<List<ByteSource>> references,
            ReadOptions options);

    /** Reads a run beside its judgments. {@code judgedOnly} leaves out the other queries, so that several runs pair. */
    RowSource withQrels(ByteSource run, ByteSource qrels, ReadOptions options, boolean judgedOnly);

    /** Returns whether a file can be cut at any line feed, as uncompressed JSON Lines in UTF-8 can. */
    boolean splitsAtLineEnds(ByteSource file, ReadOptions options);

    /** Reads whole lines that were cut from such a file. Errors give the lines' numbers in that file. */
    RowSource lines(ByteSource part, long firstLine);

    /** Cuts a Parquet file into smaller ones of about {@code bytes}. Any other file gives none. */
    List<RangedSource.Piece> rowGroups(RangedSource file, long bytes) throws IOException;
}
