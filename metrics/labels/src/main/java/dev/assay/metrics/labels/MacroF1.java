package dev.assay.metrics.labels;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.Option;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import dev.assay.api.UsageException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The mean of each label's F1, over the references' labels. */
public final class MacroF1 implements Metric {
    private static final Option<Average> AVERAGE = Option.choice(
                    "average", "weighted weighs each label by its rows; micro pools the labels' counts", Average.MACRO)
            .addedLater(Average.MACRO);
    private static final Option<String> LABELS = Option.text(
            "labels", "the labels to average over, in double quotes with commas; by default the references'");

    /** These are scikit-learn's. */
    enum Average {
        MACRO,
        WEIGHTED,
        MICRO
    }

    /** Creates the metric. */
    public MacroF1() {}

    @Override
    public Descriptor describe() {
        return Descriptor.builder(API_LEVEL, "macro_f1", "The mean of each label's F1, over the references' labels")
                .requires(Field.PREDICTION, Field.REFERENCES)
                .options(AVERAGE, LABELS)
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        List<String> listed = setup.find(LABELS).stream()
                .flatMap(text -> Stream.of(text.split(",", -1)))
                .map(Pair::label)
                .toList();
        if (listed.contains("") || Set.copyOf(listed).size() < listed.size() || listed.size() > Confusion.MOST_LABELS) {
            throw new UsageException(
                    "labels takes 1 to " + Confusion.MOST_LABELS + " different labels, as in labels=\"spam,ham\".");
        }
        return new MacroF1Scorer(setup.get(AVERAGE), listed);
    }
}
