package dev.assay.metrics.classifier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.assay.Assay;
import dev.assay.Format;
import dev.assay.Report;
import dev.assay.api.UsageException;
import dev.assay.metrics.support.Golden;
import dev.assay.metrics.support.Working;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ClassificationTest {
    static final String TINY = "src/test/resources/tiny/";

    private static final String SPEC = "classifier:model=" + TINY;
    private static final List<Map<String, Object>> RAIN = List.of(Map.of("prediction", "rain"));

    static Stream<Golden> golden() throws IOException {
        return Golden.all().filter(golden -> golden.options().contains("pair="));
    }

    @ParameterizedTest
    @MethodSource("golden")
    void equalsTransformers(Golden golden) {
        golden.compare("classifier", (actual, expected) -> assertThat(actual).isCloseTo(expected, within(1e-5)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "bert|label=LABEL_0,pair=none,output=sigmoid,better=higher",
                "deberta|label=LABEL_0,pair=none,output=logit,better=higher",
                "distilbert,label=Toxic|label=toxic,pair=none,output=sigmoid,better=lower",
                "distilbert,label=toxic,better=higher|output=sigmoid,better=higher",
                "roberta,label=neutral|label=NEUTRAL,pair=none,output=softmax,better=higher"
            })
    void theSignatureHasWhatWasChosenAndGivesTheSameScore(String options, String chosen) {
        Report.Result result =
                Assay.metrics(SPEC + options).score(RAIN).metrics().get("classifier");

        assertThat(result.signature()).contains(chosen);
        assertThat(Assay.metrics(result.signature()).score(RAIN).score("classifier"))
                .isEqualTo(result.score());
    }

    @Test
    void lessOfAnUnwantedLabelIsBetter() {
        assertThat(Assay.metrics(SPEC + "distilbert,label=toxic").score(RAIN).render(Format.TABLE))
                .contains("lower is better");
    }

    @Test
    void givesTheLogitOnRequest() {
        double probability = Assay.metrics(SPEC + "bert").score(RAIN).score("classifier");

        assertThat(Assay.metrics(SPEC + "bert,output=logit").score(RAIN).score("classifier"))
                .isCloseTo(Math.log(probability / (1 - probability)), within(1e-9));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                TINY + "roberta|several labels. Set the option label to one of: CONTRADICTION, NEUTRAL, ENTAILMENT.",
                TINY + "roberta,label=toxic|no label \"toxic\"",
                TINY + "bert,output=softmax|its softmax is always 1",
                "../bertscore/" + TINY + "bert|is a BertForMaskedLM, but this metric needs a sequence classifier",
                "../models/" + TINY + "gpt2|is a causal model"
            })
    void refusesWhatWouldMeanNothing(String options, String words) {
        assertThatThrownBy(() -> Assay.metrics("classifier:model=" + options).score(RAIN))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(words);
    }

    @Test
    void namesTheFieldThatAPairLacks() {
        assertThatThrownBy(() -> Assay.metrics(SPEC + "bert,pair=prompt").score(RAIN))
                .hasMessageContaining("prompt");
    }

    @Test
    void countsTheRowsThatWereCutOrHaveNothingToPair() {
        // The tiny tokenizer makes a token of each letter, and the model reads 158 with a pair's three special ones.
        Report report = Assay.metrics(SPEC + "bert,pair=prompt")
                .score(Stream.of("a ".repeat(154), "a ".repeat(155), " ")
                        .map(prompt -> Map.of("prompt", prompt, "prediction", "a"))
                        .toList());

        assertThat(report.warnings().stream().map(warning -> warning.code() + warning.rows()))
                .contains("classifier-truncated[2]", "undefined-row[3]");
    }

    @Test
    void explainsEveryLabel() {
        String spec = SPEC + "roberta,label=neutral";
        List<List<Object>> table = Working.of(spec, RAIN.get(0)).tables.get(0);

        assertThat(table)
                .contains(List.of("NEUTRAL", Assay.metrics(spec).score(RAIN).score("classifier")));
        assertThat(table.stream().mapToDouble(line -> (Double) line.get(1)).sum())
                .isCloseTo(1, within(1e-12));
    }
}
