package dev.assay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.internal.results.Range;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DifferencesTest {
    @ParameterizedTest
    @CsvSource({
        " 0.1, 2, 0.03, 0.06, no clear difference †",
        " 0.1, 2, 0.06, 0.06, no clear difference ‡",
        "-0.1, 2, 0.04, 0.04, better §",
        "-0.1, 2, 0.06, 0.06, no clear difference",
        " 0.0, 2, 0.06, 0.06, no clear difference",
        " 0.1, 2, 0.03, 0.03, better",
        " 0.1, 2, NaN,  NaN,  not testable"
    })
    void aVerdictIsMarkedWhereItsIntervalDisagrees(double low, double high, double p, double adjusted, String verdict) {
        Difference difference = new Difference(30, 31, new Range(low, high), p, adjusted, true);

        assertThat(Differences.verdict(difference).text()).isEqualTo(verdict);
    }

    @Test
    void aClearDifferenceNeverReadsAsZero() {
        Difference slight = new Difference(30, 29.997, new Range(-0.004, -0.002), 0.01, 0.01, true);

        assertThat(Differences.delta(slight, 2).text()).isEqualTo("-0.003");
        assertThat(Differences.delta(slight, 2).remark()).isEqualTo("[-0.004, -0.002]");
    }
}
