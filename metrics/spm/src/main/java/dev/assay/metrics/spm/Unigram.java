package dev.assay.metrics.spm;

/** Finds the pieces whose scores have the highest sum, by Viterbi's search. */
final class Unigram {
    static final float UNKNOWN_PENALTY = 10;

    /**
     * SentencePiece sums in floats, and resets a sum to 0 once it passes this. Ties depend on the rounding, so Assay
     * does the same.
     */
    private static final float LARGEST_SUM = 100_000;

    /** By place: the best sum up to there, and the length of its last piece, which is 0 until it is reached. */
    private final float[] sums;

    private final int[] lengths;
    private int furthest;

    private Unigram(int length) {
        sums = new float[length + 1];
        lengths = new int[length + 1];
    }

    /** Returns, at the start of each piece, where it ends. */
    static int[] ends(Pieces pieces, String text) {
        Unigram search = new Unigram(text.length());
        for (int start = 0; start < text.length(); start = text.offsetByCodePoints(start, 1)) {
            search.recentre(start);
            search.extend(pieces, text, start);
        }
        int[] ends = new int[text.length()];
        for (int end = text.length(); end > 0; end -= search.lengths[end]) {
            ends[end - search.lengths[end]] = end;
        }
        return ends;
    }

    private void extend(Pieces pieces, String text, int start) {
        int characterEnd = text.offsetByCodePoints(start, 1);
        boolean known = false;
        for (int i = start, node = Pieces.ROOT; i < text.length(); i++) {
            node = pieces.next(node, text.charAt(i));
            if (node == Pieces.NONE) {
                break;
            }
            if (pieces.isPiece(node)) {
                offer(start, i + 1, pieces.score(node));
                known |= i + 1 == characterEnd;
            }
        }
        if (!known) {
            offer(start, characterEnd, pieces.lowestScore() - UNKNOWN_PENALTY);
        }
    }

    private void offer(int start, int end, float score) {
        float sum = sums[start] + score;
        if (lengths[end] == 0 || sum > sums[end]) {
            sums[end] = sum;
            lengths[end] = end - start;
        }
        furthest = Math.max(furthest, end);
    }

    private void recentre(int start) {
        float offset = sums[start];
        for (int i = start; Math.abs(offset) > LARGEST_SUM && i <= furthest; i++) {
            sums[i] -= offset;
        }
    }
}
