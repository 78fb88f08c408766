package dev.assay.api;

/** Receives a score and its values. One that is not set, or is not finite, is reported as null. */
public interface Scores {
    /** Sets the score. */
    void score(double score);

    /** Sets a value, by its position in the {@link Layout}. */
    void value(int index, double value);

    /** Warns about the score as a whole. Only a warning about the corpus is reported. */
    void warn(String code, String message);

    /** Warns about the score as a whole, in a message that names settings. */
    default void warn(String code, Message message) {
        warn(code, message.toString());
    }
}
