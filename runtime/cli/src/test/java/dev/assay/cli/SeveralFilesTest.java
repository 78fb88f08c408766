package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Joins, folders and named formats, from the flags to the report. */
class SeveralFilesTest {
    @TempDir
    Path folder;

    private Shell shell;
    private String gold;

    @BeforeEach
    void writeTheGold() {
        shell = new Shell(folder);
        gold = shell.file(
                "gold.csv", "id,answer,tags", "1,red,'[''warm'']'", "2,blue,'[''cold'']'", "3,teal,'[''cold'']'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"schön", "café", "한국", "がく", "й"})
    void warnsWhereOnlyOneFileStoresAccentsApart(String word) {
        String start = "A sentence? It is longer than a few words, “and it ends in” ";
        String whole = shell.file("whole.txt", start + word);
        String apart = shell.file("apart.txt", start + Normalizer.normalize(word, Normalizer.Form.NFD));
        assertThat(matchLines(apart, whole).at("warnings", 0, "code")).isEqualTo("accents-apart");
        assertThat(matchLines(whole, apart).at("warnings", 0, "code")).isEqualTo("accents-apart");
        assertThat(matchLines(apart, apart).out()).doesNotContain("accents-apart");
    }

    private Shell.Outcome matchLines(String predictions, String references) {
        return shell.json("score", "--predictions", predictions, "--references", references, "-m", "exact_match");
    }

    @Test
    void scoresAndExplainsAJoinWithTheColumnsOfBothFiles() throws IOException {
        String answers =
                shell.file("a.jsonl", "{'id':3,'answer':'teal','by':'x'}", "{'id':1,'answer':'pink','by':'y'}");
        Shell.Outcome report = shell.json(
                "score",
                answers,
                "--references",
                gold,
                "-m",
                "exact_match",
                "--unanswered",
                "skip",
                "--column",
                "prediction=answer",
                "--by",
                "tags",
                "--keep",
                "by",
                "--keep",
                "references",
                "--rows",
                shell.path("rows.csv"));
        assertThat(report.number("metrics", "exact_match", "score")).isEqualTo(0.5);
        assertThat(report.number("groups", "cold", "metrics", "exact_match", "score"))
                .isEqualTo(1);
        assertThat(report.at("warnings", 0, "code")).isEqualTo("unanswered");
        assertThat(shell.read("rows.csv")).contains("3,x,teal,1", "1,y,red,0");
        assertThat(shell.run("explain", answers, "--references", gold, "--row", "2", "-m", "exact_match")
                        .out())
                .contains("pink", "red");
    }

    @Test
    void countsUnansweredReferencesAsLost() {
        String answers = shell.file("a.json", "{'1':'red','2':'blue'}");
        assertThat(shell.run("score", answers, "--references", gold, "--unanswered", "skip", "--max-lost", "0.3")
                        .status())
                .isEqualTo(1);
        assertThat(shell.run("score", answers, "--references", gold, "--unanswered", "skip", "--max-lost", "0.4")
                        .status())
                .isZero();
        assertThat(shell.run(
                                "compare",
                                answers,
                                answers,
                                "--references",
                                gold,
                                "--unanswered",
                                "skip",
                                "--max-lost",
                                "0.3")
                        .status())
                .isEqualTo(1);
        shell.run("score", answers, "--references", gold).assertRefused("gold.csv, line 4", "id 3");
    }

    @Test
    void comparesSystemsThatSpellAndOrderTheirIdsInTheirOwnWays() {
        String old = shell.file("old.csv", "id,output", "3.0,teal", "1.0,red", "2.0,pink");
        String fresh = shell.file("new.json", "{'2':'blue','1':'red'}");
        shell.run("compare", old, fresh, "--references", gold).assertRefused("id 3", "new.json", "--unanswered blank");
        Shell.Outcome report =
                shell.json("compare", old, fresh, "--references", gold, "-m", "exact_match", "--unanswered", "blank");
        assertThat(report.number("rows")).isEqualTo(3);
        assertThat(report.number("systems", 1, "metrics", "exact_match", "score"))
                .isEqualTo(2.0 / 3);
    }

    @Test
    void joinsEachSystemOfOneTableByItself() {
        String table = shell.file("all.csv", "id,model,output", "1,a,red", "2,b,blue", "3,b,teal", "1,b,red");
        Shell.Outcome ranks = shell.json(
                "rank",
                table,
                "--systems-from",
                "model",
                "--references",
                gold,
                "-m",
                "exact_match",
                "--unanswered",
                "blank");
        assertThat(ranks.at("systems", 0, "name")).isEqualTo("b");
        assertThat(ranks.number("systems", 0, "metrics", "exact_match", "score"))
                .isEqualTo(1);
        assertThat(ranks.number("systems", 1, "metrics", "exact_match", "score"))
                .isEqualTo(1.0 / 3);
    }

    @Test
    void pairsMoreShuffledRowsThanStayInMemory() {
        List<String> rows = new ArrayList<>(List.of(Shell.randomRows(15_000, 2)));
        String baseline = shell.file("a.jsonl", Shell.randomRows(15_000, 1));
        String inOrder = shell.json(
                        "compare", baseline, shell.file("b.jsonl", rows.toArray(String[]::new)), "-m", "rouge1")
                .out();
        Collections.shuffle(rows, new Random(3));
        Shell.Outcome shuffled =
                shell.json("compare", baseline, shell.file("b.jsonl", rows.toArray(String[]::new)), "-m", "rouge1");
        assertThat(shuffled.number("rows")).isEqualTo(15_000);
        assertThat(shuffled.out()).isEqualTo(inOrder);
    }

    @Test
    void readsAFolderAsItsFilesInOneCorpus() throws IOException {
        String[] rows = Shell.randomRows(40, 1);
        Files.createDirectories(folder.resolve("out/later"));
        String first = shell.file("out/a.jsonl", Arrays.copyOfRange(rows, 0, 15));
        shell.file("out/later/b.jsonl", Arrays.copyOfRange(rows, 15, 40));
        shell.bytes("out/empty.csv", new byte[0]);
        shell.file("out/_SUCCESS", "done");
        shell.file("out/.a.jsonl.crc", "x");
        Object whole =
                shell.json("score", shell.file("all.jsonl", rows), "--ci").at("metrics");
        assertThat(shell.json("score", shell.path("out"), "--ci").at("metrics")).hasToString(whole.toString());
        assertThat(shell.json("score", first, shell.path("out/later"), "--ci").at("metrics"))
                .hasToString(whole.toString());

        shell.run("score", shell.path("out"), "--rows", shell.path("out/rows.csv"))
                .assertRefused("would be read as rows");
        assertThat(shell.run("score", shell.path("out"), "--rows", shell.path("out/_rows.csv"))
                        .status())
                .isZero();
        shell.run("score", "--run", shell.path("out"), "--qrels", gold).assertRefused("in one file");
        shell.file("out/z.csv", "prediction,reference", "a,b", "c");
        shell.run("score", shell.path("out")).assertRefused("z.csv, line 3");
    }

    @Test
    void writesOverNoInputThatAFolderLinksTo() throws IOException {
        Files.createDirectories(folder.resolve("links/deep"));
        Files.createDirectory(folder.resolve("store"));
        String row = "{\"prediction\": \"oak\", \"reference\": \"elm\"}";
        Path linked = Path.of(shell.file("linked.jsonl", row));
        Path stored = Path.of(shell.file("store/stored.jsonl", row));
        Files.createSymbolicLink(folder.resolve("links/deep/file.jsonl"), linked);
        Files.createSymbolicLink(folder.resolve("links/folder"), stored.getParent());

        for (Path output : List.of(linked, stored, stored.resolveSibling("new.jsonl"))) {
            shell.run("score", shell.path("links"), "--rows", output.toString())
                    .assertRefused(output.getFileName().toString());
        }

        assertThat(linked).hasContent(row);
        assertThat(stored).hasContent(row);
    }

    @Test
    void pairsDocumentsByTheirNamesWhereTheyShareSomeAndElseByOrder() throws IOException {
        for (String name : List.of("made", "same", "other")) {
            Files.createDirectory(folder.resolve(name));
        }
        shell.file("made/2.txt", "two", "lines");
        shell.file("made/3.txt", "three");
        shell.file("same/1.md", "one");
        shell.file("same/2.md", "two lines");
        shell.file("same/3.md", "three");
        shell.file("other/ref-2.txt", "two lines");
        shell.file("other/ref-3.txt", "three");
        for (String references : List.of("same", "other")) {
            Shell.Outcome report = shell.json(
                    "score",
                    shell.path("made"),
                    "--references",
                    shell.path(references),
                    "--input-format",
                    "document",
                    "--unanswered",
                    "skip",
                    "-m",
                    "rouge1");
            assertThat(report.number("rows")).isEqualTo(2);
            assertThat(report.number("metrics", "rouge1", "score")).isEqualTo(1);
        }
    }

    @Test
    void splitsJoinedAnswersAndWarnsOfDocumentsHeldAgainstAnswers() {
        String rows = shell.file("r.jsonl", "{'prediction':'8','reference':'eight<OR>8','ranking':['d1']}");
        assertThat(shell.json("score", rows, "-m", "exact_match").number("metrics", "exact_match", "score"))
                .isEqualTo(1);
        assertThat(shell.run("score", rows, "-m", "mrr").err()).contains("--column relevant=NAME");
    }

    @Test
    void namesTheFormats() {
        shell.run("score", gold, "--input-format", "xml").assertRefused("tsv-raw");
        assertThat(shell.json(
                                "score",
                                shell.file("r", "prediction\treference", "'a\ta", "b'\tb"),
                                "--input-format",
                                "tsv-raw")
                        .number("rows"))
                .isEqualTo(2);
    }
}
