package dev.assay.spi.format.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ByteSearchTest {
    /** The neighbours of a line feed, and the edges of UTF-8's ranges. */
    private static final int[] TELLING = {
        0, 9, 10, 11, 0x7F, 0x80, 0x8A, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC1, 0xC2, 0xDF, 0xE0, 0xED, 0xEF, 0xF0, 0xF4,
        0xF5
    };

    @Test
    void searchesEqualAPlainLoopAndTheJdksDecoder() {
        Random random = new Random(9);
        for (int trial = 0; trial < 50_000; trial++) {
            byte[] bytes = new byte[random.nextInt(40)];
            int plain = random.nextInt(bytes.length + 1);
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = (byte) (i < plain ? 'a' : TELLING[random.nextInt(TELLING.length)]);
            }
            int to = random.nextInt(bytes.length + 1);
            int from = random.nextInt(to + 1);
            ByteBuffer range = ByteBuffer.wrap(bytes, from, to - from);
            boolean invalid = UTF_8.newDecoder()
                    .decode(range, CharBuffer.allocate(40), true)
                    .isError();

            assertThat(ByteSearch.lineFeed(bytes, from, to))
                    .isEqualTo(IntStream.range(from, to)
                            .filter(i -> bytes[i] == '\n')
                            .findFirst()
                            .orElse(to));
            assertThat(Utf8.firstInvalid(bytes, from, to)).isEqualTo(invalid ? range.position() : -1);
        }
    }
}
