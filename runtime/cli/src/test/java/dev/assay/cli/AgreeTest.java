package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The expected figures are those of SciPy 1.17, scikit-learn 1.9, statsmodels and ppi-python 0.2.3. */
class AgreeTest {
    private static final String SCORE = "value:field=score";
    private static final String ERR = "value:field=err,better=lower";
    private static final String JUDGE = "value:field=judge";

    private Shell shell;

    @BeforeEach
    void start(@TempDir Path folder) {
        shell = new Shell(folder);
    }

    @Test
    void correlatesAsSciPyDoesAndTurnsALowerIsBetterMetricRound() {
        Shell.Outcome outcome = agree(rated(120), "stars", SCORE + "," + ERR);

        assertFigure(outcome, "score", "pearson", 0.6410591423712864);
        assertFigure(outcome, "score", "spearman", 0.628235303810354);
        assertFigure(outcome, "score", "kendall", 0.49524037665056025);
        assertFigure(outcome, "err", "pearson", 0.5805397842896587);
        assertFigure(outcome, "err", "spearman", 0.5551584953266546);
        assertFigure(outcome, "err", "kendall", 0.4433338158514861);
        // SciPy's interval assumes normal data, so it is only near.
        assertThat(outcome.number("metrics", "score", "pearson", "ci95", 0)).isCloseTo(0.522, within(0.02));
        assertThat(outcome.number("metrics", "score", "pearson", "ci95", 1)).isCloseTo(0.736, within(0.02));
        assertThat(outcome.out()).doesNotContain("auc", "estimate", "systems");
        assertThat(outcome.err()).isEmpty();
    }

    @Test
    void judgesVerdictsAsScikitLearnDoes() {
        Shell.Outcome outcome = agree(rated(120), "ok", JUDGE + "," + ERR);

        assertFigure(outcome, "err", "auc", 0.7858741258741259);
        assertFigure(outcome, "judge", "kappa", 0.6643356643356644);
        assertFigure(outcome, "judge", "true_positive_rate", 0.8461538461538461);
        assertFigure(outcome, "judge", "true_negative_rate", 0.8181818181818182);
        assertThat(outcome.number("metrics", "judge", "true_positive_rate", "ci95", 0))
                .isCloseTo(0.7394468036002149, within(1e-9));
        assertThat(outcome.at("metrics", "err", "kappa")).isNull();
        // The judge is wrong on every sixth row.
        assertThat(outcome.number("metrics", "judge", "disagreements", 1, "row"))
                .isEqualTo(7);
    }

    @Test
    void estimatesTheMeanLabelAsPpiPythonDoes() {
        String file = rated(40);
        Shell.Outcome verdicts = agree(file, "ok", JUDGE);
        Shell.Outcome stars = agree(file, "stars", ERR + "," + SCORE);

        assertThat(verdicts.number("rows")).isEqualTo(120);
        assertThat(verdicts.number("labelled")).isEqualTo(40);
        assertFigure(verdicts, "judge", "estimate", 0.52886294);
        assertFigure(stars, "err", "estimate", 2.81610912);
        assertFigure(stars, "score", "estimate", 2.8075);
        assertThat(verdicts.number("mean_label", "ci95", 0)).isCloseTo(0.3982909179893205, within(1e-9));
        assertThat(verdicts.err() + stars.err()).isEmpty();
        assertThat(shell.run("agree", file, "--human", "ok", "-m", JUDGE).out()).contains("drawn at random");
    }

    @Test
    void warnsIfTheLabelledRowsWereChosenByScore() {
        String lowest = file(400, i -> "'score': " + i + (i < 40 ? ", 'ok': " + i % 2 : ""));
        assertThat(agree(lowest, "ok", SCORE).at("warnings", 0, "code")).isEqualTo("labels-not-random");

        String extremes = file(400, i -> "'score': " + i + (i < 20 || i >= 380 ? ", 'ok': " + i % 2 : ""));
        assertThat(agree(extremes, "ok", SCORE).at("warnings", 0, "code")).isEqualTo("labels-not-random");
    }

