package dev.assay.metrics.numeric;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.api.Numeral;
import dev.assay.testkit.MetricContract;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumericMatchTest extends MetricContract {
    NumericMatchTest() {
        super(new NumericMatch());
    }

    @Override
    protected List<Map<String, String>> options() {
        return List.of(Map.of(), Map.of("rel_tol", "1e-6", "abs_tol", "0.5"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        1,234.50          | 1234.5           | 0    | 0    | 1
        ' -$1,000,000. '  | $-1e6            | 0    | 0    | 1
        \u22125           | -5.0             | 0    | 0    | 1
        +18 €             | 018              | 0    | 0    | 1
        -0                | 0e999999999      | 0    | 0    | 1
        3 / 4             | .75              | 0    | 0    | 1
        2/6               | 1/3              | 0    | 0    | 1
        2.E-03            | 0.002            | 0    | 0    | 1
        7                 | many;6;7         | 0    | 0    | 1
        3 1/2             | 3.5              | 0    | 0    | 1
        -2½               | -2\\frac12        | 0    | 0    | 1
        12 000            | 12\\,000          | 0    | 0    | 1
        50,\\!625          | 50{,}625         | 0    | 0    | 1
        12,34,567         | 1234567          | 0    | 0    | 1
        2.5 Million       | $2.5m            | 0    | 0    | 1
        3\\text{ million}  | 3e6              | 0    | 0    | 1
        $\\dfrac{1}{-2}$   | -0.5             | 0    | 0    | 1
        \\boxed{\\$46}      | **46**.          | 0    | 0    | 1
        4.5 \\times 10^{3} | 4500             | 0    | 0    | 1
        10⁻³              | 0.001            | 0    | 0    | 1
        30^\\circ          | 30               | 0    | 0    | 1
        25\\%              | 25               | 0    | 0    | 1
        25 percent        | 1/4              | 0    | 0    | 1
        25%               | 0.25%            | 0    | 0    | 0
        25%               | 2500             | 0    | 0    | 0
        $5                | €5               | 0    | 0    | 0
        \\frac34           | 34               | 0    | 0    | 0
        -5                | 5                | 0    | 0    | 0
        1.5               | 15               | 0    | 0    | 0
        1/3               | 0.3333333333     | 0    | 0    | 0
        9007199254740993  | 9007199254740992 | 0    | 0    | 0
        1/3               | 0.3333333333     | 1e-9 | 0    | 1
        99                | 100              | 0.01 | 0    | 1
        100               | 99               | 0.01 | 0    | 1
        98.999            | 100              | 0.01 | 0    | 0
        1.1               | 1                | 0    | 0.1  | 1
        1.1000000000000000000001 | 1         | 0    | 0.1  | 0
        1e999999999       | 10e999999998     | 0    | 0    | 1
        1e999999999       | 1                | 0.5  | 5    | 0
        1e999999999       | 1e-999999999     | 1    | 0    | 1
        1e999999999       | -1e-999999999    | 1    | 0    | 0
        1e-999999999      | 0.1              | 0    | 0.1  | 1
        -1e-999999999     | 0.1              | 0    | 0.1  | 0
        0e-999999999      | 1/3              | 0    | 0.5  | 1
        """)
    void comparesExactly(String prediction, String references, String relative, String absolute, double score) {
        assertThat(scoreOf(
                        row(prediction, List.of(references.split(";", -1))),
                        Map.of("rel_tol", relative, "abs_tol", absolute)))
                .isEqualTo(score);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                ".",
                "many",
                "1,23",
                "1,2345",
                "0,500",
                "1 2",
                "1/0",
                "2^3",
                "5 cm",
                "2\\sqrt{3}",
                "3 4/2",
                "\\frac{1}{0}",
                "\\frac{1}{2",
                "1,000 250",
                "5m",
                "--5",
                "1.2.3",
                "NaN",
                "0x10",
                "1e",
                "It is 5",
                "1e1234567890"
            })
    void otherTextIsWrongEvenAgainstItself(String text) {
        assertThat(scoreOf(row(text, List.of(text)), Map.of())).isZero();
    }

    @Test
    void readsTenThousandCharactersAndNoMore() {
        String longest = "100" + ",000".repeat(2499) + ".";
        assertThat(scoreOf(row(longest, List.of("1e7499")), Map.of())).isOne();
        assertThat(Numeral.parse(longest + "0")).isEmpty();
    }

    @Test
    void equalsItsNaiveTwinInWholeNumbers() {
        Random random = new Random(8);
        for (int trial = 0; trial < 3000; trial++) {
            int[] n = random.ints(2, -12, 13).toArray();
            int[] d = random.ints(2, 1, 9).toArray();
            int[] percent = random.ints(2, 0, 5).map(step -> 25 * step).toArray();
            int a = n[0] * d[1];
            int b = n[1] * d[0];
            boolean close = 100 * Math.abs(a - b)
                    <= Math.max(percent[0] * Math.max(Math.abs(a), Math.abs(b)), percent[1] * d[0] * d[1]);
            assertThat(scoreOf(
                            row(n[0] + "/" + d[0], List.of(n[1] + "/" + d[1])),
                            Map.of("rel_tol", percent[0] + "e-2", "abs_tol", percent[1] + "e-2")))
                    .isEqualTo(close ? 1 : 0);
        }
    }

    @Test
    void oddTextIsANumberThatEqualsItselfOrIsNone() {
        String[] parts = {"0", "1", "7", "000", "999999999", ",", ".", "e", "-", "+", "/", "$", " ", "\u2212", "٣"};
        Random random = new Random(2);
        int numbers = 0;
        for (int trial = 0; trial < 20_000; trial++) {
            StringBuilder text = new StringBuilder();
            random.ints(1 + random.nextInt(6), 0, parts.length).forEach(i -> text.append(parts[i]));
            if (Numeral.parse(text.toString()).isPresent()) {
                numbers++;
                assertThat(scoreOf(
                                row(text.toString(), List.of("3e-999999999", "1/7", text.toString())),
                                Map.of("abs_tol", "0.1")))
                        .isOne();
            }
        }
        assertThat(numbers).isGreaterThan(1000);
    }
}
