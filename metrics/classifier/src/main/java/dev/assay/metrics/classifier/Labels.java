package dev.assay.metrics.classifier;

import dev.assay.api.Option;
import dev.assay.api.Setup;
import dev.assay.api.UsageException;
import java.util.List;

/** Finds the label to score among a model's. */
final class Labels {

    private static final int LISTED_LABELS = 30;

    private Labels() {}

    /** Returns the place of the label that an option names in any letter case, and records the model's own spelling. */
    static int find(Setup setup, Option<String> option, List<String> labels) {
        String wanted = setup.find(option).orElse(labels.size() == 1 ? labels.get(0) : "");
        int place = labels.indexOf(wanted);
        for (int i = 0; place < 0 && i < labels.size(); i++) {
            place = labels.get(i).equalsIgnoreCase(wanted) ? i : -1;
        }
        if (place < 0) {
            String listed = String.join(", ", labels.subList(0, Math.min(labels.size(), LISTED_LABELS)));
            throw new UsageException(
                    (wanted.isEmpty() ? "the model has several labels" : "the model has no label \"" + wanted + "\"")
                            + ". Set the option label to one of: " + listed
                            + (labels.size() > LISTED_LABELS ? ", ..." : "."));
        }
        setup.resolve(option, labels.get(place));
        return place;
    }
}
