package dev.assay.internal.textfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.spi.format.support.StrictReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.apache.tika.detect.icu4j.CharsetDetector;
import org.apache.tika.detect.icu4j.CharsetMatch;
import org.jspecify.annotations.Nullable;

/** Finds a file's encoding: its byte-order mark's, else the named one, else UTF-16 if ICU sees that, else UTF-8. */
final class Encoding {
    private static final int SAMPLE_BYTES = 2048;

    private Encoding() {}

    static Charset of(byte[] head, @Nullable Charset named) throws IOException {
        byte[] sample = wideSample(head);
        boolean mayBeMarked = head.length > 0 && (head[0] == 0 || (head[0] & 0xFF) >= 0xFE);
        return named == null && !mayBeMarked && sample.length == 0 ? UTF_8 : Libraries.detect(head, sample, named);
    }

    /** Returns the same text as UTF-8. A bad byte is an error that names its line. */
    static InputStream toUtf8(String name, InputStream in, Charset charset) throws IOException {
        return charset.equals(UTF_8) ? in : Libraries.encode(new StrictReader(name, in, charset));
    }

    /**
     * Returns the pairs of bytes that hold one zero, or none if they are rare. ICU judges by the Latin
     * characters among the first 15 alone, and would take UTF-8 with one stray zero byte for UTF-16.
     */
    private static byte[] wideSample(byte[] head) {
        int length = Math.min(head.length, SAMPLE_BYTES);
        ByteArrayOutputStream pairs = new ByteArrayOutputStream();
        for (int i = 0; i + 1 < length; i += 2) {
            if ((head[i] == 0) != (head[i + 1] == 0)) {
                pairs.write(head, i, 2);
            }
        }
        return pairs.size() / 2 < 2 + length / 32 ? new byte[0] : pairs.toByteArray();
    }

    /** The calls to Commons IO and ICU. They stand apart so that a run on UTF-8 loads neither library. */
    private static final class Libraries {
        static Charset detect(byte[] head, byte[] sample, @Nullable Charset named) throws IOException {
            try (BOMInputStream marked = BOMInputStream.builder()
                    .setByteArray(head)
                    .setByteOrderMarks(
                            ByteOrderMark.UTF_8,
                            ByteOrderMark.UTF_16LE,
                            ByteOrderMark.UTF_16BE,
                            ByteOrderMark.UTF_32LE,
                            ByteOrderMark.UTF_32BE)
                    .get()) {
                if (marked.hasBOM()) {
                    return Charset.forName(marked.getBOMCharsetName());
                }
            }
            // The name "UTF-16" leaves the byte order open.
            if (named != null && !named.equals(StandardCharsets.UTF_16)) {
                return named;
            }
            for (CharsetMatch match : new CharsetDetector().setText(sample).detectAll()) {
                // U+0A00 is no character, but a line feed in the wrong byte order.
                if (sample.length > 0
                        && match.getName().startsWith("UTF-16")
                        && new String(head, match.getName()).indexOf(0x0A00) < 0) {
                    return Charset.forName(match.getName());
                }
            }
            return named == null ? UTF_8 : StandardCharsets.UTF_16LE;
        }

        static InputStream encode(StrictReader text) throws IOException {
            return ReaderInputStream.builder().setReader(text).setCharset(UTF_8).get();
        }
    }
}
