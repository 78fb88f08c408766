package dev.assay.metrics.mecab;

import java.util.Arrays;
import java.util.List;

/**
 * Finds the cheapest way to cut one text into morphemes, by Viterbi's search. Ties are broken as in MeCab: the morpheme
 * that starts latest wins, and then the first candidate.
 */
final class Lattice {
    // A node is five ints in a row. Node 0 is the start of the text.
    private static final int START = 0;
    private static final int END = 1;
    private static final int RIGHT_ID = 2;
    private static final int BEST_BEFORE = 3;
    private static final int NEXT_WITH_SAME_END = 4;
    private static final int WIDTH = 5;
    private static final int NONE = -1;

    private final Dictionary dictionary;
    private final int[] text;
    private final Candidates candidates;

    /** By place: the last node added that ends there. */
    private final int[] endingAt;

    private int[] nodes;

    /** By node: the cost of the cheapest way through it. */
    private long[] costs;

    private int size = 1;

    // The nodes that end at the place being extended, side by side for the inner loop.
    private int[] leftNodes = new int[32];
    private int[] leftRightIds = new int[32];
    private long[] leftCosts = new long[32];
    private int leftCount;
    private long bestCost;

    private Lattice(Dictionary dictionary, int[] text) {
        this.dictionary = dictionary;
        this.text = text;
        candidates = new Candidates(dictionary, text);
        costs = new long[Math.min(8 * text.length + 1, 1 << 12)];
        nodes = new int[WIDTH * costs.length];
        nodes[NEXT_WITH_SAME_END] = NONE;
        endingAt = new int[text.length + 1];
        Arrays.fill(endingAt, 1, endingAt.length, NONE);
    }

    static List<String> morphemes(Dictionary dictionary, String text) {
        return new Lattice(dictionary, SeenText.of(text)).search();
    }

    private List<String> search() {
        int last = 0;
        for (int place = 0; place <= text.length; place++) {
            if (endingAt[place] != NONE) {
                last = place;
                gatherLeft(place);
                extend(place);
            }
        }
        gatherLeft(last);
        // The end of the text has left id 0.
        return path(bestLeft(0));
    }

    private void gatherLeft(int place) {
        leftCount = 0;
        for (int node = endingAt[place]; node != NONE; node = nodes[WIDTH * node + NEXT_WITH_SAME_END]) {
            if (leftCount == leftNodes.length) {
                leftNodes = Arrays.copyOf(leftNodes, 2 * leftCount);
                leftRightIds = Arrays.copyOf(leftRightIds, 2 * leftCount);
                leftCosts = Arrays.copyOf(leftCosts, 2 * leftCount);
            }
            leftNodes[leftCount] = node;
            leftRightIds[leftCount] = nodes[WIDTH * node + RIGHT_ID];
            leftCosts[leftCount++] = costs[node];
        }
    }

    private void extend(int place) {
        int start = candidates.skipSpaces(place);
        if (start == text.length) {
            return;
        }
        candidates.find(start);
        if (size + candidates.count > costs.length) {
            costs = Arrays.copyOf(costs, 2 * (size + candidates.count));
            nodes = Arrays.copyOf(nodes, WIDTH * costs.length);
        }
        int leftId = NONE;
        int before = NONE;
        for (int i = candidates.count - 1; i >= 0; i--) {
            long entry = candidates.entries[i];
            if (Lexicon.leftId(entry) != leftId) {
                leftId = Lexicon.leftId(entry);
                before = bestLeft(leftId);
            }
            int penalty = start > place ? dictionary.spacePenalty(Lexicon.partOfSpeech(entry)) : 0;
            int end = candidates.ends[i];
            int at = WIDTH * size;
            nodes[at + START] = start;
            nodes[at + END] = end;
            nodes[at + RIGHT_ID] = Lexicon.rightId(entry);
            nodes[at + BEST_BEFORE] = before;
            nodes[at + NEXT_WITH_SAME_END] = endingAt[end];
            costs[size] = bestCost + Lexicon.cost(entry) + penalty;
            endingAt[end] = size++;
        }
    }

    /** Returns the gathered node from which a left id is cheapest to reach, and leaves that cost in bestCost. */
    private int bestLeft(int leftId) {
        short[] connections = dictionary.connections;
        int[] rightIds = leftRightIds;
        long[] soFar = leftCosts;
        int row = leftId * dictionary.rightIds;
        long least = Long.MAX_VALUE;
        int best = 0;
        for (int i = 0, count = leftCount; i < count; i++) {
            long cost = soFar[i] + connections[row + rightIds[i]];
            if (cost < least) {
                least = cost;
                best = i;
            }
        }
        bestCost = least;
        return leftNodes[best];
    }

    private List<String> path(int last) {
        int length = 0;
        for (int node = last; node != 0; node = nodes[WIDTH * node + BEST_BEFORE]) {
            length++;
        }
        String[] morphemes = new String[length];
        for (int node = last; node != 0; node = nodes[WIDTH * node + BEST_BEFORE]) {
            int start = nodes[WIDTH * node + START];
            morphemes[--length] = new String(text, start, nodes[WIDTH * node + END] - start);
        }
        return Arrays.asList(morphemes);
    }
}
