package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PageTest {
    private static final String RIGHT = "our ferry leaves at nine";
    private static final String SHORT = "our ferry";
    private static final String BACKWARDS = "nine at leaves ferry our";

    private Shell shell;

    @BeforeEach
    void open(@TempDir Path folder) {
        shell = new Shell(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"bleu", "chrf", "rougeL", "wer", "ter", "token_f1"})
    void aWorstRowShowsItsGroupAndItsBestReference(String metric) throws IOException {
        String rows = shell.file(
                "rows.jsonl",
                "{'topic': 'boats', 'prediction': 'our ferry leaves at nine', 'references':"
                        + " ['zebras graze', 'our ferry leaves at noon', 'yaks sleep']}");

        String page = page("score", rows, "-m", metric, "--by", "topic").replaceAll("</?mark>", "");

        int fold = page.indexOf("The other 2 references");
        assertThat(page.substring(page.indexOf("Worst rows"), fold))
                .contains(">boats<", "noon")
                .doesNotContain("zebras", "yaks");
        assertThat(page.substring(fold, page.indexOf("</details>", fold)))
                .contains("zebras", "yaks")
                .doesNotContain("noon");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bleu", "exact_match", "wer"})
    void perfectRowsAreNotCalledWorst(String metric) throws IOException {
        String perfect = "{'prediction': 'the ferry leaves at nine', 'reference': 'the ferry leaves at nine'}";
        String wrong = "{'prediction': 'the bus', 'reference': 'the ferry'}";

        assertThat(page("score", shell.file("mixed.jsonl", perfect, wrong, perfect), "-m", metric))
                .contains("Worst rows", ">row 2<")
                .doesNotContain(">row 1<", ">row 3<");
        assertThat(page("score", shell.file("perfect.jsonl", perfect), "-m", metric))
                .doesNotContain("Worst rows");
    }

    /** Backwards has every word, so the better ROUGE-1, but needs 4 edits where short needs 3. */
    @Test
    void aComparisonOpensWithWhoWins() throws IOException {
        String right = system("right", RIGHT);
        String brief = system("short", SHORT);
        String backwards = system("backwards", BACKWARDS);

        assertThat(page("compare", brief, right, "-m", "rouge1,wer"))
                .contains("<h1>right beats short on rouge1 and wer.</h1>");
        assertThat(page("compare", right, brief, "-m", "wer")).contains("<h1>short loses to right on wer.</h1>");
        assertThat(page("compare", brief, backwards, "-m", "rouge1,wer,exact_match"))
                .contains(
                        "<h1>backwards beats short on rouge1, but loses on wer.</h1>",
                        "There is no clear difference on exact_match.");
        assertThat(page("compare", right, backwards, "-m", "rouge1"))
                .contains("<h1>backwards shows no clear difference from right.</h1>");
        assertThat(page("compare", brief, backwards, right, "-m", "wer,rouge1"))
                .contains("<h1>On wer, right beats short; backwards loses to it.</h1>", "differ on rouge1.");
    }

    @Test
    void aWinnersLossInOneGroupAndAFailedGateAreAtTheTop() throws IOException {
        String[] old = new String[60];
        String[] changed = new String[60];
        Arrays.setAll(old, i -> row(i < 10 ? "fares" : "times", i < 10 ? RIGHT : SHORT));
        Arrays.setAll(changed, i -> row(i < 10 ? "fares" : "times", i < 10 ? SHORT : RIGHT));

        shell.run(
                "compare",
                "old=" + shell.file("a.jsonl", old),
                "new=" + shell.file("b.jsonl", changed),
                "-m",
                "wer",
                "--by",
                "topic",
                "--fail-over",
                "wer=0.01",
                "--html",
                shell.path("page.html"));

        String page = shell.read("page.html");
        assertThat(page.substring(0, page.indexOf("<table")))
                .contains("new beats old on wer.", "By topic, new is worse in fares (wer).", "Gate failed:");
    }

    @Test
    void aHistogramCountsItsRowsAndSaysWhenTheCorpusIsNotTheirMean() throws IOException {
        String rows = shell.file("rows.jsonl", row("a", RIGHT), row("a", RIGHT), row("a", RIGHT), row("a", "yaks"));

        assertThat(page("score", rows, "-m", "rouge1"))
                .contains("<span>3</span></i>", "<span>1</span></i>")
                .doesNotContain("not their mean");
        // The rows' mean is 75, and the corpus scores 100 exp(1 - 20/16) (15/16)^(1/4).
        assertThat(page("score", rows, "-m", "bleu")).contains("76.63 is not their mean");
    }

    @Test
    void aRankingNamesTheRivalsThatItsLeaderDoesNotBeat() throws IOException {
        String right = system("right", RIGHT);
        String brief = system("short", SHORT);
        String backwards = system("backwards", BACKWARDS);

        assertThat(page("rank", brief, right, backwards, "-m", "wer"))
                .contains("<h1>right beats every other system on wer.</h1>", ">2–3<", ">3<", ">none<");
        assertThat(page("rank", brief, right, backwards, "-m", "rouge1"))
                .containsPattern("comes first on rouge1, but does not clearly beat (right|backwards)\\.");
    }

    private String system(String name, String prediction) {
        return name + "="
                + shell.file(
                        name + ".jsonl",
                        Collections.nCopies(30, row("a", prediction)).toArray(String[]::new));
    }

    private static String row(String topic, String prediction) {
        return "{'topic': '" + topic + "', 'prediction': '" + prediction + "', 'reference': '" + RIGHT + "'}";
    }

    private String page(String... args) throws IOException {
        Shell.Outcome outcome = shell.run(Stream.concat(Stream.of(args), Stream.of("--html", shell.path("page.html")))
                .toArray(String[]::new));
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return shell.read("page.html");
    }
}
