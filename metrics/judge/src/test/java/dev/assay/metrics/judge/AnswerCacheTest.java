package dev.assay.metrics.judge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Engine;
import dev.assay.Input;
import dev.assay.Request;
import dev.assay.api.EnvironmentException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnswerCacheTest extends JudgeFixture {
    private static final int ROWS = 100;

    private final List<Process> processes = new ArrayList<>();

    /** A run in a process of its own, set up by the real environment. */
    public static final class Run {
        public static void main(String[] args) {
            try (Engine engine = Engine.builder().build()) {
                Request request = Request.builder().metrics("judge:model=m").build();
                System.out.print(
                        engine.open(request).score(rows(numbered(ROWS))).score("judge"));
            }
        }
    }

    @AfterEach
    void endProcesses() {
        processes.forEach(Process::destroyForcibly);
    }

    @Test
    void aKilledRunPaysOnlyForWhatIsMissing() throws Exception {
        CountDownLatch allWaiting = new CountDownLatch(8);
        endpoint.script = call -> {
            if (call.number() > 60) {
                allWaiting.countDown();
                call.hang();
            }
            call.grade();
        };
        Process killed = start();
        allWaiting.await();
        killed.destroyForcibly().waitFor();
        endpoint.script = FakeEndpoint.Call::grade;
        endpoint.calls.clear();

        assertThat(judge(numbered(ROWS)).score("judge")).isEqualTo(0.5);
        assertThat(endpoint.calls).hasSize(ROWS - 60);
    }

    @Test
    void twoRunsAtOnceLeaveEveryAnswerWhole() throws Exception {
        // Eight calls from each, so that both write the same files at the same time.
        CountDownLatch bothAsking = new CountDownLatch(16);
        endpoint.script = call -> {
            bothAsking.countDown();
            bothAsking.await();
            call.grade();
        };

        for (Process run : List.of(start(), start())) {
            assertThat(run.getInputStream()).hasContent("0.5");
            assertThat(run.waitFor()).isZero();
        }

        endpoint.calls.clear();
        assertThat(column(judge(numbered(ROWS)), "judge.reason"))
                .isEqualTo(Stream.of(numbered(ROWS)).map(text -> "saw " + text).toList());
        assertThat(endpoint.calls).isEmpty();
        assertThat(cached()).hasSize(ROWS);
    }

    @Test
    void anOutageOnTheFirstRowLosesNoOtherAnswer() {
        endpoint.script = call -> {
            if (call.prediction().equals("1 #0")) {
                while (cached().size() < ROWS - 1) {
                    Thread.sleep(50);
                }
                call.reject(500, "down");
            } else {
                call.grade();
            }
        };
        assertThatThrownBy(() -> judge(numbered(ROWS))).isInstanceOf(EnvironmentException.class);
        endpoint.script = FakeEndpoint.Call::grade;
        endpoint.calls.clear();

        assertThat(judge(numbered(ROWS)).score("judge")).isEqualTo(0.5);
        assertThat(endpoint.predictions()).containsExactly("1 #0");
    }

    @Test
    void equalRowsCostOneCallAlsoAcrossSystems() {
        Input old = rows("1", "1", "1", "1", "3").named("old");
        Input fresh = rows("1", "1", "1", "1", "5").named("new");

        with("judge:model=m", evaluator -> evaluator.compare(List.of(old, fresh)));

        assertThat(endpoint.predictions()).containsExactlyInAnyOrder("1", "3", "5");
    }

    @Test
    void anythingThatCouldChangeTheAnswerAsksAgain() {
        judge("5");
        score("judge:model=n", rows("5"));
        score("judge:model=m,criteria=short", rows("5"));
        score("judge:model=m,criteria=long", rows("5"));
        score("judge:model=m", Input.rows(List.of(Map.of("prediction", "5", "reference", "at ten"))));
        environment.put("ASSAY_JUDGE_URL", endpoint.url() + "/other");
        judge("5");

        assertThat(endpoint.calls).hasSize(6);
    }

    @Test
    void keepsAUselessAnswerButNotOneCutShort() {
        endpoint.script = call -> call.complete(Map.of("content", "No."), call.prediction());

        assertThatThrownBy(() -> judge("stop", "content_filter", "length")).hasMessageContaining("no row");
        assertThatThrownBy(() -> judge("stop", "content_filter", "length")).hasMessageContaining("no row");

        assertThat(endpoint.predictions()).containsExactlyInAnyOrder("stop", "content_filter", "length", "length");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{\"content\": \"{", "{}", "\0\0\0ÿ"})
    void replacesADamagedFile(String content) throws IOException {
        judge("5");
        Files.writeString(cached().get(0), content, StandardCharsets.ISO_8859_1);

        assertThat(judge("5").score("judge")).isEqualTo(1);
        judge("5");
        assertThat(endpoint.calls).hasSize(2);
    }

    @Test
    void theCacheIsInTheHomeThatTheShellKnows() {
        environment.remove("XDG_CACHE_HOME");
        environment.put("HOME", folder.toString());

        judge("5");

        assertThat(folder.resolve(".cache/assay/judge")).isNotEmptyDirectory();
    }

    @Test
    void paysForNothingThatItCouldNotKeep() throws IOException {
        Files.createFile(folder.resolve("assay"));

        assertThatThrownBy(() -> judge("5"))
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContaining("XDG_CACHE_HOME");
        assertThat(endpoint.calls).isEmpty();
    }

    private Process start() throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Run.class.getName())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().putAll(environment);
        Process process = builder.start();
        processes.add(process);
        return process;
    }
}
