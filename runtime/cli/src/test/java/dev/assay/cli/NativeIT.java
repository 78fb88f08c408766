package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.assay.cli.Shell.Outcome;
import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs under -Dnative. The executable must do to the letter what the JVM does, which the other tests check. */
class NativeIT {
    private static final String PACKAGED = "../tests/src/test/resources/packaged/";
    private static final String ENCODERS = "../../metrics/bertscore/src/test/resources/tiny/";
    private static final String CAUSAL = "../../metrics/models/src/test/resources/tiny/";

    @TempDir
    Path folder;

    private Shell jvm;
    private String rows;

    @BeforeEach
    void writeRows() {
        jvm = new Shell(folder);
        rows = jvm.file(
                "réponses.jsonl",
                "{'id': 1, 'topic': 'a', 'prediction': 'Boats left at 9', 'reference': 'The ferry leaves at 9'}",
                "{'id': 2, 'topic': 'b', 'prediction': '배는 아홉 시에 떠난다', 'reference': '배가 아홉 시에 떠났다'}",
                "{'id': 3, 'topic': 'b', 'prediction': 'The 船が出る ferry is late', 'reference': 'The 船は出た ferry was late'}",
                "{'id': 4, 'topic': 'a', 'prediction': '0.50', 'reference': '1/2'}");
    }

    static Stream<String> savedFiles() throws IOException {
        List<String> saved = new ArrayList<>();
        for (String module : List.of("tests", "formats/parquet", "formats/xlsx")) {
            try (Stream<Path> files = Files.list(Path.of("..", module, "src/test/resources/saved"))) {
                files.map(Path::toString).sorted().forEach(saved::add);
            }
        }
        return saved.stream();
    }

    @ParameterizedTest
    @MethodSource("savedFiles")
    void readsOrRefusesAFile(String file) throws Exception {
        String[] args = {"score", file, "-m", "chrf", "--rows", "-"};

        assertThat(run(Map.of(), args)).isEqualTo(jvm.run(args));
    }

    @Test
    void readsPackedFilesJoinsAndRuns() throws Exception {
        byte[] plain = Files.readAllBytes(Path.of(rows));
        try (OutputStream gzip = new GZIPOutputStream(Files.newOutputStream(folder.resolve("rows.jsonl.gz")));
                OutputStream zstd = new ZstdOutputStream(Files.newOutputStream(folder.resolve("rows.jsonl.zst")))) {
            gzip.write(plain);
            zstd.write(plain);
        }
        String kaldi = jvm.file("text", "a-1 the ferry left", "a-2 at nine");

        assertSame("score", jvm.path("rows.jsonl.gz"), jvm.path("rows.jsonl.zst"));
        assertSame("score", rows, "--references", jvm.file("gold.csv", "id,reference", "4,a", "3,b", "2,c", "1,Boats"));
        assertSame("score", "--predictions", kaldi, "--references", kaldi, "--input-format", "kaldi", "-m", "wer");
        assertSame(
                "score",
                "--run",
                jvm.file("run.txt", "q Q0 a 1 2.5 x", "q Q0 b 2 1.5 x"),
                "--qrels",
                jvm.file("qrels.txt", "q 0 b 1"),
                "-m",
                "mrr,map,ndcg,precision@2,recall@2,success@2");
    }

