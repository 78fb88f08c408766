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
        wer                | Shut the gate.                 | SHUT THE GATE                  | one-side-in-capitals
        cer                | SHUT THE GATE                  | shut the gate                  | one-side-in-capitals
        cer:lowercase=true | SHUT THE GATE                  | shut the gate                  |
        wer                | SHUT THE GATE                  | SHUT A GATE                    |
        wer                | ok                             | OK                             |
        cer                | 船が出ます                          | 船 が 出 ます                       | one-side-spaced
        cer                | g a t e                        | gate                           | one-side-spaced
        cer:spaces=drop    | 船が出ます                          | 船 が 出 ます                       |
        cer                | 船が9時に出る                        | 船が 9 時に出る                      |
        cer                | yes                            | no it is not                   |
        meteor             | the fer@@ ry                   | the ferry                      | subword-marks
        meteor:tokenize=treebank | 船が出る                     | 船が出ます                          | meteor-unspaced-script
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
