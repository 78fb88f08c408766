package dev.assay.internal.bytes;

import java.io.IOException;

/** A file's text, for a reader that may have to look through it before it reads rows. */
public interface Rereadable {
    String name();

    /** Returns the first characters, without a BOM. */
    String start();

    /** Returns the number of bytes that a reader will go through, or -1 if that is not known. */
    long size();

    /** Opens the text from its start. */
    StrictReader reader() throws IOException;

    /** Makes sure that {@link #reader} can be called more than once. It comes before the first. */
    void keepForRereading() throws IOException;
}
