package dev.assay.internal.page;

import dev.assay.api.Descriptor;
import dev.assay.internal.results.Block;
import dev.assay.internal.results.Figures;
import dev.assay.internal.results.Page;
import dev.assay.internal.table.Tables;
import dev.assay.internal.table.TokenText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Draws a metric's worst or best rows, each with the explanation of its score. */
final class ExampleHtml {
    private static final int MOST_REFERENCES = 10;
    private static final int MOST_GROUPS = 3;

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

    /** Once the budget of bytes is spent, rows are listed without their explanation. */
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
        example.groups().stream()
                .limit(MOST_GROUPS)
                .forEach(group -> out.element("bdi class=tag", TokenText.shorten(Tables.groupName(group), 40)));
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
            working(version, out);
        }
        out.raw("</div>");
    }

    /** Draws the prediction and its best reference, then the other references folded, then the arithmetic. */
    private static void working(Page.Version version, Html out) {
        List<Block> blocks = new ArrayList<>(version.blocks());
        List<String> references = version.references();
        int shown = version.bestReference() < references.size() ? version.bestReference() : -1;
        if (blocks.stream().noneMatch(block -> block instanceof Block.Matches)) {
            shown = Math.max(0, shown);
            if (version.prediction() != null) {
                BlockHtml.text("Prediction", version.prediction(), out);
            }
            if (!references.isEmpty()) {
                BlockHtml.text(
                        references.size() == 1 ? "Reference" : referenceTitle(shown), references.get(shown), out);
            }
        }
        Html others = references.size() > 1 ? foldReferences(references, shown, blocks) : new Html();
        int texts = blocks.size();
        while (texts > 0 && !(blocks.get(texts - 1) instanceof Block.Matches)) {
            texts--;
        }
        BlockHtml.draw(blocks.subList(0, texts), out);
        out.raw(others.toString());
        BlockHtml.draw(blocks.subList(texts, blocks.size()), out);
    }

    /** Folds all references but the one shown, if any is. Those that the metric marked are taken out of its blocks. */
    private static Html foldReferences(List<String> references, int shown, List<Block> blocks) {
        int count = references.size() - (shown < 0 ? 0 : 1);
        Html fold = new Html()
                .raw("<details class=fold>")
                .element(
                        "summary",
                        shown < 0
                                ? "All " + count + " references"
                                : count == 1 ? "The other reference" : "The other " + count + " references");
        int drawn = 0;
        for (int r = 0; r < references.size(); r++) {
            if (r == shown) {
                continue;
            }
            String title = referenceTitle(r);
            List<Block> marked = blocks.stream()
                    .filter(block -> shown >= 0
                            && block instanceof Block.Matches matches
                            && matches.title().equals(title))
                    .toList();
            blocks.removeAll(marked);
            if (drawn++ < MOST_REFERENCES) {
                if (marked.isEmpty()) {
                    BlockHtml.text(title, references.get(r), fold);
                }
                BlockHtml.draw(marked, fold);
            }
        }
        return fold.omitted(count - MOST_REFERENCES, "references").raw("</details>");
    }

    private static String referenceTitle(int index) {
        return "Reference " + (index + 1);
    }

    private String format(double score) {
        return Figures.fixed(score, Figures.decimals(metric, score));
    }
}
