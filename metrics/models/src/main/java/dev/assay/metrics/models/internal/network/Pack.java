package dev.assay.metrics.models.internal.network;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.LongStream;

/** The texts of one forward pass, laid end to end. */
final class Pack {
    static final String IDS = "ids";
    static final String POSITIONS = "positions";
    /** The segment ids, which tell the two texts of a pair apart. */
    static final String TYPES = "types";
    /** For each run of queries: where its text starts, where the run starts, and where it ends. */
    static final String SPANS = "spans";
    /** The tokens whose successors are scored. */
    static final String PREDICTORS = "predictors";
    /** The ids of those successors. */
    static final String TARGETS = "targets";

    static final int SPAN_FIELDS = 3;

    /** Enough to repay streaming the weights from memory, and few enough to share a small input among the cores. */
    private static final int TOKENS = 384;

    /** Shorter runs of causal queries skip more of the masked keys, but copy the keys more often. */
    private static final int CAUSAL_SPAN = 128;

    final List<Sequence> sequences;

    private Pack(List<Sequence> sequences) {
        this.sequences = sequences;
    }

    /** Divides texts, in order, into packs of about equal size. */
    static List<Pack> divide(List<Sequence> sequences) {
        long left =
                sequences.stream().mapToLong(sequence -> sequence.ids.length).sum();
        List<Pack> packs = new ArrayList<>();
        for (int start = 0, end = 0; start < sequences.size(); start = end) {
            long share = left / Math.max(1, Math.round((double) left / TOKENS));
            long tokens = 0;
            do {
                tokens += sequences.get(end++).ids.length;
            } while (end < sequences.size() && tokens + sequences.get(end).ids.length / 2 <= share);
            packs.add(new Pack(sequences.subList(start, end)));
            left -= tokens;
        }
        return packs;
    }

    /** Returns the graph's inputs by name. */
    Map<String, long[]> inputs(Architecture architecture) {
        LongStream.Builder spans = LongStream.builder();
        LongStream.Builder predictors = LongStream.builder();
        int textStart = 0;
        for (Sequence sequence : sequences) {
            int textEnd = textStart + sequence.ids.length;
            int step = architecture.isCausal() ? CAUSAL_SPAN : sequence.ids.length;
            for (int start = textStart; start < textEnd; start += step) {
                spans.add(textStart).add(start).add(Math.min(start + step, textEnd));
            }
            LongStream.range(textEnd - sequence.targets.length, textEnd).forEach(predictors);
            textStart = textEnd;
        }
        Map<String, long[]> inputs = new HashMap<>();
        inputs.put(IDS, join(sequence -> sequence.ids));
        inputs.put(POSITIONS, join(sequence -> architecture.positions(sequence.ids)));
        inputs.put(TYPES, join(sequence -> sequence.types));
        inputs.put(SPANS, spans.build().toArray());
        if (architecture.isCausal()) {
            inputs.put(PREDICTORS, predictors.build().toArray());
            inputs.put(TARGETS, join(sequence -> sequence.targets));
        }
        return inputs;
    }

    private long[] join(Function<Sequence, int[]> part) {
        return sequences.stream()
                .map(part)
                .flatMapToInt(Arrays::stream)
                .asLongStream()
                .toArray();
    }
}