    @ParameterizedTest
    @CsvFileSource(
            files = {PACKAGED + "cases.txt", PACKAGED + "models.txt"},
            delimiter = ' ')
    void scoresWithEveryMetricAndTokeniser(String file, String specs) throws Exception {
        assertSame("score", PACKAGED + file, "-m", specs, "--by", "topic", "--ci", "--format", "json");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bertscore:layer=2,model=" + ENCODERS + "deberta-v2",
                "perplexity:model=" + CAUSAL + "gemma3",
                "perplexity:model=" + CAUSAL + "gpt-neox"
            })
    void scoresWithOtherModelFamilies(String specs) throws Exception {
        assertSame("score", rows, "-m", specs, "--by", "topic", "--ci", "--format", "json");
    }

    @ParameterizedTest
    @ValueSource(strings = {"table", "json", "csv", "markdown", "latex"})
    void ranksALargeInput(String format) throws Exception {
        String one = jvm.file("one.jsonl", Shell.randomRows(20_000, 1));
        String other = jvm.file("other.jsonl", Shell.randomRows(20_000, 2));

        assertSame("rank", one, other, "-m", "bleu", "--format", format);
    }

    @Test
    void measuresAgreement() throws Exception {
        String rated = jvm.file("rated.jsonl", Shell.randomRows(300, 1));

        assertSame("agree", rated, "--human", "id", "--systems-from", "topic", "-m", "bleu,wer", "--format", "json");
    }

    @Test
    void scoresAnInspectLog() throws Exception {
        String log = "../tests/src/test/resources/saved/inspect.eval";

        assertSame("score", log, "-m", "value:field=scores.includes.value,samples=pass^2", "--format", "json");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--html", "--junit"})
    void readsSettingsAndWritesAFile(String flag) throws Exception {
        String settings =
                jvm.file("assay.json", "{'metrics': 'chrf,wer', 'by': 'topic', 'fail_under': {'chrf': 0.01}}");
        String[] args = {"compare", rows, "new=" + rows, "--config", settings, flag, jvm.path("written")};
        Outcome expected = jvm.run(args);
        String written = jvm.read("written");
        Files.delete(folder.resolve("written"));

        assertThat(run(Map.of(), args)).isEqualTo(expected);
        assertThat(jvm.read("written")).isEqualTo(written).contains("chrf");
    }

    @Test
    void runsTheOtherCommands() throws Exception {
        assertThat(run(Map.of(), "--version").out()).matches("assay [0-9.]+\n");
        assertSame("metrics");
        assertSame("compare", "--help");
        assertSame("explain", "--prediction=-Da", "--reference", "-Da b", "-m", "chrf", "--extract", "regex:(.+)");
        assertSame("score", jvm.bytes("gbk.csv", "prediction,reference\n为什么,为什么".getBytes("GBK")), "--encoding", "gbk");
    }

    @Test
    void asksAJudge() throws Exception {
        HttpServer judge = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        judge.createContext("/", call -> {
            call.sendResponseHeaders(200, 0);
            call.getResponseBody().write("""
                    {"choices": [{"message": {"content": "{\\"reason\\": \\"close\\", \\"score\\": 4}"}}]}""".getBytes(UTF_8));
            call.close();
        });
        judge.start();
        try {
            Map<String, String> variables = Map.of(
                    "ASSAY_JUDGE_URL",
                    "http://127.0.0.1:" + judge.getAddress().getPort(),
                    "XDG_CACHE_HOME",
                    folder.toString());

            assertThat(run(variables, "score", rows, "-m", "judge:model=any", "--format", "json")
                            .number("metrics", "judge", "score"))
                    .isEqualTo(0.75);
        } finally {
            judge.stop(0);
        }
    }

    @Test
    void saysHowToLinkAPluginIn() throws Exception {
        Outcome outcome = run(Map.of(), "metrics", "--plugins", folder.toString());

        assertThat(outcome.status()).isEqualTo(3);
        assertThat(outcome.err()).contains("-Dassay.plugin=");
    }

    private void assertSame(String... args) throws Exception {
        Outcome expected = jvm.run(args);

        assertThat(expected.status()).as(expected.err()).isZero();
        assertThat(run(Map.of(), args)).isEqualTo(expected);
    }

    private Outcome run(Map<String, String> variables, String... args) throws Exception {
        List<String> command = new ArrayList<>(List.of("target/native/assay"));
        command.addAll(List.of(args));
        File err = folder.resolve("err").toFile();
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(err);
        builder.environment().putAll(variables);
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(process.waitFor(), out, Files.readString(err.toPath()));
    }
}
