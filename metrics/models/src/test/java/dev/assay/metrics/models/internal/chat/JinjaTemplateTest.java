package dev.assay.metrics.models.internal.chat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hubspot.jinjava.Jinjava;
import com.hubspot.jinjava.interpret.Context;
import dev.assay.api.BadRowException;
import dev.assay.api.EnvironmentException;
import dev.assay.api.UsageException;
import dev.assay.metrics.models.internal.files.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class JinjaTemplateTest {
    private static final Path RESOURCES = Path.of("src/test/resources");

    static List<String> prompts() throws IOException {
        return Files.readAllLines(RESOURCES.resolve("chat-prompts.jsonl"));
    }

    @ParameterizedTest
    @MethodSource("prompts")
    @SuppressWarnings("unchecked") // make_chats.py writes this shape.
    void rendersAsTransformers(String line) throws IOException {
        Settings expected = Settings.parse(line, EnvironmentException::new);
        List<?> tools = expected.list("tools");

        assertThat(harbour().render((List<Map<String, ?>>) expected.list("messages"), tools, !tools.isEmpty()))
                .isEqualTo(expected.text("text"));
    }

    @Test
    void aTemplatesOwnComplaintIsABadRow() {
        assertThatThrownBy(() -> harbour().render(List.of(Map.of("role", "gull", "content", "")), List.of(), true))
                .isInstanceOf(BadRowException.class)
                .hasMessageContaining("no role gull");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
        {% include 'pom.xml' %}                                                       ; the tag include
        {% import 'pom.xml' as pom %}                                                 ; the tag import
        {{ 'a'.getClass() }}                                                          ; the method getClass
        {{ messages.toString() }}                                                     ; the method toString
        {{ ____int3rpr3t3r____ }}                                                     ; the name
        {{ '{{ 1 }}' | render }}                                                      ; the filter render
        {{ ['{{ 1 }}'] | map('render') | list }}                                      ; the filter render
        {{ today() }}                                                                 ; the method today
        {{ messages | nothing }}                                                      ; the filter nothing
        {{ messages is nothing }}                                                     ; the test nothing
        {% if messages %}                                                             ; cannot run
        {{ messages                                                                   ; never closed
        {% macro again() %}{{ again() }}{% endmacro %}{{ again() }}                   ; cannot run
        {% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}  ; turns of loops
        """)
    void refusesWhatItCannotRun(String template, String words) {
        assertThatThrownBy(() -> render(template))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(words);
    }

    @Test
    void aValueHasNoJavaProperties() {
        assertThat(render("{{ messages.class }}{{ 'a'.bytes }}{{ messages[0]['class'] }}"))
                .isEmpty();
    }

    @Test
    void nativeImagesKnowEveryClassThatJinjavaCreatesByReflection() throws IOException {
        Context known = new Jinjava().getGlobalContext();
        String metadata = Files.readString(Path.of(
                "src/main/resources/META-INF/native-image/dev.assay/assay-models-jinjava/reachability-metadata.json"));

        assertThat(Stream.of(known.getAllFilters(), known.getAllExpTests(), known.getAllTags())
                        .flatMap(all -> all.stream().map(each -> each.getClass().getName()))
                        .filter(name -> !name.endsWith(".EndTag")))
                .isNotEmpty()
                .allMatch(name -> metadata.contains('"' + name + '"'));
    }

    private static String render(String template) {
        return new JinjaTemplate("m", template, Map.of()).render(List.of(Map.of("role", "user")), List.of(), true);
    }

    private static JinjaTemplate harbour() throws IOException {
        return new JinjaTemplate(
                "m",
                Files.readString(RESOURCES.resolve("tiny/mistral/chat_template.jinja")),
                Map.of("bos_token", "<|im_start|>", "eos_token", "<|im_end|>"));
    }
}
