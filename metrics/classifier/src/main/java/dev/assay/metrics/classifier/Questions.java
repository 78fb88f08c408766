package dev.assay.metrics.classifier;

import dev.assay.api.Classifier;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Gathers a classifier's inputs, so that it gets many in one call and a huge row does not fill the memory. */
final class Questions {
    private static final int MAX_WAITING_TOKENS = 1 << 16;

    private final Classifier classifier;
    private final Classifier.Output output;
    private final List<Classifier.Input> inputs = new ArrayList<>();
    private final List<Consumer<double[]>> receivers = new ArrayList<>();
    private int tokens;

    Questions(Classifier classifier, Classifier.Output output) {
        this.classifier = classifier;
        this.output = output;
    }

    /** The receiver gets each label's score, at the latest during {@link #finish}. */
    void ask(Classifier.Input input, Consumer<double[]> receiver) {
        inputs.add(input);
        receivers.add(receiver);
        tokens += input.tokens();
        if (tokens >= MAX_WAITING_TOKENS) {
            finish();
        }
    }

    /** Answers all that wait, in the order in which they were asked. */
    void finish() {
        List<double[]> logits = classifier.logits(inputs);
        for (int i = 0; i < logits.size(); i++) {
            receivers.get(i).accept(output.apply(logits.get(i)));
        }
        inputs.clear();
        receivers.clear();
        tokens = 0;
    }
}
