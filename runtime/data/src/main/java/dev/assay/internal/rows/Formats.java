package dev.assay.internal.rows;

import java.util.List;

/** Turns files into rows. Nothing is read until a result is opened. The engine finds this with ServiceLoader. */
public interface Formats {
    /** Reads a file of rows, in whichever format it has. */
    RowSource rows(ByteSource file, ReadOptions options);

    /** Reads predictions beside files of references, of which there may be none. */
    RowSource withReferences(ByteSource predictions, List<ByteSource> references, ReadOptions options);

    /** Reads a run beside its judgments. {@code judgedOnly} leaves out the other queries, so that several runs pair. */
    RowSource withQrels(ByteSource run, ByteSource qrels, ReadOptions options, boolean judgedOnly);

    /** Returns whether a file can be cut at any line feed, as uncompressed JSON Lines in UTF-8 can. */
    boolean splitsAtLineEnds(ByteSource file, ReadOptions options);

    /** Reads whole lines that were cut from such a file. Errors give the lines' numbers in that file. */
    RowSource lines(ByteSource part, long firstLine);
}
