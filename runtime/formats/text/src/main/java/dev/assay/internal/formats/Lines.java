package dev.assay.internal.formats;

/** A block of whole lines, without their line ends. */
final class Lines {
    private final String name;
    private final long firstLine;
    private final int[] bounds;
    final byte[] bytes;

    /** Line i runs from {@code bounds[i]} up to {@code bounds[i + 1]}, with its line end. */
    Lines(String name, long firstLine, byte[] bytes, int[] bounds) {
        this.name = name;
        this.firstLine = firstLine;
        this.bytes = bytes;
        this.bounds = bounds;
    }

    int size() {
        return bounds.length - 1;
    }

    int start(int line) {
        return bounds[line];
    }

    /** Returns where the next line starts. */
    int next(int line) {
        return bounds[line + 1];
    }

    int end(int line) {
        int end = bounds[line + 1];
        while (end > bounds[line] && (bytes[end - 1] == '\n' || bytes[end - 1] == '\r')) {
            end--;
        }
        return end;
    }

    boolean isBlank(int line) {
        for (int i = bounds[line]; i < bounds[line + 1]; i++) {
            if (bytes[i] != ' ' && (bytes[i] < '\t' || bytes[i] > '\r')) {
                return false;
            }
        }
        return true;
    }

    String place(int line) {
        return name + ", line " + (firstLine + line);
    }
}
