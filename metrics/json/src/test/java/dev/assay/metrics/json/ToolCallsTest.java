package dev.assay.metrics.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.assay.Input;
import dev.assay.Report;
import dev.assay.testkit.MetricContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The expected figures are worked by hand. In these rows, A and B stand for two calls, and ' for a quote. */
class ToolCallsTest extends MetricContract {
    @TempDir
    Path folder;

    ToolCallsTest() {
        super(new ToolCalls());
    }

    @Override
    protected Map<String, ?> row(String prediction, List<String> references) {
        return Map.of("tool_calls", calls(prediction), "expected_tool_calls", calls(references.get(0)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'tool_calls': A",
                "'tool_calls': [{'id': '7', 'type': 'function', 'function': {'name': 'tide', 'arguments': '{\\'day\\': 2.0}'}}]",
                "'tool_calls': [{'type': 'text', 'text': 'Looking.'}, {'type': 'tool_use', 'id': '7', 'name': 'tide', 'input': {'day': 2}}]",
                "'tool_calls': {'role': 'model', 'parts': [{'text': 'Looking.'}, {'functionCall': {'name': 'tide', 'args': {'day': 2}}}]}",
                "'tool_calls': ['{\\'name\\': \\'tide\\', \\'parameters\\': {\\'day\\': 2}}']",
                "'prediction': {'choices': [{'message': {'role': 'assistant', 'content': null, 'tool_calls': [A]}}, {'message': B}]}",
                "'prediction': {'output': [{'type': 'reasoning'}, {'type': 'function_call', 'call_id': '7', 'name': 'tide', 'arguments': {'day': 2}}]}",
                "'prediction': 'Looking. ```json {\\'name\\': \\'tide\\', \\'arguments\\': {\\'day\\': 2}}```'",
                "'prediction': 'Looking. <tool_call>{\\'name\\': \\'tide\\', \\'arguments\\': {\\'day\\': 2}}</tool_call>'",
                "'prediction': [A], 'messages': [{'role': 'user', 'content': '?'}, {'role': 'assistant', 'tool_calls': [B]}]",
                "'messages': [{'role': 'user', 'content': '?'}, {'role': 'assistant', 'tool_calls': [B]}, {'role': 'user', 'content': '?'},"
                        + " {'role': 'assistant', 'tool_calls': [A]}, {'role': 'tool', 'name': 'tide', 'content': '6'}, {'role': 'assistant', 'content': '{}'}]",
                "'messages': [{'role': 'user', 'content': '?'}, {'role': 'assistant', 'content': [A]},"
                        + " {'role': 'user', 'content': [{'type': 'tool_result'}]}, {'role': 'assistant', 'content': 'At six.'}]"
            })
    void findsACallInEachForm(String members) throws IOException {
        assertThat(score(members + ", 'expected_tool_calls': [A]").score("tool_calls"))
                .isEqualTo(1);
        assertThat(score(members + ", 'reference': [B]").score("tool_calls")).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            [B, A]                                          | [A, B]            | 1 | 1
            [A, A]                                          | [A]               | 0 | 0.6667
            [A, A, B]                                       | [A, B, B]         | 0 | 0.6667
            []                                              | []                | 1 | 1
            null                                            | []                | 1 | 1
            'No tool is needed.'                            | []                | 1 | 1
            null                                            | [A]               | 0 | 0
            [A]                                             | []                | 0 | 0
            '[{\\'name\\': \\'ti'                           | []                | 0 | 0
            [A, {'name': 'now', 'arguments': '{\\'a\\': '}] | [A, {'name': 'now'}] | 0 | 0.5
            [{'name': 'now', 'arguments': ''}]              | [{'name': 'now'}] | 1 | 1
            [{'name': 'now', 'kwargs': {'a': 1}}]           | [{'name': 'now'}] | 0 | 0
            [{'function': 'now', 'arguments': {}}]          | []                | 0 | 0
            """)
    void matchesEachCallOnce(String made, String expected, double match, double f1) throws IOException {
        Report report = score("'tool_calls': " + made + ", 'expected_tool_calls': " + expected);

        assertThat(report.score("tool_calls")).isEqualTo(match);
        assertThat(report.score("tool_calls.f1")).isCloseTo(f1, within(1e-4));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "null",
                "'tide'",
                "['tide']",
                "[{'name': 'a', 'arguments': '{'}]",
                "[{'name': 'a', 'kwargs': {}}]"
            })
    void anExpectedCallThatCannotBeReadIsABadRow(String expected) {
        assertThatThrownBy(() -> score("'tool_calls': [], 'expected_tool_calls': " + expected))
                .hasMessageContaining("\"expected_tool_calls\" is no list of tool calls");
    }

    @Test
    void aMissingColumnIsNotTakenForNoCalls() {
        assertThatThrownBy(() -> score("'made': [A], 'expected_tool_calls': []"))
                .hasMessageContaining("no field \"tool_calls\"");
    }

    @Test
    void warnsOfCallsThatAreNotValidOrNeverThere() throws IOException {
        assertThat(Runs.codes(score("'tool_calls': [7], 'reference': [A]"))).contains("invalid-tool-call");
        assertThat(Runs.codes(score("'prediction': 'At six.', 'reference': [A]")))
                .contains("no-tool-calls");
    }

    @Test
    void readsCells() throws IOException {
        Path file = Files.writeString(folder.resolve("rows.csv"), """
                tool_calls,expected_tool_calls
                "[{'name': 'tide', 'arguments': {'low': True}}]","[{""name"": ""tide"", ""arguments"": {""low"": true}}]"
                ,[]
                "[{""name"": ""ti",[]
                [],"[{'name': 'tide'}]"
                """);

        assertThat(Runs.score("tool_calls", Input.file(file)).score("tool_calls"))
                .isEqualTo(0.5);
    }

    @Test
    void explainsByTheArgumentsThatDiffer() {
        String explained = Runs.explain("tool_calls", row("fog", List.of("rain")));

        assertThat(explained.replaceAll("\\s+", " "))
                .contains("made, not expected", "\"say.word\", \"\\\"fog\\\"\", \"\\\"rain\\\"\"");
    }

    private Report score(String members) throws IOException {
        String row = ("{" + members + "}")
                .replaceAll("\\bA\\b", "{'name': 'tide', 'arguments': {'day': 2}}")
                .replaceAll("\\bB\\b", "{'name': 'tide', 'arguments': {'day': 3}}")
                .replace('\'', '"');
        return Runs.score("tool_calls", Input.file(Files.writeString(folder.resolve("rows.jsonl"), row)));
    }

    private static List<?> calls(String text) {
        return Stream.of(text.split(" ", -1))
                .map(word -> Map.of("name", "say", "arguments", Map.of("word", word)))
                .toList();
    }
}
