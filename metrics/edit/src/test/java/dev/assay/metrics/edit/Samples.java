package dev.assay.metrics.edit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Inputs that several tests share. */
final class Samples {
    private Samples() {}

    static Map<String, String> options(String options) {
        return Stream.of(options.split(" ", -1))
                .filter(pair -> !pair.isEmpty())
                .map(pair -> pair.split("=", -1))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }

    /** Park and Miller's generator, which is one line in Python too, where the expected values came from. */
    static int[] tokens(long seed, int length, int kinds) {
        int[] tokens = new int[length];
        long state = seed;
        for (int i = 0; i < length; i++) {
            state = state * 48271 % Integer.MAX_VALUE;
            tokens[i] = (int) (state % kinds);
        }
        return tokens;
    }

    /** Returns a copy with runs added, dropped and moved. */
    static int[] edited(int[] original, int kinds, int changes, Random random) {
        List<Integer> tokens = new ArrayList<>(IntStream.of(original).boxed().toList());
        for (int change = 0; change < changes; change++) {
            int start = random.nextInt(tokens.size() + 1);
            int length = 1 + random.nextInt(random.nextInt(5) == 0 ? 40 : 3);
            List<Integer> place = tokens.subList(start, Math.min(tokens.size(), start + length));
            List<Integer> run = List.copyOf(place);
            int kind = random.nextInt(4);
            if (kind == 0) {
                tokens.addAll(start, random.ints(length, 0, kinds).boxed().toList());
            } else {
                place.clear();
                tokens.addAll(random.nextInt(tokens.size() + 1), kind == 1 ? List.of() : run);
            }
        }
        return tokens.stream().mapToInt(Integer::intValue).toArray();
    }
}
