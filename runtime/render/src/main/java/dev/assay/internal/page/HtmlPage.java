package dev.assay.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.internal.results.ComparedSystems;
import dev.assay.internal.results.Contender;
import dev.assay.internal.results.ExplainedRow;
import dev.assay.internal.results.Figures;
import dev.assay.internal.results.GateResult;
import dev.assay.internal.results.Leaderboard;
import dev.assay.internal.results.MetricResult;
import dev.assay.internal.results.Overview;
import dev.assay.internal.results.Page;
import dev.assay.internal.results.RankedSystems;
import dev.assay.internal.results.Standing;
import dev.assay.internal.results.Summary;
import dev.assay.internal.results.Warning;
import dev.assay.internal.rows.Counted;
import dev.assay.internal.table.Leaderboards;
import dev.assay.internal.table.Tables;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lays out the page for a report, a comparison, a ranking or an explanation. Its parts share a budget of bytes. */
public final class HtmlPage {
    private static final int TABLE_BYTES = 150_000;
    private static final int MOST_WARNINGS = 30;
    private static final int MOST_GATES = 5;
    private static final int CARD_DIGITS = 7;
    private static final int GROUP_BOARD_BYTES = 1_300_000;

    private final Html html = new Html();

    private HtmlPage(String title, Headline headline, String subtitle) {
        html.raw(
                        "<!doctype html><html lang=en><meta charset=utf-8><meta name=viewport content='width=device-width,initial-scale=1'>")
                .raw(
                        "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">")
                .raw("<link rel=icon href='data:,'>")
                .element("title", title + " · Assay")
                .raw("<style>" + styles() + "</style><main id=top><header><p class=brand>Assay</p>")
                .element("h1", headline.sentence());
        if (!headline.details().isEmpty()) {
            html.element("p class=details", String.join(" ", headline.details()));
        }
        html.element("p class=faint", subtitle).raw("</header>");
    }

    public static String of(Summary summary) {
        Overview overview = summary.overview();
        Page rows = summary.page();
        HtmlPage page =
                new HtmlPage(summary.title(), new Headline(summary.title(), List.of()), Tables.extent(overview));
        page.gates(overview.gates());
        page.cards(rows == null ? summary.metrics() : rows.metrics(), rows);
        warnings(overview.warnings(), page.html);
        if (overview.by() != null) {
            TableHtml.draw(Tables.groups(summary), TABLE_BYTES, page.html.element("h2", "By " + overview.by()));
        }
        if (rows != null) {
            new SectionHtml(
                            rows,
                            List.of(summary.title()),
                            section -> Objects.requireNonNull(summary.metrics().get(section.key()))
                                    .score())
                    .draw(page.html);
        }
        return page.finish(overview, summary.metrics());
    }

    public static String of(ComparedSystems comparison) {
        Overview overview = comparison.overview();
        Standing corpus = comparison.corpus();
        Page rows = comparison.page();
        List<String> names = corpus.systems().stream().map(Contender::label).toList();
        HtmlPage page = new HtmlPage(
                (names.size() == 2 ? names.get(1) : (names.size() - 1) + " systems") + " against " + names.get(0),
                Headline.of(comparison),
                Tables.extent(overview));
        page.gates(overview.gates());
        DifferenceHtml.corpus(corpus, key -> title(key, rows), TABLE_BYTES, page.html);
        page.html.element(
                "p class=legend",
                "Lines and brackets are 95% intervals, and each metric's best score is marked."
                        + " A verdict needs p below 0.05, by paired approximate randomisation.");
        warnings(overview.warnings(), page.html);
        if (!comparison.groups().isEmpty()) {
            page.html
                    .element("h2", "By " + overview.by())
                    .element(
                            "p class=legend",
                            "The largest drops come first. One group in twenty differs by chance,"
                                    + " unless the groups are gated, which corrects p across them.");
            DifferenceHtml.groups(comparison, key -> title(key, rows), TABLE_BYTES, page.html);
        }
        if (rows != null) {
            new SectionHtml(
                            rows,
                            names,
                            section -> corpus.systems()
                                    .get(section.system())
                                    .difference(section.key())
                                    .delta())
                    .draw(page.html);
        }
        return page.finish(overview, corpus.baseline().metrics());
    }

    public static String of(RankedSystems ranking) {
        Overview overview = ranking.overview();
        Leaderboard board = ranking.corpus();
        HtmlPage page = new HtmlPage(
                board.systems().size() + " systems, ranked",
                Headline.of(board),
                board.systems().size() + " systems on " + Tables.extent(overview));
        page.gates(overview.gates());
        LeaderboardHtml.draw(board, TABLE_BYTES, page.html);
        page.html.element(
                "p class=legend",
                Leaderboards.legend(board) + " The plot and the ranks beaten are by " + Leaderboards.firstMetric(board)
                        + " too, and p is not corrected for the number of pairs."
                        + " The test compares two systems row by row, so it can tell them apart even where their intervals overlap.");
        warnings(overview.warnings(), page.html);
        if (!ranking.groups().isEmpty()) {
            page.groups(ranking);
        }
        return page.finish(overview, board.systems().get(0).metrics());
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
            html.signature(part.result().signature()).raw("</section>");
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

    /** Returns a metric's name, as a link to its rows if the page has them. */
    private static String title(String key, @Nullable Page rows) {
        return new Html()
                .element(rows == null ? "span" : "a href=" + SectionHtml.link(rows, key), key)
                .toString();
    }

    private void gates(List<GateResult> gates) {
        List<GateResult> failed = gates.stream().filter(gate -> !gate.passed()).toList();
        if (failed.isEmpty() && !gates.isEmpty()) {
            html.element("p class='warning passed'", "Every gate passed.");
        }
        failed.stream()
                .limit(MOST_GATES)
                .forEach(gate -> html.raw("<p class='warning failed'><b>Gate failed:</b> ")
                        .text(gate.message())
                        .raw("</p>"));
        html.omitted(failed.size() - MOST_GATES, "failed gates");
    }

    private void cards(Map<String, MetricResult> results, @Nullable Page rows) {
        html.raw("<div class=cards>");
        results.forEach((key, result) -> {
            String score = Tables.score(result);
            html.raw((score.length() > CARD_DIGITS ? "<div class='card wide'><h3>" : "<div class=card><h3>")
                            + title(key, rows))
                    .element("small", result.descriptor().higherIsBetter() ? "" : " lower is better")
                    .raw("</h3>");
            html.element("p class=score", score);
            int decimals = Figures.decimals(result.descriptor(), result.score());
            result.ci95()
                    .ifPresent(ci -> html.raw("<p>95% interval ")
                            .element("span class=interval", Figures.interval(ci, decimals))
                            .raw("</p>"));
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

    /** Each group's leaderboard is folded under a line that says who wins it. */
    private void groups(RankedSystems ranking) {
        html.element("h2", "By " + ranking.overview().by());
        int limit = html.bytes() + GROUP_BOARD_BYTES;
        int left = ranking.groups().size();
        for (Map.Entry<String, Leaderboard> group : ranking.groups().entrySet()) {
            if (html.bytes() < limit) {
                Leaderboard board = group.getValue();
                html.raw("<details class=row><summary>")
                        .element("bdi class=strong", Tables.groupName(group.getKey()))
                        .element("span class=faint", Counted.rows(board.rows()))
                        .element("span", Headline.of(board).sentence())
                        .raw("</summary>");
                LeaderboardHtml.draw(board, TABLE_BYTES, html);
                html.raw("</details>");
                left--;
            }
        }
        html.omitted(left, "groups");
    }

    private String finish(Overview overview, Map<String, MetricResult> results) {
        html.element("h2", "Signatures");
        Tables.signatures(overview, results.values()).forEach(html::signature);
        html.element("p class=legend", "Pass a signature to -m to reproduce its score.");
        return html.raw("</main></html>\n").toString();
    }
}
