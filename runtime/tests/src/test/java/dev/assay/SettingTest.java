package dev.assay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.api.UsageException;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingTest {
    private static final List<String> OF_THE_COMMAND_LINE = List.of("--config", "--format", "--junit", "--plugins");

    @Test
    void theDocsTableHasEverySettingAndNoOther() throws IOException {
        Map<String, String> documented = new HashMap<>();
        String page = Files.readString(Path.of("../../docs/usage.md"));
        for (String line : page.split("\\| flag \\| meaning \\|\\R", 2)[1]
                .split("\\R\\R", 2)[0]
                .lines()
                .toList()) {
            Matcher flag = Pattern.compile("`(-[-a-z]+) ?([^`]*)`").matcher(line.split(" \\| ", 2)[0]);
            while (flag.find()) {
                documented.put(flag.group(1), flag.group(2));
            }
        }

        List<String> flags = new ArrayList<>(OF_THE_COMMAND_LINE);
        for (Setting setting : Setting.values()) {
            flags.add(setting.flags().get(0));
            String value = documented.getOrDefault(setting.flags().get(0), "");
            if (value.contains("|")) {
                assertThat(value.split("\\\\\\|", -1))
                        .containsExactlyInAnyOrderElementsOf(setting.choiceNames())
                        .startsWith(String.valueOf(setting.schema().get("default")));
            } else if (!value.isEmpty()) {
                assertThat(setting.label()).contains(value);
            }
        }
        assertThat(documented.keySet()).containsExactlyInAnyOrderElementsOf(flags);
    }

    @Test
    void everySettingHasTheBuilderMethodThatMessagesName() {
        for (Setting setting : Setting.values()) {
            assertThat(Request.Builder.class.getMethods())
                    .extracting(Method::getName)
                    .contains(setting.method());
        }
    }

    @Test
    void flagsJsonAndJavaGiveTheSameRequest() {
        Request flags = Request.builder()
                .set(Setting.WHERE, Setting.WHERE.parse(List.of("fold=1", "note=a=b", "fold=true")))
                .set(Setting.MATCH, Setting.MATCH.parse(List.of("ORDER")))
                .set(Setting.FAIL_UNDER, Setting.FAIL_UNDER.parse(List.of("bleu=30", "bleu=20")))
                .set(Setting.FAIL_OVER, Setting.FAIL_OVER.parse(List.of("wer=0.1", "wer=0.2")))
                .build();
        Request json = Request.fromJson("""
                {"where": {"fold": [1, true], "note": "a=b"}, "match": "order",
                 "fail_under": {"bleu": 30}, "fail_over": {"wer": 0.1}}""");
        Request java = Request.builder()
                .where("fold", "1")
                .where("note", "a=b")
                .where("fold", "true")
                .match(Request.Match.ORDER)
                .failUnder("bleu", 20)
                .failUnder("bleu", 30)
                .failOver("wer", 0.1)
                .build();

        for (Request request : List.of(flags, json, java)) {
            assertThat(request.where()).isEqualTo(Map.of("fold", List.of("1", "true"), "note", List.of("a=b")));
            assertThat(request.match()).isEqualTo(Request.Match.ORDER);
            assertThat(request.gates().failUnder()).isEqualTo(Map.of("bleu", 30.0));
            assertThat(request.gates().failOver()).isEqualTo(Map.of("wer", 0.1));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"where": {"split": []}}   | "where" must be an object of field to a value
            {"where": {"split": null}} | "where" must be an object of field to a value
            {"where": "split=test"}    | "where" must be an object of field to a value
            {"match": "id"}            | "match" must be "auto" or "order"
            {"ci": "yes"}              | "ci" must be true or false
            {"threads": 900}           | unknown member "threads"
            {"html": true}             | unknown member "html"
            """)
    void refusesAMemberThatCannotWork(String json, String message) {
        assertThatThrownBy(() -> Request.fromJson(json))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(message);
    }
}
