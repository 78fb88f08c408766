package dev.assay.metrics.text.internal;

import java.util.Arrays;

/** A growing array of ints. */
public final class Ints {
    private int[] values = new int[64];
    private int size;

    /** Returns the array if it is long enough, else a longer one of zeros. */
    public static int[] atLeast(int[] array, int length) {
        return array.length >= length ? array : new int[Math.max(length, 2 * array.length)];
    }

    public void add(int value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, 2 * size);
        }
        values[size++] = value;
    }

    public int get(int index) {
        return values[index];
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    public int[] toArray() {
        return Arrays.copyOf(values, size);
    }
}
