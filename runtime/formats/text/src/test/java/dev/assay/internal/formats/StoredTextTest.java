package dev.assay.internal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.formats.support.Reading;
import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compression and encodings. */
class StoredTextTest {
    private static final String ROW = "{\"prediction\":\"a\",\"reference\":\"b\"}\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "The ferry leaves at nine",
                "Паром уходит в девять",
                "الحافلة تغادر في التاسعة",
                "배는 아홉 시에 떠난다",
                "船は 9 時に出ます",
                "渡轮 9 点出发 🚢"
            })
    void readsUnicodeWithAndWithoutAMark(String text) throws IOException {
        String table = (text + " " + text + "\t\n") + "prediction\treference\n" + (text + "\t" + text + "\n").repeat(3);
        List<String> expected = Collections.nCopies(3, text + "|" + text);
        for (String charset : List.of("UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE")) {
            byte[] marked = ("\uFEFF" + table).getBytes(charset);
            assertThat(Reading.of("r.tsv", marked).texts()).as(charset).isEqualTo(expected);
            assertThat(Reading.of("r.tsv", table.getBytes(charset))
                            .encoding(charset)
                            .texts())
                    .isEqualTo(expected);
        }
        for (String charset : List.of("UTF-16LE", "UTF-16BE")) {
            byte[] bytes = table.getBytes(charset);
            assertThat(Reading.of("r.tsv", bytes).texts()).as(charset).isEqualTo(expected);
            assertThat(Reading.of("r.tsv", bytes).encoding("utf-16").texts()).isEqualTo(expected);
        }
    }

    @Test
    void obeysANamedEncodingThoughTheBytesAreUtf8Too() throws IOException {
        byte[] bytes = "prediction,reference\n为什么,b\n".getBytes("GBK");
        assertThat(Reading.of("r.csv", bytes).texts()).containsExactly("Ϊʲô|b");
        assertThat(Reading.of("r.csv", bytes).encoding("gbk").texts()).containsExactly("为什么|b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void leavesAMarkedFileAloneWhenTheFlagIsForAnother(String charset) throws IOException {
        byte[] bytes = "\uFEFFprediction,reference\ncafé,b\n".getBytes(charset);
        assertThat(Reading.of("r.csv", bytes).encoding("cp1252").texts()).containsExactly("café|b");
    }

    @Test
    void keepsAStrayZeroByteInUtf8() {
        assertThat(Reading.of("r.csv", "prediction,reference\na\0,b\n").texts()).containsExactly("a\0|b");
    }

    @Test
    void namesTheLineOfHalfASurrogatePair() {
        byte[] bytes = ("\uFEFF" + ROW + ROW + "?" + ROW).getBytes(StandardCharsets.UTF_16LE);
        bytes[2 * (1 + 2 * ROW.length()) + 1] = (byte) 0xDC;
        assertThatThrownBy(Reading.of("r.jsonl", bytes)::texts).hasMessageContaining("line 3: not valid UTF-16");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gzip", "zstd"})
    void readsWholeMembersAndRefusesAnythingElseAfterTheFirst(String compression) throws IOException {
        byte[] member = pack(compression, ROW.getBytes(UTF_8));
        byte[] two = Arrays.copyOf(member, 2 * member.length);
        System.arraycopy(member, 0, two, member.length, member.length);
        assertThat(Reading.of("r", two).texts()).containsExactly("a|b", "a|b");

        List<byte[]> damaged = new ArrayList<>();
        // The zstd library does not see a next frame until its first four bytes are there.
        for (int length = member.length + (compression.equals("zstd") ? 4 : 1); length < two.length; length++) {
            damaged.add(Arrays.copyOf(two, length));
        }
        two[member.length] = 'x';
        damaged.add(two);
        for (byte[] bytes : damaged) {
            assertThatThrownBy(Reading.of("r", bytes)::texts, "%d bytes of the second", bytes.length - member.length)
                    .hasMessageContaining("r is a " + compression + " file that is damaged");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"gzip", "zstd"})
    void tellsAFailingSourceFromDamage(String compression) throws IOException {
        Random random = new Random(3);
        StringBuilder rows = new StringBuilder("prediction,reference\n");
        for (int i = 0; i < 20_000; i++) {
            rows.append(random.nextLong()).append(",b\n");
        }
        byte[] packed = pack(compression, rows.toString().getBytes(UTF_8));
        assertThat(Reading.of("r", packed).texts()).hasSize(20_000);

        InputStream failing = new FilterInputStream(new ByteArrayInputStream(packed)) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                if (available() == 0) {
                    throw new IOException("the connection was reset");
                }
                return super.read(bytes, offset, length);
            }
        };
        assertThatThrownBy(new Reading("r", () -> failing)::texts).isInstanceOf(UncheckedIOException.class);
    }

    private static byte[] pack(String compression, byte[] bytes) throws IOException {
        if (compression.equals("gzip")) {
            return Reading.gzip(bytes);
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new ZstdOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }
}
