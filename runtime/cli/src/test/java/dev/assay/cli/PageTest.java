package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PageTest {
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

    private String page(String... args) throws IOException {
        Shell.Outcome outcome = shell.run(Stream.concat(Stream.of(args), Stream.of("--html", shell.path("page.html")))
                .toArray(String[]::new));
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return shell.read("page.html");
    }
}