    @Test
    void copiesOfARowDoNotNarrowAnInterval() {
        Shell.Outcome once = agree(file(60, i -> columns(i, true)), "stars", SCORE);
        String copies = file(240, i -> "'id': " + i % 60 + ", " + columns(i % 60, true));
        double low = once.number("metrics", "score", "kendall", "ci95", 0);

        assertThat(agree(copies, "stars", SCORE).number("metrics", "score", "kendall", "ci95", 0))
                .isCloseTo(low, within(1e-9));
        assertThat(agree(copies, "stars", SCORE, "--match", "order").number("metrics", "score", "kendall", "ci95", 0))
                .isGreaterThan(low + 0.05);
    }

    @Test
    void saysWhetherTheBestIsClearlySo() {
        Shell.Outcome close = agree(rated(120), "stars", ERR + "," + SCORE);
        assertThat(close.at("best", "metric")).isEqualTo("score");
        assertThat(close.at("best", "clear")).isEqualTo(false);
        assertThat(close.number("best", "leads", "err", "value"))
                .isCloseTo(0.628235303810354 - 0.5551584953266546, within(1e-9));

        assertThat(shell.run("agree", rated(120), "--human", "stars", "-m", ERR, "-m", "value:field=ok")
                        .out())
                .contains("ok clearly agrees best.");
    }

    /** System a has a word error rate of 2/12 as a corpus, but of 1/2 as a mean of rows, which would put it behind b. */
    @Test
    void holdsCorpusScoresAgainstMeanLabels() {
        List<String> rows = List.of(
                "'model': 'a', 'stars': 4, 'prediction': 'x y', 'reference': 'p q'",
                "'model': 'a', 'stars': 4, 'prediction': 'a b c d e f g h i j', 'reference': 'a b c d e f g h i j'",
                "'model': 'b', 'stars': 5, 'prediction': 'a b c x', 'reference': 'a b c d'",
                "'model': 'c', 'stars': 1, 'prediction': 'x', 'reference': 'a'");

        Shell.Outcome outcome = agree(file(12, i -> rows.get(i % 4)), "stars", "wer", "--systems-from", "model");

        assertThat(outcome.number("metrics", "wer", "systems", "pearson")).isCloseTo(0.9449111825230679, within(1e-9));
        assertThat(outcome.number("metrics", "wer", "systems", "pairwise_accuracy"))
                .isEqualTo(2 / 3.0);
        assertThat(outcome.at("groups")).isNull();
    }

    @Test
    void takesAConfigThatAlsoHasGates() {
        String config = shell.file("assay.json", "{'metrics': ['" + JUDGE + "'], 'human': 'ok', 'max_lost': 0}");

        assertFigure(shell.json("agree", rated(120), "--config", config), "judge", "kappa", 0.6643356643356644);
    }

    @Test
    void refusesWhatCanShowNoAgreement() {
        agree(rated(9), "stars", SCORE).assertRefused("only 9 rows", "at least 10");
        agree(rated(120), "rating", SCORE).assertRefused("no row has a label in \"rating\"", "stars, ok", "--human");
        agree(file(12, i -> "'ok': 1, 'score': " + i), "ok", SCORE).assertRefused("\"ok\" is constant");
        agree(file(12, i -> "'score': 3, 'ok': " + i), "ok", SCORE).assertRefused("score is constant");
        agree(rated(120), "ok", JUDGE + ",samples=pass@2").assertRefused("whole questions");
        shell.run("agree", rated(120), "-m", SCORE).assertRefused("--human");
        agree(file(100_001, i -> "'score': 1, 'ok': 1"), "ok", SCORE).assertRefused("limit", "100,000");
    }

