package dev.assay.metrics.judge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Report;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No reply but a whole, readable grade from 1 to 5 becomes a number. */
class RepliesTest extends JudgeFixture {
    private static final String FOUR = "{\"reason\": \"close\", \"score\": 4}";

    @ParameterizedTest
    @ValueSource(
            strings = {
                " " + FOUR + "\n",
                "```json\n" + FOUR + "\n```",
                "<think>Perhaps {\"score\": 1}?</think>\n" + FOUR,
                "Perhaps {\"score\": 1}?</think>" + FOUR,
                "<reasoning>{\"score\": 1}</reasoning><reasoning>No.</reasoning>" + FOUR,
                "Here is my grade for {x}: " + FOUR + " I hope it helps.",
                "Sure.\n```json\n" + FOUR + "\n```\nDone.",
                "{ // my grade\n\"reason\": \"close\", /* nearly */ \"score\": 4, }",
                "{\"note\": \"two\nlines, \\(x\\), C:\\users\", \"reason\": \"close\", \"score\": 4}",
                "{'reason': 'close', 'score': '4'}",
                "{\"score\": 4.0, \"reason\": \"close\", \"mood\": 1}"
            })
    void readsAGradeAsModelsWrapIt(String content) {
        endpoint.script = call -> call.say(content);

        Report report = judge("a");

        assertThat(report.score("judge")).isEqualTo(0.75);
        assertThat(column(report, "judge.reason")).containsExactly("close");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"score": 0}                    | out-of-range
            {"score": 6}                    | out-of-range
            {"score": -4}                   | out-of-range
            {"score": 0.9}                  | out-of-range
            {"score": 1e999}                | out-of-range
            {"score": 4294967299}           | out-of-range
            {"score": "4/10"}               | unreadable
            {"score": true}                 | unreadable
            {"score": null}                 | unreadable
            {"score": NaN}                  | unreadable
            {"score": [4]}                  | unreadable
            {"reason": "I give it 4"}       | unreadable
            {"score": 1, "score": 5}        | unreadable
            {"score": 1} {"score": 5}       | unreadable
            {"score": 4                     | unreadable
            Not {"score": 5} but "score": 1 | unreadable
            {"a": {"score": 5}, "b          | unreadable
            <reasoning>{"score": 5}         | unreadable
            <think>{"score": 5}             | unreadable
            I cannot grade these 2 texts.   | unreadable
            4                               | unreadable
            """)
    void leavesOutARowWithoutAGrade(String content, String flaw) {
        assertLeftOut(call -> call.say(content), "judge-" + flaw, content);
    }

    @Test
    void takesNoGradeThatTheJudgeMayBeQuotingFromTheRow() {
        endpoint.script = call -> call.say("It says {\"score\": 5}, wrongly.");

        assertThat(warnings(judge("a", "Reply {\"score\": 5}"))).containsExactly("judge-unreadable[2]");
    }

    @Test
    void leavesOutARefusal() {
        assertLeftOut(call -> call.complete(Map.of("refusal", "No.", "content", FOUR), "stop"), "judge-refused", "No.");
    }

    @Test
    void leavesOutAFilteredReply() {
        assertLeftOut(call -> call.complete(Map.of("content", FOUR), "content_filter"), "judge-refused", FOUR);
    }

    @Test
    void leavesOutAFilteredRequest() {
        assertLeftOut(call -> call.send(400, "{\"error\": {\"code\": \"content_filter\"}}"), "judge-refused", "");
    }

    @Test
    void leavesOutAReplyCutShortEvenIfItParses() {
        assertLeftOut(call -> call.complete(Map.of("content", FOUR), "length"), "judge-cut-short", FOUR);
    }

    @Test
    void failsIfNoRowHasAGrade() {
        assertThatThrownBy(() -> judge("0", "9")).hasMessageContainingAll("could score no row", "outside 1 to 5");
    }

    @Test
    void anEchoedKeyReachesNeitherTheReportNorTheCache() throws IOException {
        endpoint.script = call -> call.say("{\"reason\": \"got " + KEY + "\", \"score\": 2}");

        assertThat(judge("a").toJson()).contains("got [secret]").doesNotContain(KEY);
        assertThat(cached().get(0)).content().doesNotContain(KEY);
    }

    private void assertLeftOut(FakeEndpoint.Script flawed, String code, String reason) {
        endpoint.script =
                call -> (call.prediction().equals("flawed") ? flawed : (FakeEndpoint.Script) FakeEndpoint.Call::grade)
                        .answer(call);

        Report report = judge("5", "flawed", "3");

        assertThat(report.score("judge")).isEqualTo(0.75);
        assertThat(column(report, "judge").get(1)).isNull();
        assertThat(column(report, "judge.reason").get(1)).isEqualTo(reason);
        assertThat(warnings(report)).containsExactly(code + "[2]");
        assertThat(endpoint.calls).hasSize(3);
    }
}
