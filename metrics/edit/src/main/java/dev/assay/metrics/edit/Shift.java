package dev.assay.metrics.edit;

/** A move of a run of words. Both positions are those of the run's first word, before the move and after it. */
record Shift(int start, int length, int destination) {
    /** Reads a target as sacreBLEU does: the word to stand before, unless it touches the run. */
    static Shift toTarget(int start, int length, int target, int words) {
        return new Shift(start, length, target > start + length ? target - length : Math.min(target, words - length));
    }

    void apply(int[] words, int[] shifted) {
        System.arraycopy(words, 0, shifted, 0, words.length);
        if (destination < start) {
            System.arraycopy(words, destination, shifted, destination + length, start - destination);
        } else {
            System.arraycopy(words, start + length, shifted, start, destination - start);
        }
        System.arraycopy(words, start, shifted, destination, length);
    }
}
