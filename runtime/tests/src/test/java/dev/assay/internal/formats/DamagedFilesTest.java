package dev.assay.internal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.InputException;
import dev.assay.api.BadRowException;
import dev.assay.internal.rows.BadInputException;
import dev.assay.internal.rows.ByteSource;
import dev.assay.internal.rows.Chunk;
import dev.assay.internal.rows.RawRow;
import dev.assay.internal.rows.ReadOptions;
import dev.assay.internal.rows.RowReader;
import dev.assay.internal.rows.StreamSource;
import dev.assay.internal.rows.WhenUnanswered;
import dev.assay.internal.trec.QueryRows;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded damage may leave a file readable, but may never give anything but a clean error. */
class DamagedFilesTest {
    private static final int TRIALS = Integer.getInteger("assay.trials", 300);
    private static final byte[] TELLING = "\0\t\n\r \"',;:[]{}<>/\\-.019eE#".getBytes(UTF_8);

    private final Random random = new Random(6);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pandas.csv",
                "pandas.tsv",
                "pandas-utf16.csv",
                "pandas.json",
                "pandas-split.json",
                "pandas-table.json",
                "libreoffice.xlsx",
                "pandas.parquet",
                "pandas-none.parquet",
                "pandas-zstd.parquet",
                "pandas-v2.parquet"
            })
    void filesOfRows(String name) throws IOException {
        byte[] bytes = Reading.saved(name);

        expectCleanErrors(() -> Reading.of(name, damage(bytes)).texts());
    }

    @Test
    void theXmlInAWorkbook() throws IOException {
        Map<String, String> parts = new LinkedHashMap<>();
        try (ZipInputStream zip =
                new ZipInputStream(new ByteArrayInputStream(Reading.saved("types-calculated.xlsx")))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                parts.put(entry.getName(), new String(zip.readAllBytes(), UTF_8));
            }
        }
        parts.keySet().removeIf(name -> name.contains("theme") || name.startsWith("docProps"));
        List<String> names = List.copyOf(parts.keySet());

        expectCleanErrors(() -> {
            Map<String, String> damaged = new LinkedHashMap<>(parts);
            String name = names.get(random.nextInt(names.size()));
            damaged.put(name, new String(damage(parts.get(name).getBytes(UTF_8)), UTF_8));
            Workbooks.zip(damaged).map(row -> row.raw().names());
        });
    }

    @Test
    void trecFiles() throws IOException {
        byte[] run = "q1 Q0 d1 1 2.5 t\nq2 Q0 d1 1 -1e3 t\nq1 Q0 d2 2 0.5 t\n# note\nq2 Q0 dé 2 7 t\n".getBytes(UTF_8);
        byte[] qrels = "q1 0 d1 1\nq2 0 dé 2\nq1 0 d2 0\nq3 0 d1 -1\n".getBytes(UTF_8);

        for (int round = 0; round < 5; round++) {
            expectCleanErrors(() -> {
                boolean inRun = random.nextBoolean();
                try (ByteSource results = source(inRun ? damage(run) : run);
                        ByteSource judgments = source(inRun ? qrels : damage(qrels));
                        RowReader reader = new QueryRows(
                                        results,
                                        judgments,
                                        new ReadOptions(null, null, Map.of(), null, WhenUnanswered.SKIP, List.of()),
                                        false)
                                .open()) {
                    for (Chunk chunk = reader.next(2); chunk != null; chunk = reader.next(2)) {
                        for (int i = 0; i < chunk.size(); i++) {
                            RawRow row = chunk.row(i);
                            for (int column = 0; column < row.names().size(); column++) {
                                assertThat(String.valueOf(row.value(column))).doesNotContain("=NaN");
                            }
                        }
                    }
                }
            });
        }
    }

    private interface Trial {
        void run() throws IOException;
    }

    private static void expectCleanErrors(Trial trial) throws IOException {
        int refused = 0;
        for (int i = 0; i < TRIALS; i++) {
            try {
                trial.run();
            } catch (InputException | BadInputException | BadRowException e) {
                assertThat(e.getMessage()).endsWith(".").doesNotContain("Exception");
                refused++;
            }
        }
        assertThat(refused).isBetween(1, TRIALS - 1);
    }

    private byte[] damage(byte[] original) {
        byte[] bytes = Arrays.copyOf(
                original, random.nextInt(10) == 0 ? 1 + random.nextInt(original.length) : original.length);
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
            bytes[random.nextInt(bytes.length)] =
                    random.nextBoolean() ? TELLING[random.nextInt(TELLING.length)] : (byte) random.nextInt(256);
        }
        return bytes;
    }

    private static ByteSource source(byte[] bytes) {
        return new StreamSource("trec.txt", bytes.length, true, () -> new ByteArrayInputStream(bytes));
    }
}
