package dev.assay.internal.render;

import static dev.assay.internal.render.Results.metrics;
import static dev.assay.internal.render.Results.render;
import static dev.assay.internal.render.Results.system;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Format;
import dev.assay.Input;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PaperTablesTest {
    @ParameterizedTest
    @EnumSource(names = {"TABLE", "MARKDOWN", "LATEX"})
    void fifteenSystemsAreOneTable(Format format) {
        String out =
                rank(format, IntStream.range(0, 15).mapToObj(i -> "sys" + i).toArray(String[]::new));

        assertThat(out.lines().filter(line -> line.matches(".*sys\\d.*"))).hasSize(15);
        assertThat(out.lines().filter(line -> line.contains("rank"))).hasSize(1);
    }

    @Test
    void theBestIsBoldAndARuleEndsEachCluster() {
        assertThat(rank(Format.MARKDOWN, "a", "b", "c"))
                .containsPattern("\\| 1 \\| 1 \\| a \\| \\*\\*0.0000\\*\\* \\[.*\\| \\*\\*1.0000\\*\\* \\[")
                .contains("| 2 | 2 | b | 0.0500 [0.0500, 0.0500] | 0.9500 [0.9500, 0.9500] |");
        assertThat(rank(Format.LATEX, "a", "b", "c"))
                .containsSubsequence(
                        "\\begin{tabular}{rrlrr}\n\\toprule\nrank & cluster & system & wrong $\\downarrow$ & right \\\\\n",
                        "\\midrule\n1 & 1 & a & \\textbf{0.0000}",
                        "\\textbf{1.0000}",
                        "\\midrule\n2 & 2 & b & 0.0500\\,$^{+0.0000}_{-0.0000}$ & 0.9500",
                        "\\midrule\n3 & 3 & c & 0.1000",
                        "\\bottomrule",
                        "\\caption{Results on 30 rows.",
                        "\n% wrong:");
    }

    @Test
    void namesStayTextInLatex() {
        List<Input> systems = List.of(system("[a_b]&50%", "1 of 2"), system("\\input{x}~$#^--\n*", "2 of 2"));

        assertThat(List.of(
                        render(Format.LATEX, metrics("right"), each -> each.rank(systems)),
                        render(Format.LATEX, metrics("right"), each -> each.compare(systems))))
                .allSatisfy(
                        text -> assertThat(text)
                                .contains(
                                        " & {[}a\\_b]\\&50\\% & ",
                                        " & \\textbackslash{}input\\{x\\}\\textasciitilde{}\\$\\#\\textasciicircum{}-{}-\\textbackslash{}n{*} & "));
    }

    /** Four rows that all improve allow sixteen swaps, so p is 0.125 however far the interval is from 0. */
    @ParameterizedTest
    @EnumSource(names = {"TABLE", "MARKDOWN", "LATEX", "HTML"})
    void anIntervalThatLeavesOutZeroBesideNoClearDifferenceIsExplained(Format format) {
        Input old = system("old", 4, i -> i < 3 ? "1 of 4" : "2 of 4");

        assertThat(render(
                        format, metrics("right"), each -> each.compare(List.of(old, system("new", 4, i -> "3 of 4")))))
                .contains("no clear difference", "The interval leaves out 0");
        assertThat(render(format, metrics("right"), each -> each.compare(List.of(old, old.named("same")))))
                .contains("no clear difference")
                .doesNotContain("The interval");
    }

    /** Each system gets one more of twenty wrong than the one before it. */
    private static String rank(Format format, String... names) {
        List<Input> systems = IntStream.range(0, names.length)
                .mapToObj(i -> system(names[i], (20 - i) + " of 20"))
                .toList();
        return render(format, metrics("wrong,right"), each -> each.rank(systems));
    }
}
