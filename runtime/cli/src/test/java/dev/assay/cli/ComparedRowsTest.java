package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Engine;
import dev.assay.Evaluator;
import dev.assay.Input;
import dev.assay.Request;
import dev.assay.wire.Wire;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComparedRowsTest {
    @TempDir
    Path folder;

    private Shell shell;
    private String old;
    private String fresh;

    @BeforeEach
    void write() {
        shell = new Shell(folder);
        old = "old="
                + shell.file(
                        "old.jsonl",
                        "{'id': 'a', 'prediction': 'oak', 'reference': 'oak'}",
                        "{'id': 'b', 'prediction': '', 'reference': 'elm'}",
                        "{'id': 'c', 'prediction': 'ash', 'reference': 'ash'}");
        fresh = "new="
                + shell.file(
                        "new.jsonl",
                        "{'id': 'c', 'prediction': '', 'reference': 'ash'}",
                        "{'id': 'b', 'prediction': 'elm', 'reference': 'elm'}",
                        "{'id': 'a', 'prediction': '', 'reference': 'oak'}");
    }

    @Test
    void writesEachSystemsOwnColumnsAndItsDifference() throws IOException {
        shell.run("compare", old, fresh, "-m", "exact_match", "--keep", "prediction", "--rows", shell.path("rows.csv"));

        assertThat(shell.read("rows.csv").lines())
                .containsExactly(
                        "row,id,system,prediction,exact_match,exact_match.delta",
                        "1,a,old,oak,1,",
                        "1,a,new,,0,-1",
                        "2,b,old,,0,",
                        "2,b,new,elm,1,1",
                        "3,c,old,ash,1,",
                        "3,c,new,,0,-1");
    }

    @Test
    void aRankingsDifferencesAreFromTheFirstSystemGiven() {
        assertThat(shell.run("rank", old, fresh, "-m", "exact_match", "--rows", "-")
                        .out()
                        .lines())
                .hasSize(6)
                .contains(
                        "{\"row\":1,\"id\":\"c\",\"system\":\"new\",\"exact_match\":0,\"exact_match.delta\":-1}",
                        "{\"row\":1,\"id\":\"c\",\"system\":\"old\",\"exact_match\":1,\"exact_match.delta\":null}");
    }

    @Test
    void eachSystemsScoresAreThoseThatItGetsAlone() {
        String first = shell.file("a.jsonl", Shell.randomRows(3000, 1));
        String second = shell.file("b.jsonl", Shell.randomRows(3000, 2));

        List<String> ofSecond = shell.run("compare", first, "b=" + second, "-m", "rouge1,wer", "--rows", "-")
                .out()
                .lines()
                .filter(line -> line.contains("\"system\":\"b\","))
                .map(line -> line.replaceAll(",\"(system|\\w+\\.delta)\":[^,}]+", ""))
                .toList();

        assertThat(ofSecond)
                .hasSize(3000)
                .isEqualTo(shell.run("score", second, "-m", "rouge1,wer", "--rows", "-")
                        .out()
                        .lines()
                        .toList());
    }

    @Test
    void theReportAndAListenerGetTheSameLines() {
        List<Object> heard = new ArrayList<>();
        try (Engine engine = Engine.builder().build();
                Evaluator evaluator =
                        engine.open(Request.fromJson("{\"metrics\": \"exact_match\", \"per_row\": true}"))) {
            List<Input> systems =
                    List.of(Input.file(folder.resolve("old.jsonl")), Input.file(folder.resolve("new.jsonl")));
            Object reported = evaluator
                    .compare(systems, row -> heard.add(row.toMap()))
                    .toMap()
                    .get("per_row");

            assertThat(heard).hasSize(6).isEqualTo(reported);
        }
    }

    @Test
    void aColumnNamedSystemCanBeKeptOnlyIfItNamesTheSystems() {
        String both = shell.file(
                "both.jsonl",
                "{'system': 'x', 'prediction': 'a', 'reference': 'a'}",
                "{'system': 'y', 'prediction': 'b', 'reference': 'a'}");

        shell.run("compare", old, fresh, "--keep", "system", "--rows", "-").assertRefused("--column NAME=system");
        assertThat(shell.run(
                                "compare",
                                both,
                                "--systems-from",
                                "system",
                                "--keep",
                                "system",
                                "-m",
                                "wer",
                                "--rows",
                                "-")
                        .out()
                        .lines())
                .map(line -> Wire.read(line.getBytes(UTF_8), "a line").get("system"))
                .containsExactly("x", "y");
    }

    @Test
    void warningsNameTheSystems() {
        String full = "full="
                + shell.file(
                        "full.jsonl",
                        "{'id': 'a', 'prediction': 'an oak in the wood', 'reference': 'oak'}",
                        "{'id': 'b', 'prediction': 'an elm in the wood', 'reference': 'elm'}",
                        "{'id': 'c', 'prediction': 'an ash in the wood', 'reference': 'ash'}");

        assertThat(shell.run("compare", old, fresh, "-m", "exact_match").err())
                .contains("warning: old (1 row), new (2 rows): A blank prediction");
        assertThat(shell.run("rank", full, old, "-m", "bleu").err())
                .contains("warning: old: A blank prediction")
                .containsPattern("warning: old: .*BLEU")
                .doesNotContain("warning: full");
    }
}
