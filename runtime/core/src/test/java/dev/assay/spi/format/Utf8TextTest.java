package dev.assay.spi.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.api.Utf8;
import dev.assay.api.Utf8Text;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class Utf8TextTest {
    /** The edges of UTF-8's ranges. */
    private static final int[] TELLING_BYTES = {
        0, '<', 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC1, 0xC2, 0xDF, 0xE0, 0xED, 0xEF, 0xF0, 0xF4, 0xF5, 0xFF
    };

    private static final int[] TELLING_CHARACTERS = {
        0, '\n', ' ', ';', '<', '=', '?', '@', 'A', '[', 0x80, 0xFF, 0x301, 0x2581, 0x39FF, 0x3A00, 0xFFFD, 0x1F600
    };

    @Test
    void acceptsWhatTheJdksDecoderDoes() {
        Random random = new Random(9);
        for (int trial = 0; trial < 50_000; trial++) {
            byte[] bytes = new byte[random.nextInt(40)];
            int plain = random.nextInt(bytes.length + 1);
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = (byte) (i < plain ? 'a' : TELLING_BYTES[random.nextInt(TELLING_BYTES.length)]);
            }
            int to = random.nextInt(bytes.length + 1);
            int from = random.nextInt(to + 1);
            ByteBuffer range = ByteBuffer.wrap(bytes, from, to - from);
            CharBuffer decoded = CharBuffer.allocate(40);
            boolean invalid = UTF_8.newDecoder().decode(range, decoded, true).isError();

            assertThat(Utf8.firstInvalid(bytes, from, to)).isEqualTo(invalid ? range.position() : -1);
            assertThat(Utf8.decode(bytes, from, to))
                    .isEqualTo(invalid ? null : decoded.flip().toString());
        }
    }

    @Test
    void writesReadsAndAcceptsEveryCharacterAsTheJdkDoes() {
        assertThat(IntStream.rangeClosed(0, Character.MAX_CODE_POINT).filter(c -> !survives(c)))
                .isEmpty();
    }

    @Test
    void searchesEqualAPlainLoopWithinALargerArray() {
        Random random = new Random(4);
        for (int trial = 0; trial < 5000; trial++) {
            StringBuilder made = new StringBuilder();
            for (int i = random.nextInt(40); i > 0; i--) {
                made.appendCodePoint(
                        random.nextInt(8) == 0 ? TELLING_CHARACTERS[random.nextInt(TELLING_CHARACTERS.length)] : 'x');
            }
            String string = made.toString();
            byte[] own = string.getBytes(UTF_8);
            byte[] larger = ("<@" + string + "é[?<@ and more".substring(0, trial % 12)).getBytes(UTF_8);
            Utf8Text text = Utf8Text.of(larger, 2, 2 + own.length);

            assertThat(text).isEqualTo(Utf8Text.of(string)).hasToString(string);
            assertThat(text.isAscii()).isEqualTo(own.length == string.length());
            if (!string.isEmpty()) {
                assertThat(text.lastCodePoint()).isEqualTo(string.codePointBefore(string.length()));
            }
            int start = random.nextInt(own.length + 1);
            for (int c : TELLING_CHARACTERS) {
                if (c < 0x80) {
                    assertThat(text.indexOf((char) c, start))
                            .isEqualTo(IntStream.range(start, own.length)
                                    .filter(i -> own[i] == c)
                                    .findFirst()
                                    .orElse(-1));
                } else if (string.indexOf(c) >= 0) {
                    assertThat(text.mayHave(c, c) && text.mayHave(0x80, Character.MAX_CODE_POINT))
                            .isTrue();
                }
            }
            assertThat(text.mayHave(0x2581, 0x2581)).isEqualTo(string.indexOf(0x2581) >= 0);
        }
    }

    @Test
    void aSurrogateWithoutItsPairIsNoQuestionMark() {
        Utf8Text lone = Utf8Text.of("a?\uD800?");

        assertThat(lone).hasToString("a?\uD800?").isNotEqualTo(Utf8Text.of("a???"));
        assertThat(lone).isNotEqualTo(Utf8Text.of("a?\uD801?")).isEqualTo(Utf8Text.of("a?\uD800?"));
    }

    private static boolean survives(int c) {
        byte[] bytes = new byte[Utf8.WIDEST];
        int size = Utf8.put(c, bytes, 0);
        boolean surrogate = Character.getType(c) == Character.SURROGATE;
        return Utf8.codePointAt(bytes, 0) == c
                && Utf8.firstInvalid(bytes, 0, size) == (surrogate ? 0 : -1)
                && (surrogate
                        || Arrays.equals(
                                Arrays.copyOf(bytes, size),
                                Character.toString(c).getBytes(UTF_8)));
    }
}
