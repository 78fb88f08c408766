package dev.assay.metrics.text.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.metrics.text.Tokenizer;
import java.text.Normalizer;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NfcTest {
    private static final int[] MARKS = IntStream.range(0, 0x1F000)
            .filter(c -> Category.of(c) == Category.MARK)
            .toArray();
    private static final int[] COMMON_MARKS = {0x301, 0x316, 0x323, 0x334, 0x344, 0x345, 0xF73, 0x1D165};
    private static final String[] BASES = {"", "a", "ệ", "ᾂ", "\u1100\u1161", "\u0DD9", "😀", " ", "\uD800"};

    @Test
    void equalsTheJdkOnLongRunsOfMarks() {
        Random random = new Random(3);
        for (int trial = 0; trial < 300; trial++) {
            StringBuilder text = new StringBuilder();
            for (int run = 0; run < 3; run++) {
                text.append(BASES[random.nextInt(BASES.length)]);
                int[] marks = random.nextBoolean() ? MARKS : COMMON_MARKS;
                random.ints(random.nextInt(300), 0, marks.length).forEach(i -> text.appendCodePoint(marks[i]));
            }
            assertThat(Nfc.of(text.toString())).isEqualTo(Normalizer.normalize(text, Normalizer.Form.NFC));
        }
    }

    /** The JDK alone would take the better part of an hour. */
    @Test
    void ordersAMillionMarks() {
        int pairs = 500_000;
        // The mark below has the lower class, so all of them come first. One accent then joins the letter.
        assertThat(Tokenizer.UNICODE.tokens("a" + "\u0301\u0316".repeat(pairs)))
                .containsExactly("á" + "\u0316".repeat(pairs) + "\u0301".repeat(pairs - 1));
    }
}
