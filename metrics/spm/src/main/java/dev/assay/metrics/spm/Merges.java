package dev.assay.metrics.spm;

import java.util.PriorityQueue;

/** Byte-pair encoding: joins the two neighbours that make the best piece, the leftmost on a tie, until none can. */
final class Merges {
    private record Pair(float score, int start, int middle, int end) implements Comparable<Pair> {
        @Override
        public int compareTo(Pair other) {
            return score == other.score ? Integer.compare(start, other.start) : Float.compare(other.score, score);
        }
    }

    private final Pieces pieces;
    private final String text;

    /** By start: where the symbol ends, or 0 once it has joined the one before. */
    private final int[] ends;

    /** By end: where the symbol starts. */
    private final int[] starts;

    /** By start: whether the symbol is user-defined, and so joins nothing. */
    private final boolean[] fixed;

    private final PriorityQueue<Pair> pairs = new PriorityQueue<>();

    Merges(Pieces pieces, String text) {
        this.pieces = pieces;
        this.text = text;
        ends = new int[text.length()];
        starts = new int[text.length() + 1];
        fixed = new boolean[text.length()];
    }

    /** Returns, at the start of each piece, where it ends. */
    int[] ends() {
        for (int start = 0; start < text.length(); start = ends[start]) {
            int end = pieces.userDefinedEnd(text, start);
            fixed[start] = end > start;
            ends[start] = fixed[start] ? end : text.offsetByCodePoints(start, 1);
            starts[ends[start]] = start;
            offerAt(start);
        }
        for (Pair pair = pairs.poll(); pair != null; pair = pairs.poll()) {
            if (ends[pair.start] == pair.middle && ends[pair.middle] == pair.end) {
                ends[pair.start] = pair.end;
                ends[pair.middle] = 0;
                starts[pair.end] = pair.start;
                offerAt(pair.start);
                offerAt(pair.end);
            }
        }
        return ends;
    }

    /** Offers to join the two symbols that meet here. */
    private void offerAt(int middle) {
        if (middle == 0 || middle == text.length() || fixed[starts[middle]] || fixed[middle]) {
            return;
        }
        int piece = pieces.find(text, starts[middle], ends[middle]);
        if (piece != Pieces.NONE) {
            pairs.add(new Pair(pieces.score(piece), starts[middle], middle, ends[middle]));
        }
    }
}
