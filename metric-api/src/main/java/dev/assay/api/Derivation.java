package dev.assay.api;

/**
 * A form of a batch that several metrics can share, such as its tokens. {@code equals} decides what is shared.
 *
 * @param <T> the derived form, which no metric may change
 */
public interface Derivation<T> {
    /** Works the form out. */
    T from(Batch rows);
}
