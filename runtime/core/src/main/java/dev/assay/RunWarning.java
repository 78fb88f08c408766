package dev.assay;

import dev.assay.api.Message;
import dev.assay.internal.results.Trees;
import dev.assay.internal.sums.Warnings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** A warning, with its message in the caller's terms. */
record RunWarning(String code, long count, List<Long> rows, String message) implements Report.Warning {
    static List<Report.Warning> of(Warnings warnings, Function<Message, String> spelling) {
        List<Report.Warning> all = new ArrayList<>();
        for (String code : warnings.codes()) {
            Message message = Objects.requireNonNull(warnings.message(code));
            all.add(new RunWarning(code, warnings.count(code), warnings.rows(code), spelling.apply(message)));
        }
        return Collections.unmodifiableList(all);
    }

    static List<Object> trees(List<Report.Warning> warnings) {
        List<Object> trees = new ArrayList<>();
        for (Report.Warning each : warnings) {
            trees.add(Trees.object(
                    "code", each.code(), "count", each.count(), "rows", each.rows(), "message", each.message()));
        }
        return trees;
    }

    static List<String> described(List<Report.Warning> warnings) {
        List<String> sentences = new ArrayList<>();
        for (Report.Warning warning : warnings) {
            sentences.add(warning.describe());
        }
        return sentences;
    }
}
