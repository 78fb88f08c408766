package dev.assay.internal.page;

import dev.assay.api.Descriptor;
import dev.assay.internal.results.Figures;
import dev.assay.internal.results.Page;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.function.ToDoubleFunction;

/** Draws what a page shows of each metric's rows: a histogram, and the worst and best rows. */
final class SectionHtml {
    private static final int BYTES = 1_300_000;

    /** A histogram's figures have three digits, so a mean of them is off by at most this share of their size. */
    private static final double ROUNDING = 0.011;

    private final Page page;

    private final List<String> names;
    private final ToDoubleFunction<Page.Section> corpusFigure;

    /** {@code corpusFigure} gives the corpus's score, or in a comparison its difference from the baseline's. */
    SectionHtml(Page page, List<String> names, ToDoubleFunction<Page.Section> corpusFigure) {
        this.page = page;

        this.names = names;
        this.corpusFigure = corpusFigure;
    }

    /** Returns the address of a metric's first section. */
    static String link(Page page, String key) {
        return "#rows-"
                + page.sections().stream().map(Page.Section::key).toList().indexOf(key);
    }

    void draw(Html out) {
        int limit = out.bytes() + BYTES;
        int count = page.sections().size();
        int index = 0;
        for (; index < count && out.bytes() < limit; index++) {
            section(index, (limit - out.bytes()) / (count - index), out);
        }
        out.omitted(count - index, "histograms");
    }

    private void section(int index, int budget, Html out) {
        Page.Section section = page.sections().get(index);
        Descriptor metric =
                Objects.requireNonNull(page.metrics().get(section.key())).descriptor();
        int system = section.system();
        out.raw("<section id=rows-" + index + "><h2><a class=top href=#top>top</a>")
                .text(section.key() + (system == 0 ? "" : " · " + names.get(system)))
                .raw("</h2>");
        Histogram.draw(section.counts(), metric, system > 0, out);
        double whole = corpusFigure.applyAsDouble(section);
        if (differsFromMean(whole, section.counts())) {
            int decimals = Figures.decimals(metric, whole);
            out.element(
                    "p class=legend",
                    "Each row is scored on its own here. The corpus's "
                            + (system == 0
                                    ? Figures.fixed(whole, decimals)
                                    : "difference of " + Figures.signed(whole, decimals))
                            + " is not their mean: " + section.key()
                            + " adds up the counts of all rows, and scores the total.");
        }
        if (system == 0 && section.worst().isEmpty() && !section.counts().isEmpty()) {
            out.element("p", "Every row that has a score has the best one possible.");
        }
        ExampleHtml examples = new ExampleHtml(
                names,
                system,
                metric,
                section.key().equals(page.sections().get(0).key()) && system <= 1);
        examples.draw(
                system == 0 ? "Worst rows" : "Largest regressions",
                section.worst(),
                system == 0 ? budget : budget / 2,
                out);
        examples.draw("Largest gains", section.best(), budget / 2, out);
        out.raw("</section>");
    }

    private static boolean differsFromMean(double whole, SortedMap<Long, Long> counts) {
        double rows = 0;
        double sum = 0;
        double size = 0;
        for (Map.Entry<Long, Long> bin : counts.entrySet()) {
            double figure = (double) bin.getKey() / Page.UNIT;
            rows += bin.getValue();
            sum += figure * bin.getValue();
            size += Math.abs(figure) * bin.getValue();
        }
        return Double.isFinite(whole) && Math.abs(whole - sum / rows) > ROUNDING * size / rows + 1.0 / Page.UNIT;
    }
}
