package dev.assay.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.Report;
import dev.assay.internal.compare.Comparison;
import dev.assay.internal.compare.Contender;
import dev.assay.internal.compare.Standing;
import dev.assay.internal.explain.RowExplanation;
import dev.assay.internal.highlights.Series;
import dev.assay.internal.report.Figures;
import dev.assay.internal.report.MetricResult;
import dev.assay.internal.report.Summary;
import dev.assay.internal.run.Evaluation;
import dev.assay.internal.run.Tally;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.table.Tables;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Lays out the page for a report, a comparison or an explanation. Its parts share a budget of bytes. */
public final class HtmlPage {
    private static final int TABLE_BYTES = 150_000;
    private static final int SERIES_BYTES = 1_300_000;
    private static final int MOST_WARNINGS = 30;

    private final Html html = new Html();

    private HtmlPage(String title, String subtitle) {
        html.raw(
                        "<!doctype html><html lang=en><meta charset=utf-8><meta name=viewport content='width=device-width,initial-scale=1'>")
                .raw(
                        "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">")
                .raw("<link rel=icon href='data:,'>")
                .element("title", title + " · Assay")
                .raw("<style>" + styles() + "</style><main><header><p class=brand>Assay</p><h1>")
                .element("bdi", title)
                .raw("</h1>")
                .element("p class=faint", subtitle)
                .raw("</header>");
    }

    /** The evaluation's settings must have asked for the page. It has intervals even if the summary has none. */
    public static String of(Evaluation evaluation, Tally tally, Summary summary, String title) {
        Summary shown = evaluation.settings().ci() ? summary : Summary.withIntervals(evaluation, tally);
        HtmlPage page = new HtmlPage(title, Tables.extent(shown.rows(), shown.skipped()));
        page.cards(shown.metrics());
        warnings(shown.warnings(), page.html);
        if (shown.by() != null) {
            page.html.element("h2", "By " + shown.by()).table(Tables.groups(shown), TABLE_BYTES);
        }
        return page.finish(evaluation, tally, List.of(title));
    }

    public static String of(Evaluation evaluation, Tally tally, Comparison comparison) {
        List<String> names =
                comparison.corpus().systems().stream().map(Contender::label).toList();
        HtmlPage page = new HtmlPage(
                (names.size() == 2 ? names.get(1) : (names.size() - 1) + " systems") + " against " + names.get(0),
                Tables.extent(comparison.corpus().rows(), comparison.skipped())
                        + ". A verdict needs p below 0.05, by paired approximate randomisation.");
        page.html.table(Tables.standing(comparison.corpus()), TABLE_BYTES);
        warnings(comparison.warnings(), page.html);
        int limit = page.html.bytes() + TABLE_BYTES;
        int left = comparison.groups().size();
        for (Map.Entry<String, Standing> group : comparison.groups().entrySet()) {
            if (page.html.bytes() < limit) {
                page.html
                        .element("h3", Tables.groupTitle(comparison, group.getKey(), group.getValue()))
                        .table(Tables.standing(group.getValue()), limit - page.html.bytes());
                left--;
            }
        }
        page.html.omitted(left, "groups");
        return page.finish(evaluation, tally, names);
    }

    /** Returns one row's explanation, to go inside a page that has {@link #styles}. */
    public static String fragment(RowExplanation explanation) {
        Html html = new Html();
        warnings(explanation.warnings(), html);
        for (RowExplanation.Part part : explanation.parts()) {
            html.raw("<section><h2>")
                    .text(part.key() + " ")
                    .element("span class=score", Tables.score(part.result()))
                    .raw("</h2>");
            html.element("p class=faint", Tables.values(part.result()));
            BlockHtml.draw(part.blocks(), html);
            html.raw("<p>").element("code", part.result().signature()).raw("</p></section>");
        }
        return html.toString();
    }

    public static String styles() {
        try (InputStream in = Objects.requireNonNull(HtmlPage.class.getResourceAsStream("page.css"), "page.css")) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void cards(Map<String, MetricResult> results) {
        html.raw("<div class=cards>");
        results.forEach((key, result) -> {
            html.raw("<div class=card><h3>")
                    .text(key)
                    .element("small", result.descriptor().higherIsBetter() ? "" : " lower is better")
                    .raw("</h3>");
            html.element("p class=score", Tables.score(result));
            result.ci95()
                    .ifPresent(ci -> html.element(
                            "p",
                            "95% interval "
                                    + Figures.interval(ci, Figures.decimals(result.descriptor(), result.score()))));
            html.raw("<p class='values faint'>");
            result.values().forEach((name, value) -> html.element("span", name + " " + Figures.brief(value)));
            html.raw("</p></div>");
        });
        html.raw("</div>");
    }

    private static void warnings(List<Report.Warning> warnings, Html html) {
        warnings.stream()
                .limit(MOST_WARNINGS)
                .forEach(warning -> html.element("p class=warning", Figures.warning(warning)));
        html.omitted(warnings.size() - MOST_WARNINGS, "warnings");
    }

    private String finish(Evaluation evaluation, Tally tally, List<String> names) {
        List<OpenMetric> metrics = evaluation.vector().metrics();
        int firstSystem = Math.min(1, names.size() - 1);
        int left = metrics.size() * (names.size() - firstSystem);
        int limit = html.bytes() + SERIES_BYTES;
        for (int m = 0; m < metrics.size(); m++) {
            for (int system = firstSystem; system < names.size() && html.bytes() < limit; system++) {
                series(evaluation, tally, names, system, m, (limit - html.bytes()) / left--);
            }
        }
        html.omitted(left, "histograms")
                .element("h2", "Signatures")
                .element("p class=faint", "Pass one to -m to reproduce its score.");
        for (OpenMetric metric : metrics) {
            html.raw("<p>").element("code", metric.signature()).raw("</p>");
        }
        return html.raw("</main></html>\n").toString();
    }

    private void series(Evaluation evaluation, Tally tally, List<String> names, int system, int m, int budget) {
        OpenMetric metric = evaluation.vector().metrics().get(m);
        Series series = tally.highlights().series(system, m);
        html.raw("<section>").element("h2", metric.key() + (system == 0 ? "" : " · " + names.get(system)));
        Histogram.draw(series.distribution(), metric.descriptor(), system > 0, html);
        ExampleHtml examples = new ExampleHtml(evaluation, names, system, m);
        examples.draw(
                system == 0 ? "Worst rows" : "Largest regressions",
                series.worst(),
                system == 0 ? budget : budget / 2,
                html);
        examples.draw("Largest gains", series.best(), budget / 2, html);
        html.raw("</section>");
    }
}
