package dev.assay.internal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.InputException;
import dev.assay.formats.support.Reading;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            r.jsonl | {"prediction":"  | x   | 16 MiB
            r.json  | [{"prediction":" | x   | 16 MiB
            r.csv   | prediction~"     | x~  | line 2: the row is longer than the limit of 16 MiB
            r.csv   | prediction~      | x,  | 16,384
            r.json  | [{"logprobs":[   | 0,  | 1,000,000
            r.json  | [{"a":           | [   | limit of 64
            """)
    void refusesARowThatNeverEnds(String name, String start, String repeated, String limit) {
        byte[] head = start.replace('~', '\n').getBytes(UTF_8);
        byte[] unit = repeated.replace('~', '\n').getBytes(UTF_8);
        InputStream endless = new InputStream() {
            private long position;

            @Override
            public int read() {
                long at = position++;
                return at < head.length ? head[(int) at] : unit[(int) ((at - head.length) % unit.length)];
            }

            @Override
            public int read(byte[] bytes, int offset, int length) {
                assertThat(position).as("bytes read before the refusal").isLessThan(40 << 20);
                for (int i = offset; i < offset + length; i++) {
                    bytes[i] = (byte) read();
                }
                return length;
            }
        };
        assertThatThrownBy(new Reading(name, () -> endless)::texts)
                .isInstanceOf(InputException.class)
                .hasMessageContaining(limit);
    }

    @Test
    void countsTheValuesInALineButNotTheCommasInItsText() {
        String commas = "0,".repeat(1_000_001);

        assertThatThrownBy(Reading.of("r.jsonl", "{\"logprobs\":[" + commas + "0]}")::texts)
                .hasMessageContaining("limit of 1,000,000");
        assertThat(Reading.of("r.jsonl", "{\"prediction\":\"a\",\"reference\":\"b\",\"c\":\"\\\"" + commas + "\"}")
                        .texts())
                .containsExactly("a|b");
    }

    @Test
    void takesAThousandReferencesAndNoMore() {
        String row = "{\"prediction\":\"a\",\"references\":[%s\"b\"]}";

        assertThat(Reading.of("r.jsonl", row.formatted("\"b\",".repeat(999)))
                        .map(one -> one.references().size()))
                .containsExactly(1000);
        assertThatThrownBy(Reading.of("r.jsonl", row.formatted("\"b\",".repeat(1000)))::texts)
                .hasMessageContaining("1001 references, past the limit of 1000");
    }

    @Test
    void takesFourMillionCharactersOnEachSideAndNoMore() {
        String half = "x".repeat(2_000_000);
        String row = "{\"prediction\":\"%s\",\"references\":[\"" + half + "\",\"%s\"]}";
        assertThat(Reading.of("r.jsonl", row.formatted(half + half, half)).texts())
                .hasSize(1);
        assertThatThrownBy(Reading.of("r.jsonl", row.formatted(half + half + "x", half))::texts)
                .hasMessageContaining("\"prediction\" has 4,000,001 characters, past the limit of 4,000,000");
        assertThatThrownBy(Reading.of("r.jsonl", row.formatted("x", half + "x"))::texts)
                .hasMessageContaining("\"references\" has 4,000,001 characters");
    }

    @Test
    void refusesGzipThatExpandsTooFar() throws IOException {
        byte[] member = Reading.gzip((" ".repeat(1 << 20) + "\n").getBytes(UTF_8));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int i = 0; i < 100; i++) {
            bytes.write(member);
        }

        assertThatThrownBy(Reading.of("r.jsonl.gz", bytes.toByteArray())::texts).hasMessageContaining("500 times");
    }
}
