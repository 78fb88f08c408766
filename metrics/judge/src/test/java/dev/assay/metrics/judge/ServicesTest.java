package dev.assay.metrics.judge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.Headers;
import dev.assay.InputException;
import dev.assay.Report;
import dev.assay.Request;
import dev.assay.api.EnvironmentException;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Replays, on loopback, replies in the forms that hosted services send. In the tables, ' stands for a quote. */
class ServicesTest extends JudgeFixture {
    private static final String FIVE = "{\"reason\": \"fine\", \"score\": 5}";

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            OpenAI     | 400 | refused   | {'error': {'code': 'invalid_prompt', 'message': 'Invalid prompt.'}}
            OpenAI     | 429 | too-large | {'error': {'code': 'rate_limit_exceeded', 'message': 'Request too large for m'}}
            Gemini     | 200 | refused   | {'choices': [{'finish_reason': 'content_filter: PROHIBITED_CONTENT'}]}
            OpenRouter | 403 | refused   | {'error': {'code': 403, 'message': 'm requires moderation'}}
            OpenRouter | 403 | refused   | {'error': {'code': 403, 'metadata': {'reasons': ['violence']}}}
            OpenRouter | 200 | refused   | {'error': {'code': 403, 'message': 'Your input was flagged'}}
            OpenRouter | 400 | refused   | {'error': {'metadata': {'raw': '{\\'error\\': {\\'code\\': \\'content_filter\\'}}'}}}
            """)
    void oneRowThatIsTurnedAwayDoesNotEndTheRun(String service, int status, String code, String body)
            throws IOException {
        replayFor("odd", status, body);

        Report report = judge("5", "odd", "3");

        assertThat(report.score("judge")).isEqualTo(0.75);
        assertThat(warnings(report)).containsExactly("judge-" + code + "[2]");
        assertThat(endpoint.calls).hasSize(3);
        assertThat(cached()).hasSize(code.equals("refused") ? 3 : 2);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            DeepSeek   | 200 | {'choices': [{'message': {'content': '{\\'score\\': 1}'}, 'finish_reason': 'insufficient_system_resource'}]}
            OpenRouter | 200 | {'choices': [{'message': {'content': '{\\'score\\': 1}'}, 'finish_reason': 'error'}]}
            OpenRouter | 200 | {'choices': [{'finish_reason': 'abort'}]}
            OpenRouter | 200 | {'choices': [{'message': {'content': '{\\'score\\': 1}'}, 'error': {'code': 502}}]}
            OpenRouter | 200 | {'error': {'code': 429, 'message': 'Rate limited upstream'}}
            OpenRouter | 402 | {'error': {'code': 402, 'message': 'Too much is in flight'}}
            DeepSeek   | 200 | ` `
            DeepSeek   | 200 | {'choices': []}
            DeepSeek   | 200 | {'choices': [{'message': {'content': ''}, 'finish_reason': 'stop'}]}
            """)
    void aPassingFaultIsTriedAgainAndNeverKept(String service, int status, String body) throws IOException {
        endpoint.script = call -> {
            if (call.number() <= 2) {
                call.header("Retry-After", "0").send(status, body.replace('\'', '"'));
            } else {
                call.grade();
            }
        };

        assertThat(judge("5").score("judge")).isEqualTo(1);
        assertThat(judge("5").score("judge")).isEqualTo(1);
        assertThat(endpoint.calls).hasSize(3);
    }

    @Test
    void aFaultThatLastsEndsTheRunAndKeepsNothing() throws IOException {
        endpoint.script = call -> call.complete(Map.of("content", FIVE), "insufficient_system_resource");

        assertThatThrownBy(() -> judge("5"))
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContaining("insufficient_system_resource");
        assertThat(cached()).isEmpty();
    }

    @Test
    void aRowThatOnlyEverGetsAnEmptyReplyIsLeftOutAndNotKept() throws IOException {
        replayFor("odd", 200, "{'choices': [{'message': {'content': null}, 'finish_reason': 'stop'}]}");

        assertThat(warnings(judge("5", "odd"))).containsExactly("judge-unreadable[2]");
        assertThat(cached()).hasSize(1);
    }

    @Test
    void aPassingFaultThatAnEarlierReleaseKeptIsAskedAgain() throws IOException {
        judge("5");
        Path file = cached().get(0);
        Files.writeString(file, Files.readString(file).replace("\"stop\"", "\"insufficient_system_resource\""));

        assertThat(judge("5").score("judge")).isEqualTo(1);
        assertThat(endpoint.calls).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            200 | {'error': {'code': 401, 'message': 'No auth'}}                                       | ASSAY_JUDGE_HEADERS
            200 | {'error': {'code': 402, 'message': 'Pay up'}}                                        | no credit
            400 | {'error': {'message': 'Provider returned error', 'metadata': {'raw': 'too long'}}}   | row is too long
            400 | {'error': {'metadata': {'raw': {'error': {'message': 'No system role'}}}}}           | No system role
            """)
    void readsTheStatusAndTheCauseInsideAGatewaysReply(int status, String body, String hint) {
        replayFor("odd", status, body);

        assertThatThrownBy(() -> judge("odd")).hasMessageContaining(hint);
        assertThat(endpoint.calls).hasSize(1);
    }

    @Test
    void countsGeminisThinking() {
        answerWith(Map.of("prompt_tokens", 200, "completion_tokens", 20, "total_tokens", 720), "m");

        assertThat(judge("a").score("judge.completion_tokens")).isEqualTo(520);
    }

    /** The second row has fewer words than the server counts tokens, so only a longer prompt can show the cut. */
    @ParameterizedTest
    @CsvSource({"5000,2048,2048", "1800,2048,2048", "3000,4096,2050"})
    void aPromptThatOllamaCutIsABadRowAndIsNotKept(int words, int context, int kept) throws IOException {
        countTokens(tokens -> tokens > context ? kept : tokens);
        String text = "tide ".repeat(words);

        assertThatThrownBy(() -> judge(text))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("too long", kept + " tokens", "OLLAMA_CONTEXT_LENGTH");
        assertThat(cached()).isEmpty();

        request.onError(Request.Action.SKIP);
        assertThat(judge("short", text).score("judge")).isEqualTo(1);
        assertThat(cached()).hasSize(1);
    }

    @Test
    void aPromptThatHasAContextsSizeByChanceIsGraded() {
        endpoint.script = call -> reply(call, Map.of("prompt_tokens", call.number() == 1 ? 2048 : 2080), "m");

        assertThat(judge("tide ".repeat(1500)).score("judge")).isEqualTo(1);
        assertThat(endpoint.calls).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "api-key: azure-key-0815\r\n\nauthorization: Bearer other-token-42\n",
                "{\"api-key\": \"azure-key-0815\", \"authorization\": \"Bearer other-token-42\"}"
            })
    void sendsTheOperatorsHeadersAndKeepsThemSecret(String headers) throws IOException {
        environment.put("ASSAY_JUDGE_HEADERS", headers);
        endpoint.script = call -> call.say("{\"reason\": \"azure-key-0815 other-token-42\", \"score\": 5}");

        assertThat(column(judge("a"), "judge.reason")).containsExactly("[secret] [secret]");

        Headers sent = endpoint.calls.get(0).exchange().getRequestHeaders();
        assertThat(sent.get("api-key")).containsExactly("azure-key-0815");
        assertThat(sent.get("Authorization")).containsExactly("Bearer other-token-42");
        assertThat(cached().get(0)).content().doesNotContain("0815", "token-42");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hunter2",
                "api-key=hunter2",
                "api key: hunter2",
                "Host: hunter2",
                "{\"a\": [\"hunter2\"]}",
                "{\"a\": \"hunter2\""
            })
    void refusesMalformedHeadersWithoutQuotingThem(String headers) {
        environment.put("ASSAY_JUDGE_HEADERS", headers);

        assertThatThrownBy(() -> judge("5"))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("ASSAY_JUDGE_HEADERS")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void doesNotAdviseRenamingAnAzureDeployment() {
        answerWith(Map.of("prompt_tokens", 200, "completion_tokens", 20), "large-2031-01-01");

        assertThat(score("judge:model=grader", rows("a")).warnings())
                .singleElement()
                .satisfies(warning ->
                        assertThat(warning.message()).contains("deployment").doesNotContain("model="));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "made\\u002Dup\\u002dkey-4711",
                "made\\\\u002dup-key-4711",
                "made\\-up\\-key-4711",
                "made%2Dup-key-4711"
            })
    void aKeyThatIsQuotedWithEscapesIsNotKept(String quoted) throws IOException {
        endpoint.script = call -> call.say("{\"reason\": \"got " + quoted + "\", \"score\": 2}");

        assertThat(column(judge("a"), "judge.reason")).containsExactly("got [secret]");
        assertThat(cached().get(0)).content().doesNotContain("4711");
    }

    @Test
    void usesAProxyUnlessTheHostIsSpared() {
        try (FakeEndpoint proxy = new FakeEndpoint()) {
            environment.put("HTTP_PROXY", proxy.url().replace("/v1", ""));
            judge("5");
            environment.put("no_proxy", "localhost,127.0.0.1");
            judge("3");

            assertThat(proxy.predictions()).containsExactly("5");
            assertThat(proxy.calls.get(0).exchange().getRequestURI()).hasToString(endpoint.url() + "/chat/completions");
            assertThat(endpoint.predictions()).containsExactly("3");
        }
        environment.remove("no_proxy");

        assertThatThrownBy(() -> judge("1")).hasMessageContainingAll("http_proxy", "no_proxy");
    }

    private void replayFor(String prediction, int status, String body) {
        endpoint.script = call -> {
            if (call.prediction().equals(prediction)) {
                call.send(status, body.replace('\'', '"'));
            } else {
                call.grade();
            }
        };
    }

    private void answerWith(Map<String, Integer> usage, String model) {
        endpoint.script = call -> reply(call, usage, model);
    }

    /** The prompt has three tokens for every two words, before the server has its say. */
    private void countTokens(IntUnaryOperator server) {
        endpoint.script = call -> {
            int tokens = (call.message(0) + call.message(1)).split(" ", -1).length * 3 / 2;
            reply(call, Map.of("prompt_tokens", server.applyAsInt(tokens)), "m");
        };
    }

    private static void reply(FakeEndpoint.Call call, Map<String, Integer> usage, String model) throws IOException {
        call.send(
                200,
                Tree.write(Map.of(
                        "model",
                        model,
                        "choices",
                        List.of(Map.of("message", Map.of("content", FIVE))),
                        "usage",
                        usage)));
    }
}
