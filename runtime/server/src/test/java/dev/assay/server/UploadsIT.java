package dev.assay.server;

import static java.net.http.HttpRequest.BodyPublishers.ofByteArray;
import static java.net.http.HttpRequest.BodyPublishers.ofInputStream;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UploadsIT {
    private static final String TYPE = "multipart/form-data; boundary=cut";
    private static final String CSV = "prediction,reference\r\nyes,yes\r\nno,yes\r\nyes,yes\r\nyes,yes\r\n";

    @TempDir
    static Path temporary;

    private static Server server;

    @BeforeAll
    static void start() throws Exception {
        server = Server.listening(Map.of("ASSAY_UPLOAD_LIMIT", "150"), "-Xmx96m", "-Djava.io.tmpdir=" + temporary);
    }

    @AfterAll
    static void stop() throws Exception {
        server.close();
    }

    @AfterEach
    void nothingIsLeftOnTheDisk() throws Exception {
        Await.until("the uploads are deleted", () -> uploads() == 0);
        Await.until("the disk is given back", () -> server.gauge("assay_budget_used{of=\"disk\"}") == 0);
    }

    @Test
    void scoresAFileWithSettingsBeforeOrAfterIt() throws Exception {
        JsonNode report = upload(
                        "/v1/score",
                        field("metrics", "wer"),
                        file("file", "rows.csv.gz", gzip(CSV)),
                        field("request", "{\"per_row\": true}"))
                .ok();

        assertThat(report.at("/metrics/wer/score").asDouble()).isEqualTo(0.25);
        assertThat(report.get("per_row")).hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pandas.csv",
                "pandas-utf16.csv",
                "pandas.tsv",
                "pandas.json",
                "pandas.xlsx",
                "pandas.parquet",
                "pandas-gzip.parquet",
                "pandas-zstd.parquet",
                "pandas-lz4.parquet",
                "pandas-v2.parquet"
            })
    void readsEveryFormat(String name) throws Exception {
        Path saved = Path.of("../tests/src/test/resources/saved");
        JsonNode expected = upload("/v1/score", file("file", "rows", Files.readAllBytes(saved.resolve("clean.jsonl"))))
                .ok()
                .get("metrics");

        assertThat(upload("/v1/score", file("file", name, Files.readAllBytes(saved.resolve(name))))
                        .ok()
                        .get("metrics"))
                .isEqualTo(expected);
    }

    @Test
    void readsAnInspectLog() throws Exception {
        byte[] log = Files.readAllBytes(Path.of("../tests/src/test/resources/saved/inspect.eval"));
        byte[] request = field("metrics", "value:field=scores.includes.value,as=own");
        JsonNode report =
                upload("/v1/score", file("file", "log.eval", log), request).ok();

        assertThat(report.at("/metrics/own/score").asDouble()).isEqualTo(2 / 3.0);
    }

    @Test
    void readsZstdOtherEncodingsAndTrec() throws Exception {
        ByteArrayOutputStream zstd = new ByteArrayOutputStream();
        try (OutputStream out = new ZstdOutputStream(zstd)) {
            out.write(CSV.getBytes(UTF_8));
        }
        byte[] legacy = CSV.replace("yes", "oui€").getBytes("windows-1252");
        byte[] encoding = field("request", "{\"encoding\": \"windows-1252\"}");
        byte[] run = file("file", "run.txt", "q Q0 a 1 0.9 run\nq Q0 b 2 0.8 run\n");

        assertThat(score("wer", file("file", "rows.csv.zst", zstd.toByteArray())))
                .isEqualTo(0.25);
        assertThat(score("wer", file("file", "rows.csv", CSV.getBytes(UTF_16LE))))
                .isEqualTo(0.25);
        assertThat(score("wer", file("file", "rows.csv", legacy), encoding)).isEqualTo(0.25);
        assertThat(score("mrr", run, file("qrels", "qrels.txt", "q 0 b 1\n"))).isEqualTo(0.5);
    }

    @Test
    void comparesFilesAgainstTheirReferences() throws Exception {
        JsonNode comparison = upload(
                        "/v1/compare",
                        field("metrics", "wer"),
                        file("file", "old.txt", "a\nb\n"),
                        file("file", "새.txt", "a\nx\n"),
                        file("references", "gold.txt", "a\nb\n"))
                .ok();

        assertThat(comparison.at("/systems/1/name").asText()).isEqualTo("새.txt");
        assertThat(comparison.at("/systems/1/metrics/wer/delta").asDouble()).isEqualTo(0.5);
    }

    @Test
    void scoresAFileLargerThanTheHeapWhoseLengthIsNotDeclared() throws Exception {
        String row = "{\"prediction\": \"yes\", \"reference\": \"yes\", \"unread\": \"" + "x".repeat(4000) + "\"}\n";
        byte[] form = form(field("metrics", "exact_match"), file("file", "large.jsonl", row.repeat(30_000)));

        JsonNode report = Server.send(server.request("/v1/score")
                        .header("Content-Type", TYPE)
                        .POST(ofInputStream(() -> new ByteArrayInputStream(form))))
                .ok();

        assertThat(report.get("rows").asInt()).isEqualTo(30_000);
    }

    @Test
    void neverScoresPartOfAFormThatIsCutShort() throws Exception {
        byte[] form = form(file("file", "rows.csv", CSV));

        assertThat(send("/v1/score", Arrays.copyOf(form, form.length - 20)).error(400, "bad-input"))
                .contains("cut short");
    }

    @Test
    void refusesADoubtfulMatchWithAMemberAsItsRemedy() throws Exception {
        byte[] gold = file("references", "gold.csv", "clip,reference\nx,a\ny,b\n");
        byte[] numbered = file("references", "gold.csv", "id,reference\n1,a\n2,b\n");

        assertThat(upload("/v1/score", file("file", "a.csv", "clip,prediction\ny,b\nx,a\n"), gold)
                        .error(400, "bad-input"))
                .contains("\"columns\": {\"id\": \"clip\"}", "\"match\": \"order\"");
        assertThat(upload("/v1/score", file("file", "a.csv", "id,prediction\n1,a\n"), numbered)
                        .error(400, "bad-input"))
                .contains("\"unanswered\": \"blank\"");
    }

    @Test
    void namesWhatIsWrong() throws Exception {
        assertThat(upload(
                                "/v1/score",
                                file("file", "../rows.jsonl", "{\"prediction\": \"a\", \"reference\": \"a\"}\n{\n"))
                        .error(400, "bad-row"))
                .startsWith("../rows.jsonl")
                .doesNotContain(temporary.toString());
        assertThat(upload("/v1/score", field("file", "rows.csv")).error(400, "bad-request"))
                .contains("Put @");
        assertThat(upload("/v1/score", field("metrics", "wer")).error(400, "bad-request"))
                .contains("no file");
        assertThat(upload("/v1/score", file("file", "rows.csv", CSV), field("request", "{\"cl\": true}"))
                        .error(400, "bad-request"))
                .contains("\"cl\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/v1/score", "/v1/compare", "/v1/rank"})
    void takesNoFileUnderAnotherNameForRows(String path) throws Exception {
        assertThat(upload(path, file("file", "new.csv", CSV), file("baseline", "old.csv", CSV))
                        .error(400, "bad-request"))
                .contains("unknown part \"baseline\"");
    }

    @Test
    void refusesAnUploadPastTheLimitBeforeItIsSent() throws Exception {
        try (Socket socket = server.openRequest(151 << 20, "Content-Type: " + TYPE + "\r\nExpect: 100-continue\r\n")) {
            assertThat(Server.readThrough(socket, "}}"))
                    .startsWith("HTTP/1.1 413")
                    .contains("150 MiB");
        }
    }

    @Test
    void deletesAnAbandonedUpload() throws Exception {
        try (Socket socket = server.openRequest(1 << 20, "Content-Type: " + TYPE + "\r\n")) {
            socket.getOutputStream().write(file("file", "rows.csv", CSV));
            Await.until("it is on the disk", () -> uploads() == 1);
        }
    }

    @Test
    void takesAGzippedBodyWithinTheLimitOfAPlainOne() throws Exception {
        byte[] packed = gzip(ApiIT.CAT);

        assertThat(sendGzipped(packed).ok()).isEqualTo(server.score(ApiIT.CAT).ok());
        assertThat(sendGzipped(Arrays.copyOf(packed, packed.length - 4)).error(400, "bad-input"))
                .contains("gzip");
        assertThat(sendGzipped(gzip(ApiIT.CAT + " ".repeat(10 << 20))).error(413, "too-large"))
                .contains("10 MiB");
    }

    private static double score(String metric, byte[]... parts) throws IOException {
        return upload("/v1/score", field("metrics", metric), joined(parts))
                .ok()
                .at("/metrics/" + metric + "/score")
                .asDouble();
    }

    private static long uploads() throws IOException {
        try (Stream<Path> files = Files.list(temporary)) {
            return files.filter(file -> file.getFileName().toString().startsWith("assay-"))
                    .count();
        }
    }

    private static Server.Reply sendGzipped(byte[] body) {
        return Server.send(
                server.request("/v1/score").header("Content-Encoding", "gzip").POST(ofByteArray(body)));
    }

    private static Server.Reply upload(String path, byte[]... parts) {
        return send(path, form(parts));
    }

    private static Server.Reply send(String path, byte[] form) {
        return Server.send(server.request(path).header("Content-Type", TYPE).POST(ofByteArray(form)));
    }

    private static byte[] form(byte[]... parts) {
        return joined(joined(parts), "--cut--\r\n".getBytes(UTF_8));
    }

    private static byte[] field(String name, String value) {
        return part("name=\"" + name + "\"", value.getBytes(UTF_8));
    }

    private static byte[] file(String field, String name, String text) {
        return file(field, name, text.getBytes(UTF_8));
    }

    private static byte[] file(String field, String name, byte[] bytes) {
        return part("name=\"" + field + "\"; filename=\"" + name + "\"", bytes);
    }

    private static byte[] part(String disposition, byte[] bytes) {
        return joined(
                ("--cut\r\nContent-Disposition: form-data; " + disposition + "\r\n\r\n").getBytes(UTF_8),
                bytes,
                "\r\n".getBytes(UTF_8));
    }

    private static byte[] joined(byte[]... pieces) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        Arrays.stream(pieces).forEach(all::writeBytes);
        return all.toByteArray();
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(UTF_8));
        }
        return packed.toByteArray();
    }
}
