package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The built-in metrics tell the page which reference to show. */
class BestReferenceTest {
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

    @Test
    void thePageExplainsItsMarksAndABlankPrediction() throws IOException {
        String rows = shell.file(
                "rows.jsonl",
                "{'prediction': 'our ferry leaves early', 'references': ['too early', 'our ferry leaves at noon']}",
                "{'prediction': '', 'references': ['our ferry']}");

        assertThat(page("score", rows, "-m", "bleu"))
                .contains(
                        "Green marks what bleu matched",
                        "Matched in another reference than reference 2: early",
                        "Brevity penalty: 0, as the prediction has no tokens.")
                .doesNotContain("/0)");
    }

    private String page(String... args) throws IOException {
        Shell.Outcome outcome = shell.run(Stream.concat(Stream.of(args), Stream.of("--html", shell.path("page.html")))
                .toArray(String[]::new));
        assertThat(outcome.status()).as(outcome.err()).isZero();
        assertThat(outcome.err()).contains("page.html holds the input's rows.");
        return shell.read("page.html");
    }
}
