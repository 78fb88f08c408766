package dev.assay.internal.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.spi.format.RangedSource;
import dev.assay.spi.format.support.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class LineRangeTest {
    @Test
    void aLineBelongsToTheRangeWhereItStarts() throws IOException {
        // The shares start at 0, 4 (just after a line feed), 8 (inside a syllable) and 12 (on a line feed).
        assertThat(starts("abc\nxyz한ij\nk".getBytes(UTF_8), 4)).containsExactly(0L, 4L, 13L, 13L, 14L);
    }

    @Property(seed = "1", tries = 300)
    void rangesAreWholeLinesAndCoverTheFile(
            @ForAll @Chars({'a', '\n', '\r', '한'}) @StringLength(min = 1, max = 60) String text,
            @ForAll @IntRange(min = 1, max = 20) int step)
            throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        List<Long> starts = starts(bytes, step);
        assertThat(starts).isSorted().startsWith(0L).endsWith((long) bytes.length);
        assertThat(starts)
                .allMatch(start -> start == 0 || start == bytes.length || bytes[start.intValue() - 1] == '\n');
    }

    @Test
    void aLineThatIsCutIsStillOverTheLimit() throws IOException {
        byte[] bytes = new byte[Limits.ROW_BYTES + 1000];
        assertThat(new LineRange(slices(bytes), bytes.length, 0, 1).size())
                .isStrictlyBetween(Limits.ROW_BYTES + 3L, (long) bytes.length);
    }

    private static List<Long> starts(byte[] bytes, int step) throws IOException {
        List<Long> starts = new ArrayList<>(List.of(0L));
        for (int from = 0; from < bytes.length; from += step) {
            LineRange range = new LineRange(slices(bytes), bytes.length, from, from + step);
            int start = Math.toIntExact(starts.get(starts.size() - 1));
            byte[] read = range.openCounting(0, range.size()).readAllBytes();
            assertThat(read).isEqualTo(Arrays.copyOfRange(bytes, start, start + read.length));
            assertThat(range.lineFeeds())
                    .isEqualTo(new String(read, UTF_8)
                            .chars()
                            .filter(c -> c == '\n')
                            .count());
            starts.add(start + range.size());
        }
        return starts;
    }

    private static RangedSource.Opener slices(byte[] bytes) {
        return (start, end) -> new ByteArrayInputStream(bytes, (int) start, (int) (end - start));
    }
}
