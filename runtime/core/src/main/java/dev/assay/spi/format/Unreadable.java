package dev.assay.spi.format;

/**
 * Stands for a value that has no text, such as a cell's {@code #REF!}. It makes a row bad only if a field reads it.
 *
 * @param problem what the column holds, and the remedy
 */
public record Unreadable(String problem) {
    @Override
    public String toString() {
        return "(unreadable)";
    }
}
