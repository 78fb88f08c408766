package dev.assay.internal.page;

import dev.assay.api.BadRowException;
import dev.assay.api.Field;
import dev.assay.internal.explain.Block;
import dev.assay.internal.explain.TokenText;
import dev.assay.internal.explain.Working;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.fields.ColumnFinder;
import dev.assay.internal.highlights.Example;
import dev.assay.internal.report.Figures;
import dev.assay.internal.rows.BadInputException;
import dev.assay.internal.rows.RawRow;
import dev.assay.internal.run.Evaluation;
import dev.assay.internal.spec.OpenMetric;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Draws rows that stand out, with the working of the metric that singled them out. */
final class ExampleHtml {
    private static final int MOST_REFERENCES = 3;

    private final Evaluation evaluation;
    private final List<String> names;
    private final int system;
    private final int metricIndex;
    private final OpenMetric metric;

    ExampleHtml(Evaluation evaluation, List<String> names, int system, int metricIndex) {
        this.evaluation = evaluation;
        this.names = names;
        this.system = system;
        this.metricIndex = metricIndex;
        this.metric = evaluation.vector().metrics().get(metricIndex);
    }

    /** Once the budget of bytes is spent, rows are named without their working. */
    void draw(String title, List<Example> examples, int budget, Html out) {
        int limit = out.bytes() + budget;
        if (!examples.isEmpty()) {
            out.element("h4", title);
        }
        for (int i = 0; i < examples.size(); i++) {
            Example example = examples.get(i);
            out.raw(i == 0 && metricIndex == 0 ? "<details class=row open>" : "<details class=row>");
            summary(example, out);
            Html working = new Html();
            for (int v = 0; v < example.versions().size() && out.bytes() < limit; v++) {
                version(example, v, working);
            }
            if (working.bytes() > 0 && out.bytes() + working.bytes() <= limit) {
                out.raw("<div class=versions>" + working + "</div>");
            } else {
                out.element(
                        "p class=faint",
                        "There is no room for this row here. See it with: assay explain FILE --row " + example.row());
            }
            out.raw("</details>");
        }
    }

    private void summary(Example example, Html out) {
        String scores = example.versions().stream()
                .map(version -> format(version.score()))
                .collect(Collectors.joining(" → "));
        out.raw("<summary>").element("b", scores).element("span class=faint", "row " + example.row());
        if (!example.id().isEmpty()) {
            out.element("bdi class=faint", TokenText.shorten(example.id(), 40));
        }
        BoundRow row = bind(example, example.versions().size() - 1);
        List<String> prediction = row == null ? List.of() : texts(row, Field.PREDICTION);
        if (!prediction.isEmpty()) {
            out.element(
                    "bdi class=excerpt",
                    prediction.get(0).isEmpty() ? "(blank)" : TokenText.shorten(prediction.get(0), 140));
        }
        out.raw("</summary>");
    }

    private void version(Example example, int index, Html out) {
        int owner = index == 0 ? 0 : system;
        out.raw("<div>");
        if (system > 0) {
            out.element(
                    "h4",
                    names.get(owner) + ": "
                            + format(example.versions().get(index).score()));
        }
        BoundRow row = bind(example, index);
        if (row == null) {
            out.element("p class=faint", "The row is too long to show.");
        } else {
            List<Block> blocks = Working.of(metric, evaluation.scorer(owner, metricIndex), row);
            if (blocks.stream().noneMatch(block -> block instanceof Block.Matches)) {
                showTexts("Prediction", texts(row, Field.PREDICTION), out);
                showTexts("Reference", texts(row, Field.REFERENCES), out);
            }
            BlockHtml.draw(blocks, out);
        }
        out.raw("</div>");
    }

    private static void showTexts(String title, List<String> texts, Html out) {
        for (String text : texts.subList(0, Math.min(MOST_REFERENCES, texts.size()))) {
            out.element("h5", title).element("p class=tokens dir=auto", text);
        }
    }

    private @Nullable BoundRow bind(Example example, int version) {
        RawRow raw = example.versions().get(version).raw();
        return raw == null
                ? null
                : new BoundRow(raw, new ColumnFinder(evaluation.settings().columns()), example.row());
    }

    /** Returns the prediction or the references, if the row has usable ones. The metric need not have read them. */
    private static List<String> texts(BoundRow row, Field<?> field) {
        try {
            return !row.has(field)
                    ? List.of()
                    : field.kind() == Field.Kind.TEXT ? List.of(row.prediction()) : row.references();
        } catch (BadRowException | BadInputException e) {
            return List.of();
        }
    }

    private String format(double score) {
        return Figures.fixed(score, Figures.decimals(metric.descriptor(), score));
    }
}
