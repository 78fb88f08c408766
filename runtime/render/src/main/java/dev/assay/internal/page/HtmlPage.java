package dev.assay.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.api.Descriptor;
import dev.assay.internal.results.ComparedSystems;
import dev.assay.internal.results.Contender;
import dev.assay.internal.results.ExplainedRow;
import dev.assay.internal.results.Figures;
import dev.assay.internal.results.Leaderboard;
import dev.assay.internal.results.MetricResult;
import dev.assay.internal.results.Overview;
import dev.assay.internal.results.Page;
import dev.assay.internal.results.RankedSystems;
import dev.assay.internal.results.Summary;
import dev.assay.internal.results.Warning;
import dev.assay.internal.table.Table;
import dev.assay.internal.table.Tables;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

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

    public static String of(Summary summary) {
        HtmlPage page = new HtmlPage(summary.title(), Tables.extent(summary.overview()));
        page.cards(summary.page() == null ? summary.metrics() : summary.page().metrics());
        warnings(summary.overview().warnings(), page.html);
        if (summary.overview().by() != null) {
            page.html.element("h2", "By " + summary.overview().by()).table(Tables.groups(summary), TABLE_BYTES);
        }
        page.sections(summary.page(), List.of(summary.title()));
        return page.finish(summary.overview(), summary.metrics());
    }

    public static String of(ComparedSystems comparison) {
        List<String> names =
                comparison.corpus().systems().stream().map(Contender::label).toList();
        HtmlPage page = new HtmlPage(
                (names.size() == 2 ? names.get(1) : (names.size() - 1) + " systems") + " against " + names.get(0),
                Tables.extent(comparison.overview())
                        + ". A verdict needs p below 0.05, by paired approximate randomisation.");
        page.html.table(Tables.standing(comparison.corpus()), TABLE_BYTES);
        warnings(comparison.overview().warnings(), page.html);
        page.groups(
                comparison.groups(),
                (name, group) -> Tables.groupTitle(comparison.overview(), name, group.rows()),
                Tables::standing);
        page.sections(comparison.page(), names);
        return page.finish(comparison.overview(), comparison.corpus().baseline().metrics());
    }

    public static String of(RankedSystems ranking) {
        Leaderboard board = ranking.corpus();
        HtmlPage page = new HtmlPage(
                board.systems().size() + " systems, ranked",
                Tables.extent(ranking.overview()) + "; " + Tables.clusterRule(board) + ".");
        page.html.table(Tables.leaderboard(board), TABLE_BYTES);
        warnings(ranking.overview().warnings(), page.html);
        page.groups(
                ranking.groups(),
                (name, group) -> Tables.groupTitle(ranking.overview(), name, group.rows()),
                Tables::leaderboard);
        return page.finish(ranking.overview(), board.systems().get(0).metrics());
    }

    public static String escape(String text) {
        return Html.escape(text);
    }

    /** Returns one row's explanation, to go inside a page that has {@link #styles}. */
    public static String fragment(ExplainedRow explanation) {
        Html html = new Html();
        warnings(explanation.warnings(), html);
        for (ExplainedRow.Part part : explanation.parts()) {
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

    private static void warnings(List<Warning> warnings, Html html) {
        warnings.stream().limit(MOST_WARNINGS).forEach(warning -> html.element("p class=warning", warning.describe()));
        html.omitted(warnings.size() - MOST_WARNINGS, "warnings");
    }

    private <G> void groups(Map<String, G> groups, BiFunction<String, G, String> title, Function<G, Table> table) {
        int limit = html.bytes() + TABLE_BYTES;
        int left = groups.size();
        for (Map.Entry<String, G> group : groups.entrySet()) {
            if (html.bytes() < limit) {
                html.element("h3", title.apply(group.getKey(), group.getValue()))
                        .table(table.apply(group.getValue()), limit - html.bytes());
                left--;
            }
        }
        html.omitted(left, "groups");
    }

    private void sections(@Nullable Page page, List<String> names) {
        if (page == null) {
            return;
        }
        int left = page.sections().size();
        int limit = html.bytes() + SERIES_BYTES;
        for (Page.Section section : page.sections()) {
            if (html.bytes() < limit) {
                section(page, section, names, (limit - html.bytes()) / left--);
            }
        }
        html.omitted(left, "histograms");
    }

    private void section(Page page, Page.Section section, List<String> names, int budget) {
        Descriptor metric =
                Objects.requireNonNull(page.metrics().get(section.key())).descriptor();
        int system = section.system();
        html.raw("<section>").element("h2", section.key() + (system == 0 ? "" : " · " + names.get(system)));
        Histogram.draw(section.counts(), metric, system > 0, html);
        ExampleHtml examples = new ExampleHtml(
                names,
                system,
                metric,
                section.key().equals(page.sections().get(0).key()));
        examples.draw(
                system == 0 ? "Worst rows" : "Largest regressions",
                section.worst(),
                system == 0 ? budget : budget / 2,
                html);
        examples.draw("Largest gains", section.best(), budget / 2, html);
        html.raw("</section>");
    }

    private String finish(Overview overview, Map<String, MetricResult> results) {
        html.element("h2", "Signatures").element("p class=faint", "Pass one to -m to reproduce its score.");
        for (String line : Tables.signatures(overview, results.values())) {
            html.raw("<p>").element("code", line).raw("</p>");
        }
        return html.raw("</main></html>\n").toString();
    }
}
