package dev.assay.spi.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.api.ByteSearch;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ByteSearchTest {
    @Test
    void findEqualsAPlainLoop() {
        Random random = new Random(9);
        for (int trial = 0; trial < 50_000; trial++) {
            char wanted = (char) random.nextInt(0x80);
            int[] alike = {wanted, wanted - 1, wanted + 1, wanted | 0x80, 0, 0x80, 0xFF};
            byte[] bytes = new byte[random.nextInt(40)];
            int plain = random.nextInt(bytes.length + 1);
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = (byte) (i < plain ? wanted ^ 0x40 : alike[random.nextInt(alike.length)]);
            }
            int to = random.nextInt(bytes.length + 1);
            int from = random.nextInt(to + 1);

            assertThat(ByteSearch.find(wanted, bytes, from, to))
                    .isEqualTo(IntStream.range(from, to)
                            .filter(i -> bytes[i] == wanted)
                            .findFirst()
                            .orElse(to));
        }
    }
}
