package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PaperTablesTest {
    private Shell shell;

    @BeforeEach
    void open(@TempDir Path folder) {
        shell = new Shell(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"table", "markdown", "latex"})
    void fifteenSystemsAreOneTable(String format) {
        String[] names = IntStream.range(0, 15).mapToObj(i -> "sys" + i).toArray(String[]::new);

        String out = shell.run("rank", rows(names), "--systems-from", "system", "-m", "wer,rouge1", "--format", format)
                .out();

        assertThat(out.lines().filter(line -> line.matches(".*sys\\d.*"))).hasSize(15);
        assertThat(out.lines().filter(line -> line.contains("rank"))).hasSize(1);
    }

    /** The systems have 0, 1 and 2 of 20 words wrong in every row. */
    @Test
    void theBestIsBoldAndARuleEndsEachCluster() {
        String[] rank = {"rank", rows("a", "b", "c"), "--systems-from", "system", "-m", "wer,rouge1", "--format"};

        assertThat(run(rank, "markdown"))
                .containsPattern("\\| 1 \\| 1 \\| a \\| \\*\\*0.0000\\*\\* \\[.*\\| \\*\\*1.0000\\*\\* \\[")
                .contains("| 2 | 2 | b | 0.0500 [0.0500, 0.0500] | 0.9500 [0.9500, 0.9500] |");
        assertThat(run(rank, "latex"))
                .containsSubsequence(
                        "\\begin{tabular}{rrlrr}\n\\toprule\nrank & cluster & system & wer $\\downarrow$ & rouge1 \\\\\n",
                        "\\midrule\n1 & 1 & a & \\textbf{0.0000}",
                        "\\textbf{1.0000}",
                        "\\midrule\n2 & 2 & b & 0.0500\\,$^{+0.0000}_{-0.0000}$ & 0.9500",
                        "\\midrule\n3 & 3 & c & 0.1000",
                        "\\bottomrule",
                        "\\caption{Results on 30 rows.",
                        "\n% wer:");
    }

    @Test
    void namesStayTextInLatex() {
        String rows = rows("[a_b]&50%", "\\\\input{x}~$#^--\\n*");

        for (String verb : List.of("rank", "compare")) {
            assertThat(shell.run(verb, rows, "--systems-from", "system", "-m", "wer", "--format", "latex")
                            .out())
                    .contains(
                            " & {[}a\\_b]\\&50\\% & ",
                            " & \\textbackslash{}input\\{x\\}\\textasciitilde{}\\$\\#\\textasciicircum{}-{}-\\textbackslash{}n{*} & ");
        }
    }

    /** Four rows that all improve allow sixteen swaps, so p is 0.125 however far the interval is from 0. */
    @ParameterizedTest
    @ValueSource(strings = {"table", "markdown", "latex"})
    void anIntervalThatLeavesOutZeroBesideNoClearDifferenceIsExplained(String format) throws IOException {
        String old = shell.file("old.txt", "a x y z", "a x y z", "a x y z", "a b y z");
        String changed = shell.file("new.txt", "a b c z", "a b c z", "a b c z", "a b c z");
        String references = shell.file("ref.txt", "a b c d", "a b c d", "a b c d", "a b c d");

        String out = shell.run(
                        "compare",
                        old,
                        changed,
                        "--references",
                        references,
                        "-m",
                        "rouge1",
                        "--format",
                        format,
                        "--html",
                        shell.path("page.html"))
                .out();

        assertThat(List.of(out, shell.read("page.html")))
                .allSatisfy(text -> assertThat(text).contains("no clear difference", "The interval leaves out 0"));
        assertThat(shell.run("compare", old, old, "--references", references, "--format", format)
                        .out())
                .contains("no clear difference")
                .doesNotContain("The interval");
    }

    private String run(String[] arguments, String last) {
        return shell.run(Stream.concat(Stream.of(arguments), Stream.of(last)).toArray(String[]::new))
                .out();
    }

    /** Each system gets one more word of twenty wrong than the one before it. */
    private String rows(String... systems) {
        List<String> rows = new ArrayList<>();
        for (int system = 0; system < systems.length; system++) {
            for (int id = 0; id < 30; id++) {
                rows.add("{'id': %d, 'system': '%s', 'prediction': '%s', 'reference': '%s'}"
                        .formatted(
                                id, systems[system], "x ".repeat(system) + "w ".repeat(20 - system), "w ".repeat(20)));
            }
        }
        return shell.file("rows.jsonl", rows.toArray(String[]::new));
    }
}
