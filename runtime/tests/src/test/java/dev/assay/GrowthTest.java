package dev.assay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Memory and work must grow in step with the number of systems and of parts. */
class GrowthTest {
    private static final int PART_ROWS = 100;

    private final Engine engine = Engine.builder().build();
    private final Evaluator evaluator =
            engine.open(Request.builder().metrics("wer").by("topic").ci(true).build());

    /** Compares 60 systems. All 10,000 trials' sums of their 30 statistics would take 144 MB. */
    public static final class ManySystems {
        public static void main(String[] args) {
            try (Engine engine = Engine.builder().build()) {
                List<Input> systems = IntStream.range(0, 60)
                        .mapToObj(system -> rows(system, system + 40))
                        .toList();
                Request request = Request.builder()
                        .metrics("bleu", "chrf")
                        .match(Request.Match.ORDER)
                        .build();
                System.out.print(engine.open(request).compare(systems).systems().size());
            }
        }
    }

    @AfterEach
    void close() {
        engine.close();
    }

    @Test
    void manySystemsAreTestedInASmallHeap() throws IOException, InterruptedException {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx80m",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        ManySystems.class.getName())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(child.getInputStream().readAllBytes(), UTF_8)).endsWith("60");
        assertThat(child.waitFor()).isZero();
    }

    /** Copying the sum for each part allocates about 70 times as much for ten times the parts. */
    @Test
    void tenTimesThePartsTakeAboutTenTimesTheAllocationToAdd() {
        List<Partial> parts = parts(100);
        allocatedToAdd(parts.subList(0, 10));

        assertThat(allocatedToAdd(parts)).isLessThan(15 * allocatedToAdd(parts.subList(0, 10)));
    }

    @Test
    void partsGiveTheWholeHoweverTheyAreBracketedAndStayAsTheyWere() {
        List<Partial> parts = parts(7);
        Partial head = sum(parts.subList(0, 3));
        byte[] before = head.toBytes();
        Partial fromRight = parts.get(6);
        for (int i = 5; i >= 0; i--) {
            fromRight = parts.get(i).plus(fromRight);
        }
        String whole = evaluator.score(rows(0, 7 * PART_ROWS)).toJson();

        for (Partial sum : List.of(sum(parts), fromRight, head.plus(sum(parts.subList(3, 7))))) {
            assertThat(evaluator.report(sum).toJson()).isEqualTo(whole);
            assertThat(evaluator.report(Partial.fromBytes(sum.toBytes())).toJson())
                    .isEqualTo(whole);
        }
        assertThat(head.toBytes()).isEqualTo(before);
    }

    @Test
    void aPartThatWaitsToBeAddedIsCheckedAtOnce() {
        Partial small = evaluator.tally(rows(500, 502), 501, 1, null);
        Partial sum = evaluator.tally(rows(0, 500), 1, 1, null).plus(small);
        Partial other = engine.open(Request.builder().metrics("cer").build()).tally(rows(0, 1));

        assertThatThrownBy(() -> sum.plus(small))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("both have row 501");
        assertThatThrownBy(() -> sum.plus(other))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("other metrics");
    }

    private List<Partial> parts(int count) {
        return IntStream.range(0, count)
                .mapToObj(part -> evaluator.tally(rows(part * PART_ROWS, (part + 1) * PART_ROWS)))
                .toList();
    }

    private long allocatedToAdd(List<Partial> parts) {
        ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = thread.getCurrentThreadAllocatedBytes();
        // Asking for the statistics adds any parts that still wait.
        assertThat(evaluator.statistics(sum(parts))).containsKey("wer");
        return thread.getCurrentThreadAllocatedBytes() - before;
    }

    private static Partial sum(List<Partial> parts) {
        return parts.stream().reduce(Partial::plus).orElseThrow();
    }

    private static Input rows(int from, int to) {
        List<Map<String, ?>> rows = new ArrayList<>();
        for (int i = from; i < to; i++) {
            rows.add(Map.of(
                    "topic", "t" + i % 2,
                    "prediction", "the ferry left pier " + i % 3 + " at " + i % 7,
                    "reference", "the ferry left pier 1 at 4"));
        }
        return Input.rows(rows);
    }
}