    @Test
    void leavesOutAConstantMetricAndGivesPerfectAgreementAWidth() {
        String file = file(40, i -> "'score': 3, 'judge': " + i % 2 + ", 'ok': " + i % 2);

        Shell.Outcome outcome = agree(file, "ok", SCORE + "," + JUDGE);

        assertThat(outcome.err()).contains("score is constant");
        assertThat(outcome.out()).doesNotContain("null", "NaN");
        assertThat(outcome.number("metrics", "judge", "kappa", "ci95", 0)).isBetween(0.5, 0.9);
        assertThat((List<?>) outcome.at("metrics", "judge", "disagreements")).isEmpty();
        for (String format : List.of("table", "csv", "markdown", "latex")) {
            assertThat(shell.run("agree", file, "--human", "ok", "-m", SCORE, "-m", JUDGE, "--format", format)
                            .out())
                    .contains("kappa")
                    .doesNotContain("NaN", "n/a");
        }
    }

    @Test
    void readsLabelsAsPeopleTypeThem() {
        List<String> typed = List.of("1", "TRUE", " yes", "Pass", "1.0", "-0.0", "0", "false", "No", "FAIL", "", "NA");
        List<String> lines = new ArrayList<>(List.of("judge,ok"));
        IntStream.range(0, typed.size()).forEach(i -> lines.add((i < 5 ? 1 : 0) + "," + typed.get(i)));

        Shell.Outcome outcome = agree(shell.file("typed.csv", lines.toArray(String[]::new)), "ok", JUDGE);
        assertThat(outcome.number("labelled")).isEqualTo(10);
        assertFigure(outcome, "judge", "kendall", 1);

        lines.add("1,so-so");
        String bad = shell.file("bad.csv", lines.toArray(String[]::new));
        agree(bad, "ok", JUDGE).assertRefused("line 14", "\"so-so\"");
        assertThat(agree(bad, "ok", JUDGE, "--on-error", "skip").number("skipped"))
                .isEqualTo(1);
    }

    @Test
    void writesRowsWithTheirLabelsAndAPageWithPlots() throws IOException {
        String file = file(120, i -> "'prediction': '<b>text " + i + "', " + columns(i, i < 40));

        Shell.Outcome outcome = agree(
                file, "ok", JUDGE + "," + ERR, "--rows", shell.path("rows.csv"), "--html", shell.path("page.html"));

        assertThat(outcome.err()).isEmpty();
        assertThat(shell.read("rows.csv").lines()).hasSize(121).startsWith("row,id,ok,judge,err");
        String page = shell.read("page.html");
        assertThat(page.split("<svg", -1)).hasSize(3);
        assertThat(page).contains("&#60;b&#62;text 6", "err (lower is better)").doesNotContain("<b>text", "NaN");
        // The judge's verdicts and the labels have four combinations.
        assertThat(page.split("</svg>", -1)[0].split("<circle", -1)).hasSize(5);
    }

    private Shell.Outcome agree(String file, String human, String metrics, String... flags) {
        return shell.json(Stream.concat(Stream.of("agree", file, "--human", human, "-m", metrics), Stream.of(flags))
                .toArray(String[]::new));
    }

    private String rated(int labelled) {
        return file(120, i -> columns(i, i < labelled));
    }

    private String file(int rows, IntFunction<String> members) {
        return shell.file(
                "rated.jsonl",
                IntStream.range(0, rows)
                        .mapToObj(i -> "{" + members.apply(i) + "}")
                        .toArray(String[]::new));
    }

    private static String columns(int i, boolean labelled) {
        int stars = 1 + i * 7 % 11 % 5;
        int ok = stars >= 3 ? 1 : 0;
        return (labelled ? "'stars': " + stars + ", 'ok': " + ok + ", " : "") + "'score': "
                + (stars * 2 + i * 5 % 13) / 25.0 + ", 'err': " + (i * 3 % 7 - stars) + ", 'judge': "
                + (i % 6 == 0 ? 1 - ok : ok);
    }

    private static void assertFigure(Shell.Outcome outcome, String key, String name, double expected) {
        assertThat(outcome.number("metrics", key, name, "value")).as(name).isCloseTo(expected, within(1e-8));
    }
}
