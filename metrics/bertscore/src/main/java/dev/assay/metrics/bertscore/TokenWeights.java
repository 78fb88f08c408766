package dev.assay.metrics.bertscore;

import dev.assay.api.Counts;
import java.util.stream.IntStream;

/** How much each token counts toward precision or recall. */
@FunctionalInterface
interface TokenWeights {
    TokenWeights EQUAL = id -> 1;

    /** The key under which references are counted. Every other key is a token id. */
    String REFERENCES = "references";

    double ofId(int id);

    default double of(Tokens text, int index) {
        return text.isOrdinary(index) ? ofId(text.id(index)) : 0;
    }

    /** Counts one reference toward {@link #inverseDocumentFrequency}. */
    static void count(Tokens reference, Counts out) {
        out.add(REFERENCES, 1);
        IntStream.range(0, reference.size())
                .map(reference::id)
                .distinct()
                .forEach(id -> out.add(Integer.toString(id), 1));
    }

    static TokenWeights inverseDocumentFrequency(Counts counts) {
        double references = (double) counts.get(REFERENCES);
        return id -> Math.log((references + 1) / (double) (counts.get(Integer.toString(id)) + 1));
    }
}
