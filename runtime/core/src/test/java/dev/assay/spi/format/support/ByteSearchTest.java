package dev.assay.spi.format.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ByteSearchTest {
    /** What is searched for, and the bytes that differ from it by one or by the high bit. */
    private static final int[] TELLING = {
        0, 9, 10, 11, 0x1F, 0x20, 0x21, 0x22, 0x23, 0x5B, 0x5C, 0x5D, 0x80, 0x8A, 0xA2, 0xDC, 0xFF
    };

    @Test
    void searchesEqualAPlainLoop() {
        Random random = new Random(9);
        for (int trial = 0; trial < 50_000; trial++) {
            byte[] bytes = new byte[random.nextInt(40)];
            int plain = random.nextInt(bytes.length + 1);
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = (byte) (i < plain ? 'a' : TELLING[random.nextInt(TELLING.length)]);
            }
            int to = random.nextInt(bytes.length + 1);
            int from = random.nextInt(to + 1);

            assertThat(ByteSearch.lineFeed(bytes, from, to))
                    .isEqualTo(IntStream.range(from, to)
                            .filter(i -> bytes[i] == '\n')
                            .findFirst()
                            .orElse(to));
            assertThat(ByteSearch.jsonStringBreak(bytes, from, to))
                    .isEqualTo(IntStream.range(from, to)
                            .filter(i -> bytes[i] == '"' || bytes[i] == '\\' || (bytes[i] >= 0 && bytes[i] < ' '))
                            .findFirst()
                            .orElse(to));
        }
    }
}
