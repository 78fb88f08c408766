package dev.assay.metrics.perplexity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.assay.Assay;
import dev.assay.InputException;
import dev.assay.Report;
import dev.assay.api.UsageException;
import dev.assay.metrics.support.Working;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PerplexityTest {
    /** In each reply the scored tokens have log-probabilities -0.5 and -1.5, so the perplexity is e. */
    private static final String CONTENT = "[{'token':'Snow','logprob':-0.5,'top_logprobs':[{'token':'Rain',"
            + "'logprob':-7}]},{'token':' fell','logprob':-1.5}]";

    private static final String CHAT = "{'choices':[{'logprobs':{'content':" + CONTENT + "}}]}";
    private static final String PROMPT = "[null,{'7':{'logprob':-0.5,'rank':1}},{'9':{'logprob':-1.5,'rank':2}}]";

    @TempDir
    Path folder;

    @Test
    void weighsRowsByTheirTokens() throws IOException {
        Report.Result result = score("{'probs':[0.5,0.5]}", "{'probs':[0.125,0.125,0.125,0.125,0.125,0.125]}")
                .metrics()
                .get("perplexity");

        assertThat(result.score()).isCloseTo(Math.pow(2, 20.0 / 8), within(1e-12));
        assertThat(result.values().get("mean_of_rows")).isCloseTo(5, within(1e-12));
        assertThat(result.values()).containsEntry("tokens", 8.0).hasSize(2);
        assertThat(result.signature()).isEqualTo("perplexity:rev=1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'logprobs':[null,-0.5,-1.5]}",
                "{'logprobs':" + CONTENT + "}",
                "{'logprobs':{'content':" + CONTENT + ",'refusal':null}}",
                "{'logprobs':{'tokens':['a','b','c'],'token_logprobs':[null,-0.5,-1.5]}}",
                "{'logprobs':" + PROMPT + "}",
                "{'logprobs':" + CHAT + "}",
                CHAT,
                "{'choices':[{'text':'ab','logprobs':{'token_logprobs':[-0.5,-1.5]}}]}",
                "{'custom_id':'1','error':null,'response':{'status_code':200,'body':" + CHAT + "}}",
                "{'output':[{'type':'reasoning'},{'type':'message','content':[{'type':'output_text','logprobs':"
                        + CONTENT + "}]}]}",
                "{'custom_id':'1','error':null,'response':{'status_code':200,'body':{'error':null,'output':[{'type':"
                        + "'message','content':[{'type':'output_text','logprobs':" + CONTENT + "}]}]}}}",
                "{'choices':[{'logprobs':null,'prompt_logprobs':" + PROMPT + "}]}",
                "{'choices':[{'logprobs':null}],'prompt_logprobs':" + PROMPT + "}",
                "{'prompt_token_ids':[1,7,9],'prompt_logprobs':[null,{'7':{'logprob':-0.5}},"
                        + "{'3':{'logprob':-0.1},'9':{'logprob':-1.5}}]}"
            })
    void readsRepliesUnedited(String row) throws IOException {
        Report report = score(row);

        assertThat(report.score("perplexity")).isCloseTo(Math.E, within(1e-12));
        assertThat(report.metrics().get("perplexity").values()).containsEntry("tokens", 2.0);
        assertThat(report.warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{'probs':[0.5,1.5]}|\"probs[1]\" is 1.5",
                "{'probs':[-0.5]}|go in \"logprobs\"",
                "{'logprobs':[-1,0.25]}|\"logprobs[1]\" is 0.25",
                "{'logprobs':[-1,null]}|only the first may be null",
                "{'logprobs':['-1']}|not a number",
                "{'logprobs':-1}|must be an array",
                "{'prediction':'text'}|column(\"logprobs\", \"NAME\")",
                "{'choices':[{'logprobs':null}]}|Ask the API for logprobs",
                "{'response':null,'error':{'code':'timeout'}}|this request failed",
                "{'response':{'status_code':429,'body':{}}}|\"response.status_code\" is 429",
                "{'prompt_logprobs':[null,{'3':{'logprob':-1},'9':{'logprob':-2}}]}|prompt_logprobs=0"
            })
    void namesTheFieldAndTheRemedy(String row, String words) {
        assertThatThrownBy(() -> score("{'logprobs':[-1]}", row))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("line 2", words);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{'logprobs':[]}|no-tokens|1",
                "{'choices':[{'logprobs':{'content':null}}]}|no-tokens|1",
                "{'choices':[{'logprobs':[-1]},{'logprobs':[-2,-2]}]}|several-choices|2"
            })
    void warns(String row, String code, double tokens) throws IOException {
        Report report = score("{'logprobs':[0.0]}", row);

        assertThat(report.warnings()).extracting(Report.Warning::code).contains(code);
        assertThat(report.metrics().get("perplexity").values()).containsEntry("tokens", tokens);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-9999.0", "-3.4028234663852886e+38", "-1,-3.4e38"})
    void refusesAStandInForALogProbability(String logProbs) {
        assertThatThrownBy(() -> score("{'logprobs':[" + logProbs + "]}")).hasMessageContaining("stand-in");
    }

    @Test
    void aProbabilityOfZeroGivesNoFiniteScore() throws IOException {
        Report report = score("{'probs':[0.5,0]}");

        assertThat(Double.isFinite(report.score("perplexity"))).isFalse();
        assertThat(report.warnings()).isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource({"perplexity:model=gpt2, this build runs no models", "perplexity:stride=4, only with a model"})
    void refusesModelOptionsWithoutAModel(String spec, String words) {
        assertThatThrownBy(() -> Assay.metrics(spec).score(List.of(Map.of("probs", List.of(1)))))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(words);
    }

    @Test
    void explainsEachTokensSurprise() {
        Map<String, ?> logprobs =
                Map.of("tokens", List.of("Snow", " fell"), "token_logprobs", List.of(Math.log(0.5), Math.log(0.125)));

        Working working = Working.of("perplexity", Map.of("logprobs", logprobs));

        assertThat(working.tokens).containsExactly("Snow", " fell");
        assertThat(working.values).containsExactly(new double[] {1, 3}, within(1e-12));
        assertThat(working.notes)
                .singleElement(InstanceOfAssertFactories.STRING)
                .endsWith("= 4.0000");
    }

    private Report score(String... rows) throws IOException {
        Path file = Files.writeString(
                folder.resolve("rows.jsonl"), String.join("\n", rows).replace('\'', '"'));
        return Assay.metrics("perplexity").score(file);
    }
}
