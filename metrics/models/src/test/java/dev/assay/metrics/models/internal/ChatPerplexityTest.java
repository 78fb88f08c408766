package dev.assay.metrics.models.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.assay.Assay;
import dev.assay.Report;
import dev.assay.api.UsageException;
import dev.assay.internal.json.Json;
import dev.assay.metrics.support.Golden;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChatPerplexityTest {
    private static final Path RESOURCES = Path.of("src/test/resources");
    private static final String QUESTION = "{'role': 'user', 'content': 'Tide?'}";
    private static final String ANSWER = "{'role': 'assistant', 'content': 'It is high.'}";
    private static final String CHAT = "{'prediction': 'It is high.', 'messages': [" + QUESTION + ", " + ANSWER + "]}";

    @TempDir
    Path folder;

    @BeforeEach
    void saveAModelWithATemplate() throws IOException {
        Variant.of("llama2").saveIn(folder);
        Files.copy(RESOURCES.resolve("tiny/mistral/chat_template.jinja"), folder.resolve("chat_template.jinja"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"perplexity", "bits_per_byte"})
    void equalsTransformersOnSmolLm2(String metric) throws IOException {
        List<Map<String, Object>> rows = Files.readAllLines(RESOURCES.resolve("chat-scores.jsonl")).stream()
                .map(line -> Json.readObject(line.getBytes(UTF_8), "a row"))
                .toList();

        List<Report.Result> results = Golden.scoreEach(metric + ":model=HuggingFaceTB/SmolLM2-135M-Instruct", rows);

        assertThat(results).hasSize(3);
        for (int i = 0; i < rows.size(); i++) {
            assertThat(results.get(i).score())
                    .isCloseTo(((Number) rows.get(i).get(metric)).doubleValue(), withinPercentage(0.01));
        }
    }

    @Test
    void scoresTheAnswerAfterTheTemplatesPromptAndAddsNoBos() {
        String laidOut =
                "{'prompt': '<s>\\nOn {% day %} 26 Jul 2024 \u00B7 True 0\\nUSER: Tide?</s>\\nASSISTANT:', 'prediction': ' It is high.'}";

        assertThat(score("", CHAT).score())
                .isEqualTo(score(",bos=false", laidOut).score());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'messages': [" + QUESTION + ", " + ANSWER + "]}",
                "{'messages': [" + QUESTION + ", " + ANSWER + ", {'role': 'user', 'content': 'Thanks'}]}",
                "{'messages': [" + QUESTION + "], 'prediction': 'It is high. ', 'system': 'Model B'}",
                "{'messages': [" + QUESTION
                        + ", {'role': 'assistant', 'content': 'Low.'}], 'prediction': 'It is high.'}",
                "{'prompt': [" + QUESTION + "], 'completion': [" + ANSWER + "]}",
                "{'prediction': [{'role': 'user', 'name': null, 'content': [{'type': 'text', 'text': 'Tide?'}]}, "
                        + ANSWER + "]}"
            })
    void eachShapeOfAChatScoresTheSame(String row) {
        assertThat(score("", row).score()).isEqualTo(score("", CHAT).score());
    }

    @Test
    void anthropicsFormScoresAsOpenAis() {
        String anthropic = """
                {'system': 'Be brief.', 'tools': [{'name': 'tide', 'description': 'Height', 'input_schema': {}}],
                 'prediction': 'It is high.', 'messages': [%s,
                 {'role': 'assistant', 'content': [{'type': 'tool_use', 'id': '1', 'name': 'tide', 'input': {'n': 2}}]},
                 {'role': 'user', 'content': [{'type': 'tool_result', 'tool_use_id': '1', 'content': '3 m'}]}]}""";
        String openAi = """
                {'tools': [{'type': 'function', 'function': {'name': 'tide', 'description': 'Height', 'parameters': {}}}],
                 'prediction': 'It is high.', 'messages': [{'role': 'system', 'content': 'Be brief.'}, %s,
                 {'role': 'assistant', 'content': null, 'tool_calls': [{'function': {'name': 'tide', 'arguments': {'n': 2}}}]},
                 {'role': 'tool', 'tool_call_id': '1', 'content': '3 m'}]}""";

        assertThat(score("", anthropic.formatted(QUESTION)).score())
                .isEqualTo(score("", openAi.formatted(QUESTION)).score())
                .isNotEqualTo(score("", CHAT).score());
    }

    @Test
    void refusesAnImage() {
        assertThatThrownBy(() -> score("", CHAT.replace("'Tide?'", "[{'type': 'image_url'}]")))
                .hasMessageContaining("image_url");
    }

    @Test
    void theDigestCoversTheTemplateAndAModelWithoutOneIsRefused() throws IOException {
        String withTemplate = score("", CHAT).signature();
        String plain = score(",chat=false", CHAT).signature();
        Files.delete(folder.resolve("chat_template.jinja"));

        assertThatThrownBy(() -> Assay.metrics(withTemplate).score(List.of(row(CHAT))))
                .hasMessageContaining("another model");
        assertThat(score(",chat=false", CHAT).signature()).isEqualTo(plain).doesNotContain("chat=");
        assertThatThrownBy(() -> score("", CHAT))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("no chat template", "chat=false");
    }

    private Report.Result score(String options, String row) {
        return Assay.metrics("perplexity:model=" + folder + options)
                .score(List.of(row(row)))
                .metrics()
                .get("perplexity");
    }

    private static Map<String, Object> row(String json) {
        return Json.readObject(json.replace('\'', '"').getBytes(UTF_8), "a row");
    }
}
