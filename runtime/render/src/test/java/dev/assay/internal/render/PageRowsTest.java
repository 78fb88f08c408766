package dev.assay.internal.render;

import static dev.assay.internal.render.Results.metrics;
import static dev.assay.internal.render.Results.render;
import static dev.assay.internal.render.Results.system;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Evaluator;
import dev.assay.Format;
import dev.assay.Input;
import dev.assay.Outcome;
import dev.assay.Partial;
import dev.assay.internal.sums.SplitMix;
import dev.assay.internal.tally.PageRows;
import dev.assay.wire.Wire;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Which rows a page embeds. The server's RowsIT tries the script that shows them. */
class PageRowsTest {
    private static final Pattern ROW = Pattern.compile("\n\\[(\\d+),\\{");

    @Test
    void holdsEveryRowUpToTheLimit() {
        String page = page(each -> each.score(system("all", 20_000, i -> "1 of 2")));

        assertThat(numbers(page))
                .isEqualTo(IntStream.rangeClosed(1, 20_000).boxed().toList());
        assertThat(page).contains("This page holds every row");
    }

    @Test
    void pastItKeepsTheWorstAndAnEvenSampleHoweverTheRowsAreSplit() {
        IntFunction<String> prediction = i -> i % 100 == 99 ? "0 of 2" : "2 of 2";
        String page = page(each -> each.score(system("many", 30_000, prediction)));

        List<Integer> numbers = numbers(page);
        assertThat(numbers).hasSize(20_000);
        assertThat(numbers.stream().filter(row -> row % 100 == 0)).hasSize(300);
        // Half of the sample, give or take seven standard deviations.
        assertThat(numbers.stream().filter(row -> row > 15_000).count()).isBetween(9_700L, 10_300L);
        assertThat(page).contains("holds 20,000 of the 30,000 rows: the worst on each metric, and a seeded sample");
        assertThat(page.equals(page(each -> each.report(
                        stored(each, 25_000, 30_000, prediction).plus(stored(each, 0, 25_000, prediction))))))
                .isTrue();
    }

    @Test
    void aComparisonKeepsItsRegressions() {
        String page = page(each -> each.compare(List.of(
                system("old", 21_000, i -> i % 100 == 99 ? "4 of 4" : "0 of 4"),
                system("new", 21_000, i -> i % 100 == 99 ? "3 of 4" : "0 of 4"))));

        assertThat(numbers(page).stream().filter(row -> row % 100 == 0)).hasSize(210);
    }

    @Test
    void staysWithin25MegabytesAndSaysWhereATextIsCut() {
        // Each of these characters takes six bytes on the page.
        String page =
                page(each -> each.score(system("long", 120, i -> "1 of 2 " + "<".repeat(i == 0 ? 60_000 : 40_000))));

        assertThat(page.getBytes(UTF_8).length).isBetween(20_000_000, 25_000_000);
        assertThat(page.contains(" of the 120 rows: the worst")).isTrue();
        assertThat(page(each -> each.score(system("longer", 1, i -> "1 of 2 " + "a".repeat(60_000)))))
                .contains("a… [cut from 60,007 characters]");
    }

    @Test
    void aPartOfALargeCorpusStoresOnlyItsShareOfTheSample() {
        PageRows rows = new PageRows();
        rows.expect(1);
        rows.expectCorpusOf(4_000_000);

        // One row in 200 will be on the page, and the part keeps twice that.
        assertThat(IntStream.rangeClosed(1, 100_000)
                        .filter(row -> rows.wanted(row, new double[] {SplitMix.draw(row)}))
                        .count())
                .isBetween(850L, 1_150L);
    }

    @Test
    void saysSoIfAPartBringsNoRows() {
        String page = page(each -> {
            Map<String, Object> earlier =
                    Wire.read(stored(each, 0, 3, i -> "1 of 2").toBytes(), "a part");
            earlier.remove("page_rows");
            return each.report(
                    Partial.fromBytes(Wire.write(earlier)).plus(each.tally(system("many", 2, i -> "1 of 2"))));
        });

        assertThat(numbers(page)).containsExactly(4, 5);
        assertThat(page).contains("holds 2 of the 5 rows. An earlier release scored 3 rows, and kept none.");
    }

    @Test
    void showsTheQuestionWithoutChangingTheReport() {
        Input rows =
                Input.rows(List.of(Map.of("question", "How <many>?", "prediction", "1 of 2", "private", "unread")));

        String page = page(each -> {
            Outcome report = each.score(rows);
            assertThat(report.columns()).isEmpty();
            return report;
        });

        assertThat(page).contains("\"prompt\":\"How \\u003cmany>?\"").doesNotContain("unread");
    }

    @Test
    void aPaidMetricIsNotAskedAgain() {
        assertThat(render(Format.HTML, metrics("right,paid"), each -> each.score(system("half", "1 of 2"))))
                .contains("The working of right")
                .doesNotContain("The working of paid");
    }

    private static Partial stored(Evaluator evaluator, int from, int to, IntFunction<String> prediction) {
        Input part = system("many", to - from, i -> prediction.apply(from + i));
        return Partial.fromBytes(evaluator.tally(part, from + 1, 1, null).toBytes());
    }

    private static String page(Function<Evaluator, Outcome> run) {
        return render(Format.HTML, metrics("right"), run);
    }

    private static List<Integer> numbers(String page) {
        return ROW.matcher(page)
                .results()
                .map(row -> Integer.valueOf(row.group(1)))
                .toList();
    }
}
