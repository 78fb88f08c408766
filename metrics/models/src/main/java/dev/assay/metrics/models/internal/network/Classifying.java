package dev.assay.metrics.models.internal.network;

import dev.assay.api.Classifier.Output;
import dev.assay.api.UsageException;
import dev.assay.metrics.models.internal.files.ModelFiles;
import dev.assay.metrics.models.internal.files.Settings;
import java.util.List;
import java.util.stream.IntStream;

/** An encoder with a head that turns the vector of a text's first token into a logit for each label. */
public final class Classifying extends Architecture {
    private static final int MAX_LABELS = 1 << 20;

    private final Architecture encoder;
    private final Pooler pooler;
    private final List<String> labels;
    private final String problem;

    /** A family's head: the names of two linear layers, and the activation between them. */
    record Pooler(String dense, Activation activation, String output) {}

    private Classifying(Architecture encoder, Settings config) {
        super(encoder.width, encoder.depth, encoder.vocabulary, encoder.context());
        this.encoder = encoder;
        pooler = encoder.pooler(config);
        problem = config.text("problem_type", "");
        Settings names = config.object("id2label");
        int count = names.keys().isEmpty()
                ? config.size("num_labels", 2)
                : names.keys().size();
        if (count > MAX_LABELS) {
            throw unsupported("more than " + MAX_LABELS + " labels");
        }
        labels = IntStream.range(0, count)
                .mapToObj(id -> names.has(Integer.toString(id))
                        ? String.valueOf(names.get(Integer.toString(id)))
                        : "LABEL_" + id)
                .toList();
    }

    /** Returns the architecture of a model that must be a sequence classifier, before any weights are downloaded. */
    public static Classifying ofClassifier(ModelFiles files) {
        Architecture encoder = Architecture.of(files, false);
        Settings config = files.config();
        // A tagger's weights have a classifier's names and shapes, so only the class tells the two apart.
        List<String> classes =
                config.list("architectures").stream().map(String::valueOf).toList();
        if (!classes.isEmpty() && classes.stream().noneMatch(name -> name.endsWith("ForSequenceClassification"))) {
            throw new UsageException(files.name() + " is a " + classes.get(0) + ", but this metric needs a sequence"
                    + " classifier. Choose a model that was fine-tuned for text classification.");
        }
        return new Classifying(encoder, config);
    }

    /** Returns the labels, in the order of the logits. */
    public List<String> labels() {
        return labels;
    }

    /** Returns what transformers' pipeline makes of the logits. */
    public Output usualOutput() {
        if (problem.equals("regression")) {
            return Output.LOGIT;
        }
        return labels.size() == 1 || problem.equals("multi_label_classification") ? Output.SIGMOID : Output.SOFTMAX;
    }

    @Override
    boolean isCausal() {
        return false;
    }

    @Override
    String embed(Layers layers) {
        return encoder.embed(layers);
    }

    @Override
    String block(Layers layers, String x, int index) {
        // The head reads only first tokens. Block 0 must still keep all, because DeBERTa may convolve them after it.
        if (index == depth - 1 && index > 0) {
            layers.keepOnlyFirstTokens();
        }
        return encoder.block(layers, x, index);
    }

    @Override
    String finish(Layers layers, String x) {
        String first = depth > 1 ? x : layers.spans().firstTokens(x);
        String dense = layers.exactLinear(first, pooler.dense(), width, width, true);
        String pooled = pooler.activation().apply(layers.graph(), dense);
        return layers.exactLinear(pooled, pooler.output(), width, labels.size(), true);
    }

    @Override
    int[] positions(int[] ids) {
        return encoder.positions(ids);
    }

    @Override
    int resultSize(Sequence sequence) {
        return labels.size();
    }
}
