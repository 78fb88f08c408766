package dev.assay.internal.render;

import static dev.assay.internal.render.Results.metrics;
import static dev.assay.internal.render.Results.render;
import static dev.assay.internal.render.Results.system;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Format;
import dev.assay.Input;
import dev.assay.Request;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PageTest {
    private final Input best = system("best", "4 of 4");
    private final Input half = system("half", "2 of 4");
    private final Input poor = system("poor", "1 of 4");

    @Test
    void perfectRowsAreNotCalledWorst() {
        for (String metric : List.of("right", "wrong")) {
            assertThat(score(metric, system("mixed", 3, i -> i == 1 ? "1 of 4" : "4 of 4")))
                    .contains("Worst rows", ">row 2<")
                    .doesNotContain(">row 1<", ">row 3<");
            assertThat(score(metric, best)).doesNotContain("Worst rows");
        }
    }

    @Test
    void aComparisonOpensWithWhoWins() {
        assertThat(compare(metrics("right,wrong"), half, best))
                .contains("<h1>best beats half on right and wrong.</h1>");
        assertThat(compare(metrics("wrong"), best, half)).contains("<h1>half loses to best on wrong.</h1>");
        assertThat(compare(metrics("right"), half, system("same", "1 of 2")))
                .contains("<h1>same shows no clear difference from half.</h1>");
        assertThat(compare(metrics("wrong,right"), half, poor, best))
                .contains(
                        "<h1>On wrong, best beats half; poor loses to it.</h1>",
                        "Every metric gives the same verdicts.");
    }

    @Test
    void aWinnersLossInOneGroupAndAFailedGateAreAtTheTop() {
        String page = compare(
                metrics("wrong").by("topic").failOver("wrong", 0.01),
                system("old", 60, i -> i < 10 ? "4 of 4" : "1 of 4"),
                system("new", 60, i -> i < 10 ? "1 of 4" : "4 of 4"));

        assertThat(page.substring(0, page.indexOf("<table")))
                .contains("new beats old on wrong.", "By topic, new is worse in fares (wrong).", "Gate failed:");
    }

    @Test
    void aHistogramCountsItsRowsAndSaysWhenTheCorpusIsNotTheirMean() {
        assertThat(score("right", system("even", 4, i -> i < 3 ? "2 of 2" : "0 of 2")))
                .contains("<span>3</span></i>", "<span>1</span></i>")
                .doesNotContain("not their mean");
        // The rows' mean is 0.75, and the corpus scores 6 of 16.
        assertThat(score("right", system("uneven", 4, i -> i < 3 ? "2 of 2" : "0 of 10")))
                .contains("0.3750 is not their mean");
    }

    @Test
    void aRankingNamesTheRivalsThatItsLeaderDoesNotBeat() {
        assertThat(render(Format.HTML, metrics("wrong"), each -> each.rank(List.of(half, best, poor))))
                .contains("<h1>best beats every other system on wrong.</h1>", ">2–3<", ">3<", ">none<");
        assertThat(render(
                        Format.HTML,
                        metrics("right"),
                        each -> each.rank(List.of(half, best, system("twin", "4 of 4")))))
                .containsPattern("<h1>best and twin are tied for first on right\\.");
    }

    @Test
    void theHeadlineTiesTheWholeFirstCluster() {
        // Steps of four rows are too few to tell apart (p = 2/16), and the two steps from a to c are enough (2/256).
        List<Input> systems = List.of(
                system("a", 30, i -> "1 of 1"),
                system("b", 30, i -> i < 4 ? "0 of 1" : "1 of 1"),
                system("c", 30, i -> i < 8 ? "0 of 1" : "1 of 1"));

        assertThat(render(Format.HTML, metrics("right"), each -> each.rank(systems)))
                .contains("<h1>a, b and c are tied for first on right.</h1>", "Systems in one cluster count as tied");
    }

    @Test
    void theHeadlineHasAClearResultOnALaterMetric() {
        assertThat(compare(metrics("whole,right"), half, poor, best))
                .contains(
                        "<h1>On right, best beats half; poor loses to it.</h1>",
                        "On whole, poor and best show no clear difference from half.");
        assertThat(compare(metrics("whole,right"), half, poor, system("long", "4 of 8")))
                .containsPattern("<h1>On whole, long beats half;[^<]* On right, poor loses to half;");
    }

    @ParameterizedTest
    @CsvSource({
        "Llama w/ RAG, Llama w/o RAG, Llama w/ RAG, Llama w/o RAG",
        "org/large, org/small-1.5B, org/large, org/small-1.5B",
        "runs/new.jsonl, runs/old.jsonl, new.jsonl, old.jsonl",
        "/my runs/new/out, /my runs/old/out, new/out, old/out"
    })
    void onlyPathsLoseTheirFolder(String winner, String loser, String winnerShown, String loserShown) {
        List<Input> systems = List.of(half.named(loser), best.named(winner));

        assertThat(render(Format.HTML, metrics("right"), each -> each.compare(systems)))
                .contains("<h1>" + winnerShown + " beats " + loserShown + " on right.");
        for (Format format : List.of(Format.TABLE, Format.LATEX)) {
            assertThat(render(format, metrics("right"), each -> each.rank(systems)))
                    .contains(" " + winnerShown, " " + loserShown);
        }
    }

    @Test
    void aScorePageIsHeadedByItsFileAlone() {
        assertThat(score("right", half.named("/home/me/answers.jsonl")))
                .contains("<h1>answers.jsonl</h1>")
                .doesNotContain("/home/me");
        assertThat(score("right", half.named("Llama w/o RAG"))).contains("<h1>Llama w/o RAG</h1>");
    }

    private static String score(String specs, Input rows) {
        return render(Format.HTML, metrics(specs), each -> each.score(rows));
    }

    private static String compare(Request.Builder request, Input... systems) {
        return render(Format.HTML, request, each -> each.compare(List.of(systems)));
    }
}
