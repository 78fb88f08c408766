package dev.assay.internal.spool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.spi.format.Header;
import dev.assay.spi.format.Numeral;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.Unreadable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RowsByIdTest {
    private static final List<String> NAMES = List.of("value");

    @Test
    void handsOutRowsAsQueuesInMemoryWould() throws IOException {
        Random random = new Random(5);
        Map<String, ArrayDeque<String>> queues = new HashMap<>();
        try (RowsById rows = new RowsById(1)) {
            for (int step = 0; step < 30_000; step++) {
                String id = (random.nextBoolean() ? "0" : "") + random.nextInt(1000);
                ArrayDeque<String> queue = queues.computeIfAbsent(id, unused -> new ArrayDeque<>());
                if (random.nextInt(5) < 3) {
                    queue.add(step + "é".repeat(step % 9999 == 0 ? 600_000 : random.nextInt(200)));
                    rows.add(id, "here", new RawRow(NAMES, queue.getLast()));
                } else {
                    KeptRows.Kept kept = rows.take(id, false);
                    assertThat(kept == null ? null : kept.parsed().row().value(0))
                            .isEqualTo(queue.poll());
                }
            }
        }
    }

    @Test
    void keepsEveryKindOfValue() throws IOException {
        Object value = Arrays.asList(null, true, "\uD800", 1.5f, Map.of(7, Set.of("a")), new Unreadable("an error"));
        try (RowsById rows = new RowsById(1)) {
            rows.add(new Numeral("1.10"), "here", new RawRow(new Header(NAMES), value));
            KeptRows.Kept kept = rows.get(0);
            assertThat(kept.id()).isInstanceOf(Numeral.class).hasToString("1.10");
            assertThat(kept.parsed().row().names()).isInstanceOf(Header.class);
            assertThat(kept.parsed().row().value(0)).isEqualTo(value);
        }
    }
}
