package dev.assay.spi.format.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class BracketsTest {
    /** Some differ from a bracket by one bit, and some have a bracket's code in one of their two bytes. */
    private static final String[] PIECES = "a| |;|=|Z|]|¼|Û|\0|ļ|㰀|🥞|<|[".split("\\|", -1);

    @Test
    void agreesWithContains() {
        Random random = new Random(13);
        for (int i = 0; i < 20_000; i++) {
            String text = random.ints(random.nextInt(20), 0, PIECES.length)
                    .mapToObj(piece -> PIECES[piece])
                    .collect(Collectors.joining());

            assertThat(ByteSearch.hasBracket(text)).as(text).isEqualTo(text.contains("<") || text.contains("["));
        }
    }
}
