package dev.assay.internal.page;

import dev.assay.api.Descriptor;
import dev.assay.internal.results.Block;
import dev.assay.internal.results.Figures;
import dev.assay.internal.results.Page;
import dev.assay.internal.text.TokenText;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Draws rows that stand out, with the working of the metric that singled them out. */
final class ExampleHtml {
    private static final int MOST_REFERENCES = 3;

    private final List<String> names;
    private final int system;
    private final Descriptor metric;
    private final boolean opensFirst;

    /** {@code opensFirst} says whether the first row starts unfolded. */
    ExampleHtml(List<String> names, int system, Descriptor metric, boolean opensFirst) {
        this.names = names;
        this.system = system;
        this.metric = metric;
        this.opensFirst = opensFirst;
    }

    /** Once the budget of bytes is spent, rows are named without their working. */
    void draw(String title, List<Page.Row> examples, int budget, Html out) {
        int limit = out.bytes() + budget;
        if (!examples.isEmpty()) {
            out.element("h4", title);
        }
        for (int i = 0; i < examples.size(); i++) {
            Page.Row example = examples.get(i);
            out.raw(i == 0 && opensFirst ? "<details class=row open>" : "<details class=row>");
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
                        "There is no room for this row here. See it with: assay explain FILE --row "
                                + example.number());
            }
            out.raw("</details>");
        }
    }

    private void summary(Page.Row example, Html out) {
        String scores = example.versions().stream()
                .map(version -> format(version.score()))
                .collect(Collectors.joining(" → "));
        out.raw("<summary>").element("b", scores).element("span class=faint", "row " + example.number());
        if (!example.id().isEmpty()) {
            out.element("bdi class=faint", TokenText.shorten(example.id(), 40));
        }
        String prediction =
                example.versions().get(example.versions().size() - 1).prediction();
        if (prediction != null) {
            out.element("bdi class=excerpt", prediction.isEmpty() ? "(blank)" : TokenText.shorten(prediction, 140));
        }
        out.raw("</summary>");
    }

    private void version(Page.Row example, int index, Html out) {
        int owner = index == 0 ? 0 : system;
        out.raw("<div>");
        if (system > 0) {
            out.element(
                    "h4",
                    names.get(owner) + ": "
                            + format(example.versions().get(index).score()));
        }
        Page.Version version = example.versions().get(index);
        if (!version.kept()) {
            out.element("p class=faint", "The row is too long to show.");
        } else {
            List<Block> blocks = version.blocks();
            if (blocks.stream().noneMatch(block -> block instanceof Block.Matches)) {
                showTexts("Prediction", Stream.ofNullable(version.prediction()).toList(), out);
                showTexts("Reference", version.references(), out);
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

    private String format(double score) {
        return Figures.fixed(score, Figures.decimals(metric, score));
    }
}
