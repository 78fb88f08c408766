package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Assay;
import dev.assay.Report;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The text metrics' warnings of a number that is right but misleads, each beside text that must draw none. */
class TextCautionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        bleu               | the ferry is late again .      | The ferry is late again.       | bleu-tokenised-output
        bleu:tokenize=intl | it does n't leave at 9 .       | it does n't leave at 8 .       | bleu-tokenised-output
        bleu:tokenize=none | the ferry is late again .      | The ferry is late again.       |
        bleu               | The ferry is late again .      | The ferry is late today .      |
        bleu               | The ferry is late . . .        | The ferry is late.             |
        bleu               | The new speaker has 6 OHM .    | The speaker has 6 ohms.        |
        bleu               | 배는 아홉 시에 부두를 떠난다            | 배는 아홉 시에 부두에서 떠납니다.            | bleu-korean
        bleu:tokenize=char | 배는 아홉 시에 부두를 떠난다            | 배는 아홉 시에 부두에서 떠납니다.            |
        bleu               | The ferry to 부산 is late       | The ferry to 부산 is very late   |
        bleu               | the fer@@ ry is late           | the ferry is late              | subword-marks
        chrf               | \u2581the \u2581fer ry         | the ferry                      | subword-marks
        rouge1             | the fer@@ ry                   | the ferry                      | subword-marks
        ter                | the fer@@ ry                   | the ferry                      | subword-marks
        wer                | the fer@@ ry                   | the ferry                      | subword-marks
        chrf               | the fer@@ ry                   | a fer@@ ry                     |
        chrf               | @@ -1,3 +1,4 @@ by ann@pier    | a patch                        |
        wer                | `thanks\tfor calling`          | thanks for calling             | wer-joined-words
        wer                | thanks for calling             | thanks\u00A0for calling        | wer-joined-words
        wer                | `thanks \tfor calling\t`       | thanks for calling             |
        wer                | up 10 %, z. B.                 | up 10\u00A0%, z.\u00A0B.       |
        cer                | `thanks\tfor calling`          | thanks for calling             |
        exact_match        | The                            | A                              | answer-normalised-away
        token_f1           | B                              | (a)                            | answer-normalised-away
        exact_match        | +                              | -                              | answer-normalised-away
        exact_match        | ...                            | ...                            |
        exact_match        | A                              | B                              |
        exact_match:normalize=none | The                    | A                              |
        exact_match        | 2.5                            | 25                             | match-different-numbers
        exact_match        | It is -$8                      | it is $8                       | match-different-numbers
        exact_match        | .5                             | 5                              | match-different-numbers
        exact_match        | 3/4                            | 34                             | match-different-numbers
        exact_match        | 1,5                            | 15                             | match-different-numbers
        exact_match        | $1,000.                        | 1000                           |
        exact_match        | 92,5 on 12.12.19               | 92.5 on 12/12/19               |
        exact_match        | 1/5                            | 1.5                            | match-different-numbers
        exact_match        | COVID-19                       | covid19                        |
        exact_match        | 2.5                            | 26                             |
        exact_match        | 2.5.                           | 25;2.5                         |
        meteor             | the fer@@ ry                   | the ferry                      | subword-marks
        meteor             | 船が出る                           | 船が出ます                          | meteor-unspaced-script
        numeric_match      | It is 18.                      | 18                             | numeric-prediction-is-text
        numeric_match      | 18                             | 3 x 6 = 18                     | numeric-reference-is-text
        numeric_match      | I cannot say                   | 18                             |
        numeric_match      | 17                             | eighteen;18                    |
        """)
    void warnsOnlyWhereTheScoreMisleads(String spec, String prediction, String references, String code) {
        Report report = Assay.metrics(spec)
                .score(List.of(Map.of("prediction", prediction, "references", List.of(references.split(";", -1)))));
        assertThat(report.warnings())
                .extracting(Report.Warning::code)
                .isEqualTo(code == null ? List.of() : List.of(code));
    }
}
