package dev.assay.spi.format;

import java.io.IOException;

/** Turns a run of search results and its judgments, which are two files, into a row for each query. */
public interface RunFormat {
    /** Opens a file in whichever format it has. */
    interface Tables {
        RowReader open(ByteSource file, ReadOptions options) throws IOException;
    }

    /** One of the two files, with what the user said of it. */
    record File(ByteSource bytes, ReadOptions options) {}

    /** {@code judgedOnly} leaves out the other queries, so that several runs have the same rows. */
    RowReader open(File run, File qrels, boolean judgedOnly, Tables tables) throws IOException;
}
