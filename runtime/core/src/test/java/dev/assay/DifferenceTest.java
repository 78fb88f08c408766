package dev.assay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.internal.results.Range;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DifferenceTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            1,        2,        0.01, true,  better
            1,        2,        0.01, false, worse
            1,        2,        0.05, false, no clear difference
            1,        Infinity, NaN,  false, worse
            Infinity, 1,        NaN,  false, not testable
            Infinity, Infinity, NaN,  false, not testable
            1,        NaN,      NaN,  true,  worse
            NaN,      1,        NaN,  true,  not testable
            NaN,      NaN,      NaN,  true,  not testable
            """)
    void givesAVerdict(double baseline, double score, double p, boolean higherIsBetter, String verdict) {
        Difference difference = new Difference(baseline, score, Range.NONE, p, p, higherIsBetter);

        assertThat(difference.finding().word).isEqualTo(verdict);
        assertThat(difference.isWorse()).isEqualTo(verdict.equals("worse"));
    }
}
