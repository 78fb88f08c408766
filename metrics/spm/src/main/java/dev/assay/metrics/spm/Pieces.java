package dev.assay.metrics.spm;

import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;

/** The pieces that text can match, with their scores, as a trie. A piece is known by the node at which it ends. */
final class Pieces {
    static final int NONE = -1;

    /** The root's node. No edge is stored in this slot. */
    static final int ROOT = 0;

    // A piece's fields, and its types.
    static final int TEXT = 1;
    static final int SCORE = 2;
    static final int TYPE = 3;
    static final int NORMAL = 1;
    static final int USER_DEFINED = 4;
    private static final int UNUSED = 5;

    /**
     * An open hash table of the trie's edges, with 0 for a free slot. A node is the slot of the edge that leads to it.
     */
    private final long[] edges;

    private final float[] scores;
    private final BitSet ends = new BitSet();
    private final BitSet userDefined = new BitSet();
    private float lowestScore = Float.MAX_VALUE;
    private boolean hasUnused;

    Pieces(List<ByteBuffer> stored) {
        // A piece has no more characters than bytes, so the table always has room.
        int slots = 2;
        for (ByteBuffer piece : stored) {
            slots += piece.remaining();
        }
        edges = new long[slots];
        edges[ROOT] = NONE;
        scores = new float[slots];
        for (ByteBuffer piece : stored) {
            add(new Message(piece));
        }
        if (ends.isEmpty()) {
            throw Message.damaged();
        }
    }

    /** Returns the node after one more character, or {@link #NONE} if no piece continues with it. */
    int next(int node, char c) {
        int slot = slotOf(edge(node, c));
        return edges[slot] == 0 ? NONE : slot;
    }

    boolean isPiece(int node) {
        return ends.get(node);
    }

    /** Returns the piece that a part of a text is, or {@link #NONE}. */
    int find(String text, int start, int end) {
        int node = ROOT;
        for (int i = start; i < end && node != NONE; i++) {
            node = next(node, text.charAt(i));
        }
        return node != NONE && isPiece(node) ? node : NONE;
    }

    /** Returns the end of the longest user-defined piece that starts here, or {@code start}. Such a piece stays whole. */
    int userDefinedEnd(String text, int start) {
        int end = start;
        int node = userDefined.isEmpty() ? NONE : ROOT;
        for (int i = start; i < text.length() && node != NONE; i++) {
            node = next(node, text.charAt(i));
            if (node != NONE && userDefined.get(node)) {
                end = i + 1;
            }
        }
        return end;
    }

    float score(int piece) {
        return scores[piece];
    }

    float lowestScore() {
        return lowestScore;
    }

    boolean hasUnused() {
        return hasUnused;
    }

    private void add(Message piece) {
        String text = piece.text(TEXT);
        long type = piece.integer(TYPE, NORMAL);
        float score = piece.number(SCORE);
        if (text.isEmpty() || !Float.isFinite(score)) {
            throw Message.damaged();
        }
        hasUnused |= type == UNUSED;
        if (type != NORMAL && type != USER_DEFINED) {
            return;
        }
        int node = ROOT;
        for (int i = 0; i < text.length(); i++) {
            long edge = edge(node, text.charAt(i));
            node = slotOf(edge);
            edges[node] = edge;
        }
        ends.set(node);
        if (type == USER_DEFINED) {
            userDefined.set(node);
            // Ordinary pieces score below 0, so this beats any way of spelling it with them.
            scores[node] = (float) (0.1 * (piece.bytes(TEXT).remaining() - 1));
        } else {
            scores[node] = score;
            lowestScore = Math.min(lowestScore, score);
        }
    }

    private static long edge(int parent, char c) {
        return ((long) parent << Character.SIZE | c) + 1;
    }

    private int slotOf(long edge) {
        int slot = (int) ((((edge * 0x9E3779B97F4A7C15L) >>> 32) * edges.length) >>> 32);
        while (edges[slot] != 0 && edges[slot] != edge) {
            slot = slot + 1 == edges.length ? 0 : slot + 1;
        }
        return slot;
    }
}
