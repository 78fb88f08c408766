package dev.assay.internal.lines;

/** A block of whole lines, without their line ends. */
public final class Lines {
    private final String name;
    private final long firstLine;
    private final int[] bounds;
    public final byte[] bytes;

    /** Line i runs from {@code bounds[i]} up to {@code bounds[i + 1]}, with its line end. */
    Lines(String name, long firstLine, byte[] bytes, int[] bounds) {
        this.name = name;
        this.firstLine = firstLine;
        this.bytes = bytes;
        this.bounds = bounds;
    }

    public int size() {
        return bounds.length - 1;
    }

    public int start(int line) {
        return bounds[line];
    }

    /** Returns where the next line starts. */
    public int next(int line) {
        return bounds[line + 1];
    }

    public int end(int line) {
        int end = bounds[line + 1];
        while (end > bounds[line] && (bytes[end - 1] == '\n' || bytes[end - 1] == '\r')) {
            end--;
        }
        return end;
    }

    public boolean isBlank(int line) {
        for (int i = bounds[line]; i < bounds[line + 1]; i++) {
            if (bytes[i] != ' ' && (bytes[i] < '\t' || bytes[i] > '\r')) {
                return false;
            }
        }
        return true;
    }

    public String place(int line) {
        return name + ", line " + (firstLine + line);
    }
}
