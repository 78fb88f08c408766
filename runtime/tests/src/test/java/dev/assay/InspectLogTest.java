package dev.assay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class InspectLogTest {
    private static final Path SAVED = Path.of("src/test/resources/saved/inspect.eval");
    private static final String HEADER = "header.json";
    private static final String SUCCESS = "{\"status\": \"success\"}";

    private final Engine engine = Engine.builder().build();
    private final Evaluator marks =
            engine.open(Request.builder().metrics("value:field=mark").build());

    @AfterEach
    void close() {
        engine.close();
    }

    /** Inspect marked the first two samples C and then I, and the third C twice. Its accuracy is 2/3. */
    @Test
    void aLogHasARowForEachSampleAndEpoch() throws IOException {
        Request request = Request.builder()
                .metrics("value:field=scores.includes.value,as=own", "numeric_match", "numeric_match:samples=pass^2")
                .extract("last-number")
                .by("metadata.parity")
                .build();
        List<Double> rows = new ArrayList<>();
        // The name does not say what it is.
        Report report = engine.open(request)
                .score(stream("upload", Files.readAllBytes(SAVED)), row -> rows.add(row.score("own")));

        assertThat(rows).containsExactly(1.0, 0.0, 1.0, 0.0, 1.0, 1.0);
        assertThat(report.metrics().get("numeric_match").score()).isEqualTo(2 / 3.0);
        assertThat(report.metrics().get("numeric_match/pass^2").score()).isCloseTo(1 / 3.0, within(1e-12));
        assertThat(report.groups().get("odd").metrics().get("own").score()).isEqualTo(0.75);
    }

    /** Two clusters can give no p below 0.5, where eight independent rows would give 0.008. */
    @Test
    void logsPairBySampleAndTheirEpochsAreOneCluster() throws IOException {
        List<String> old = new ArrayList<>();
        List<String> fresh = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            old.addAll(sample(i % 2, 1 + i / 2, "I"));
            fresh.addAll(0, sample(i % 2, 1 + i / 2, "C"));
        }
        old.addAll(List.of(HEADER, SUCCESS));
        fresh.addAll(List.of(HEADER, SUCCESS));
        Comparison comparison =
                marks.compare(List.of(log(old.toArray(String[]::new)), log(fresh.toArray(String[]::new))));

        assertThat(comparison.systems().get(1).differences().get("mark").delta())
                .isEqualTo(1);
        assertThat(comparison.systems().get(1).differences().get("mark").pValue())
                .isCloseTo(0.5, within(0.05));
    }

    @Test
    void aRunThatDidNotFinishIsRefused() {
        String sample = "samples/1_epoch_1.json";

        assertThatThrownBy(() -> marks.score(log(sample, "{\"mark\": 1}", HEADER, "{\"status\": \"cancelled\"}")))
                .hasMessageContainingAll("did not finish", "cancelled", "eval-retry");
        assertThatThrownBy(() -> marks.score(log(sample, "{\"mark\": 1}"))).hasMessageContaining("did not finish");
        assertThatThrownBy(() -> marks.score(log(HEADER, SUCCESS))).hasMessageContaining("without samples");
    }

    @Test
    void onlyTheTranscriptMayPassTheLimitsOnARow() throws IOException {
        String sample = "samples/1_epoch_1.json";
        String large = "[" + ("\"" + "x".repeat(1 << 20) + "\",").repeat(17) + "[".repeat(99) + "]".repeat(100);

        assertThat(marks.score(log(HEADER, SUCCESS, sample, "{\"events\": " + large + ", \"mark\": 1}"))
                        .rows())
                .isEqualTo(1);
        assertThatThrownBy(() -> marks.score(log(HEADER, SUCCESS, sample, "{\"store\": " + large + "}")))
                .hasMessageContaining("limit of 16 MiB");
        assertThatThrownBy(() -> marks.score(log(HEADER, SUCCESS, sample, "{}" + " ".repeat(65 << 20))))
                .hasMessageContaining("expands past the limit");
    }

    @Test
    void aDamagedLogIsRefusedOrGivesItsScore() throws IOException {
        Evaluator evaluator = engine.open(Request.builder()
                .metrics("value:field=scores.includes.value,as=own")
                .build());
        byte[] whole = Files.readAllBytes(SAVED);
        Random random = new Random(93);
        int refused = 0;
        for (int trial = 0; trial < 300; trial++) {
            byte[] bytes = Arrays.copyOf(whole, trial % 10 == 0 ? 4 + random.nextInt(whole.length - 4) : whole.length);
            bytes[4 + random.nextInt(bytes.length - 4)] ^= (byte) (1 + random.nextInt(255));
            try {
                assertThat(evaluator
                                .score(stream("a.eval", bytes))
                                .metrics()
                                .get("own")
                                .score())
                        .isEqualTo(2 / 3.0);
            } catch (InputException e) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(100);
    }

    private static List<String> sample(int id, int epoch, String mark) {
        return List.of(
                "samples/" + id + "_epoch_" + epoch + ".json",
                "{\"id\": " + id + ", \"epoch\": " + epoch + ", \"mark\": \"" + mark + "\"}");
    }

    /** Packs entries with deflate, as older releases of Inspect did. */
    private static Input log(String... namesAndTexts) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (int i = 0; i < namesAndTexts.length; i += 2) {
                zip.putNextEntry(new ZipEntry(namesAndTexts[i]));
                zip.write(namesAndTexts[i + 1].getBytes(UTF_8));
            }
        }
        return stream("a.eval", bytes.toByteArray());
    }

    private static Input stream(String name, byte[] bytes) {
        return Input.stream(name, new ByteArrayInputStream(bytes));
    }
}
