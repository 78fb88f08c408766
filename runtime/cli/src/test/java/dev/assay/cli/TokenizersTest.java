package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.assay.Assay;
import dev.assay.Report;
import dev.assay.api.UsageException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** BLEU and ROUGE with a tokeniser that is found by name. Scores are sacreBLEU's, and rouge-score's on the same pieces. */
class TokenizersTest {
    private static final String MODEL = "spm_model=../../metrics/spm/src/test/resources/unigram.model";
    private static final List<Map<String, String>> ROWS = List.of(Map.of(
            "prediction", "Two boats waited, outside.\nThe Fog closed the port!",
            "reference", "Fog closed the port.\nThe boats waited outside."));

    @ParameterizedTest
    @CsvSource({
        "bleu, 72.8515663970681",
        "rouge2, 0.8727272727272727",
        "rougeL, 0.5263157894736842",
        "rougeLsum, 0.9473684210526316"
    })
    void scoresThePieces(String metric, double score) {
        assertThat(result(metric + ":tokenize=SPM," + MODEL).score()).isCloseTo(score, within(1e-10));
    }

    @Test
    void theSignaturePinsTheModelAndCanBeRunAgain() {
        String signature = result("bleu:tokenize=spm," + MODEL).signature();
        assertThat(signature).containsPattern("tokenize=spm,.*tokenizer_data=[0-9a-f]{16},");
        assertThat(result(signature).signature()).isEqualTo(signature);
        assertThatThrownBy(() -> result(signature.replace("unigram.model", "bpe.model")))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("the signature has tokenizer_data=");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        bleu:tokenize=spm                           ; Add spm_model=FILE
        rouge1:spm_model=x.model                    ; no effect with tokenize=unicode
        bleu:tokenize=ko-mecab,spm_model=x.model    ; no effect with tokenize=ko-mecab
        bleu:tokenizer_data=ipadic-1.0.0            ; no effect with tokenize=13a
        rouge1:tokenize=mecab                       ; unicode|ascii|whitespace|char|ja-mecab|ko-mecab|spm
        """)
    void optionsThatDoNotFitAreRefused(String spec, String remedy) {
        assertThatThrownBy(() -> result(spec))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(remedy);
    }

    private static Report.Result result(String spec) {
        return Assay.metrics(spec + ",as=m").score(ROWS).metrics().get("m");
    }
}
