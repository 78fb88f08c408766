package dev.assay.metrics.edit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** TER's search with nothing saved: every candidate is built, and measured in a fresh banded matrix. */
final class NaiveTer {
    private static final int FAR = 1_000_000;

    private record Move(int gain, int length, int start, int target, List<Integer> words) {}

    private static final Comparator<Move> PREFERENCE = Comparator.comparingInt(Move::gain)
            .thenComparingInt(Move::length)
            .thenComparingInt(move -> -move.start())
            .thenComparingInt(move -> -move.target());

    private final List<Integer> reference;

    NaiveTer(int[] reference) {
        this.reference = IntStream.of(reference).boxed().toList();
    }

    int edits(int[] prediction) {
        List<Integer> words = IntStream.of(prediction).boxed().toList();
        for (int shifts = 0, tried = 0; ; shifts++) {
            List<Move> moves = moves(words, 1000 - tried);
            tried += moves.size();
            Move best = moves.stream().max(PREFERENCE).orElse(null);
            if (tried >= 1000 || best == null || best.gain() <= 0) {
                return shifts + distance(words);
            }
            words = best.words();
        }
    }

    private List<Move> moves(List<Integer> words, int most) {
        int[][] cost = matrix(words);
        int[] aligned = new int[reference.size()];
        boolean[] wordRight = new boolean[words.size()];
        boolean[] referenceRight = new boolean[reference.size()];
        for (int i = words.size(), j = reference.size(); j > 0; ) {
            aligned[j - 1] = i - 1;
            if (i > 0 && cost[i][j] == cost[i - 1][j - 1] + differ(words, i, j)) {
                wordRight[i - 1] = differ(words, i, j) == 0;
                referenceRight[--j] = wordRight[--i];
            } else if (i > 0 && cost[i][j] == cost[i - 1][j] + 1) {
                i--;
            } else {
                j--;
            }
        }
        int before = distance(words);
        List<Move> moves = new ArrayList<>();
        for (int start = 0; start < words.size() && moves.size() < most; start++) {
            for (int first = Math.max(0, start - 50); first <= start + 50; first++) {
                for (int length = 1;
                        length <= 10 && start + length <= words.size() && first + length <= reference.size();
                        length++) {
                    if (!words.subList(start, start + length).equals(reference.subList(first, first + length))
                            || all(wordRight, start, length)
                            || all(referenceRight, first, length)
                            || (start <= aligned[first] && aligned[first] < start + length)) {
                        continue;
                    }
                    for (int target : IntStream.range(first - 1, first + length)
                            .map(j -> j < 0 ? 0 : aligned[j] + 1)
                            .distinct()
                            .toArray()) {
                        List<Integer> moved = new ArrayList<>(words);
                        moved.subList(start, start + length).clear();
                        moved.addAll(
                                Math.min(moved.size(), target > start + length ? target - length : target),
                                words.subList(start, start + length));
                        moves.add(new Move(before - distance(moved), length, start, target, moved));
                    }
                }
            }
        }
        return moves;
    }

    private int distance(List<Integer> words) {
        return matrix(words)[words.size()][reference.size()];
    }

    private int[][] matrix(List<Integer> words) {
        double ratio = (double) reference.size() / words.size();
        double width = ratio / 2 > 25 ? Math.ceil(ratio / 2 + 25) : 25;
        int[][] cost = new int[words.size() + 1][reference.size() + 1];
        Arrays.setAll(cost[0], j -> j);
        for (int i = 1; i <= words.size(); i++) {
            double diagonal = Math.floor(i * ratio);
            for (int j = 0; j <= reference.size(); j++) {
                if (j < diagonal - width || (j >= diagonal + width && i < words.size())) {
                    cost[i][j] = FAR;
                } else if (j == 0) {
                    cost[i][j] = i;
                } else {
                    cost[i][j] = Math.min(
                            Math.min(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differ(words, i, j));
                }
            }
        }
        return cost;
    }

    private int differ(List<Integer> words, int i, int j) {
        return words.get(i - 1).equals(reference.get(j - 1)) ? 0 : 1;
    }

    private static boolean all(boolean[] flags, int start, int length) {
        return IntStream.range(start, start + length).allMatch(i -> flags[i]);
    }
}
