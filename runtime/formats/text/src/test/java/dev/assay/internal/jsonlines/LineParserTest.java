package dev.assay.internal.jsonlines;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.support.JsonValues;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LineParserTest {
    /** Each character stands for a byte. */
    private static final String[] GOOD = {
        "a",
        "several words",
        "\\n",
        "\\\"",
        "\\\\",
        "\\/",
        "\\u00e9",
        "\\u0000",
        "\\u4e2d",
        "\\ud83d\\ude00",
        "\\ud83d",
        "\\ude00",
        "?",
        "\303\251",
        "\360\237\230\200",
        "\177",
        "#",
        "]"
    };

    private static final String[] BAD = {"\\x", "\\u12", "\t", "\"", "\\", "\303", "\300\201", "\355\240\200"};
    private static final String[] SHAPES = {
        "%s", "[%s, %s, null]", "[1, %s]", "{%s: [%s]}", "[[%s], %s]", "[%s, {\"k\": %s}]"
    };

    @Test
    void readsLineAfterLineAsAPlainParserReadsEach() throws IOException {
        Random random = new Random(5);
        int refused = 0;
        for (int block = 0; block < 2000; block++) {
            String[] lines = {line(random), line(random), line(random)};
            byte[] bytes = String.join("\n", lines).getBytes(ISO_8859_1);
            LineParser parser = LineParser.over(bytes);
            for (int i = 0, start = 0; i < lines.length; start += lines[i++].length() + 1) {
                Object expected = plain(Arrays.copyOfRange(bytes, start, start + lines[i].length()));
                Object found = null;
                try {
                    parser.startLine(start, start + lines[i].length());
                    parser.nextToken();
                    Object value = RawRow.decoded(parser.readColumn());
                    found = parser.endLine() ? value : null;
                } catch (IOException e) {
                    assertThat(expected).as(lines[i], e).isNull();
                }
                assertThat(String.valueOf(found)).as(lines[i]).isEqualTo(String.valueOf(expected));
                if (found == null) {
                    refused++;
                    parser = LineParser.over(bytes);
                }
            }
        }
        assertThat(refused).isBetween(500, 3000);
    }

    private static Object plain(byte[] line) throws IOException {
        try (JsonParser parser = JsonValues.FACTORY.createParser(line)) {
            UTF_8.newDecoder().decode(ByteBuffer.wrap(line));
            parser.nextToken();
            Object value = JsonValues.readValue(parser);
            return parser.nextToken() == null ? value : null;
        } catch (JsonProcessingException | CharacterCodingException e) {
            return null;
        }
    }

    private static String line(Random random) {
        String shape = SHAPES[random.nextInt(SHAPES.length)];
        return shape.replace("%s", string(random)) + (random.nextInt(9) == 0 ? " \t" : "");
    }

    private static String string(Random random) {
        StringBuilder text = new StringBuilder("\"");
        for (int i = random.nextInt(8); i > 0; i--) {
            String[] pieces = random.nextInt(20) == 0 ? BAD : GOOD;
            text.append(pieces[random.nextInt(pieces.length)]);
        }
        return text + "\"";
    }

    @Test
    void aStringBreaksWhereAPlainLoopSays() {
        // What is searched for, and the bytes that differ from it by one or by the high bit.
        int[] telling = {0, 9, 10, 11, 0x1F, 0x20, 0x21, 0x22, 0x23, 0x5B, 0x5C, 0x5D, 0x80, 0x8A, 0xA2, 0xDC, 0xFF};
        Random random = new Random(9);
        for (int trial = 0; trial < 50_000; trial++) {
            byte[] bytes = new byte[random.nextInt(40)];
            int plain = random.nextInt(bytes.length + 1);
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = (byte) (i < plain ? 'a' : telling[random.nextInt(telling.length)]);
            }
            int to = random.nextInt(bytes.length + 1);
            int from = random.nextInt(to + 1);

            assertThat(LineParser.stringBreak(bytes, from, to))
                    .isEqualTo(IntStream.range(from, to)
                            .filter(i -> bytes[i] == '"' || bytes[i] == '\\' || (bytes[i] >= 0 && bytes[i] < ' '))
                            .findFirst()
                            .orElse(to));
        }
    }
}
