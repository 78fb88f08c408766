package dev.assay.internal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.formats.support.Damage;
import dev.assay.formats.support.Reading;
import dev.assay.internal.input.FileReading;
import dev.assay.spi.format.ByteSource;
import dev.assay.spi.format.Chunk;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.RowReader;
import dev.assay.spi.format.support.StreamSource;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded damage may leave a file readable, but may never give anything but a clean error. */
class DamagedFilesTest {
    private final Damage damage = new Damage();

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

        Damage.expectCleanErrors(() -> Reading.of(name, damage.to(bytes)).texts());
    }

    @Test
    void trecFiles() throws IOException {
        byte[] run = "q1 Q0 d1 1 2.5 t\nq2 Q0 d1 1 -1e3 t\nq1 Q0 d2 2 0.5 t\n# note\nq2 Q0 dé 2 7 t\n".getBytes(UTF_8);
        byte[] qrels = "q1 0 d1 1\nq2 0 dé 2\nq1 0 d2 0\nq3 0 d1 -1\n".getBytes(UTF_8);

        for (int round = 0; round < 5; round++) {
            Damage.expectCleanErrors(() -> {
                boolean inRun = damage.random.nextBoolean();
                try (ByteSource results = source(inRun ? damage.to(run) : run);
                        ByteSource judgments = source(inRun ? qrels : damage.to(qrels));
                        RowReader reader = new FileReading(null, null, null, Map.of(), List.of())
                                .queries(results, judgments, false)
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

    private static ByteSource source(byte[] bytes) {
        return new StreamSource("trec.txt", bytes.length, true, () -> new ByteArrayInputStream(bytes));
    }
}
