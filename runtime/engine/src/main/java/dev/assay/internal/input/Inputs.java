package dev.assay.internal.input;

/** Chooses the reader for a file of rows. */
public final class Inputs {
    private Inputs() {}

    public static Input of(Source source) {
        return new JsonLinesInput(source, 1);
    }
}
