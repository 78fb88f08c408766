package dev.assay.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.Assay;
import dev.assay.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Prints the gain of two threads over one, once warm. They take turns, so that a machine's drift cancels out. */
public final class Threads {
    private static final int WARM_UP_PAIRS = 6;
    private static final int PAIRS = 21;

    private Threads() {}

    public static void main(String[] args) throws IOException {
        Path file = Files.createTempFile("assay-bench-", ".jsonl");
        try {
            Files.write(
                    file,
                    new Corpus()
                            .rows(100_000, 20).stream()
                                    .map(row -> new String(Json.toBytes(row), UTF_8))
                                    .toList());
            for (String spec : List.of("bleu", "rouge:stem=true", "chrf")) {
                gains(spec, file, WARM_UP_PAIRS);
                double[] gains = gains(spec, file, PAIRS);
                System.out.printf(
                        Locale.ROOT,
                        "%s: %.2fx (quartiles %.2f and %.2f)%n",
                        spec,
                        gains[PAIRS / 2],
                        gains[PAIRS / 4],
                        gains[3 * PAIRS / 4]);
            }
        } finally {
            Files.delete(file);
        }
    }

    private static double[] gains(String spec, Path file, int pairs) {
        double[] gains = new double[pairs];
        Arrays.setAll(gains, unused -> nanoseconds(spec, file, 1) / nanoseconds(spec, file, 2));
        Arrays.sort(gains);
        return gains;
    }

    private static double nanoseconds(String spec, Path file, int threads) {
        long start = System.nanoTime();
        Assay.metrics(spec).threads(threads).score(file);
        return (double) (System.nanoTime() - start);
    }
}
