package dev.assay.metrics.perplexity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.api.CausalModel.Window;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class WindowsTest {
    private static final int BOS = -1;

    @Test
    void startsEachWindowWithBosAndMovesByTheStride() {
        List<Window> cut = new ArrayList<>();
        new Windows(4, 2, OptionalInt.of(BOS)).cut(new int[] {0, 1, 2, 3, 4, 5}, 0, cut::add);

        assertThat(cut)
                .extracting(window -> Arrays.toString(window.ids()) + window.scored())
                .containsExactly("[-1, 0, 1, 2]3", "[-1, 2, 3, 4]2", "[-1, 4, 5]1");
    }

    @Property(seed = "11")
    void scoresEachTokenAfterThePromptOnce(
            @ForAll @IntRange(max = 60) int length,
            @ForAll @IntRange(max = 60) int prompt,
            @ForAll @IntRange(min = 2, max = 12) int context,
            @ForAll @IntRange(min = 1, max = 11) int stride,
            @ForAll boolean bos) {
        List<Integer> scored = new ArrayList<>();
        new Windows(context, Math.min(stride, context - 1), bos ? OptionalInt.of(BOS) : OptionalInt.empty())
                .cut(IntStream.range(0, length).toArray(), prompt, window -> {
                    int[] ids = window.ids();
                    assertThat(ids.length).isBetween(window.scored() + 1, context);
                    Arrays.stream(ids, ids.length - window.scored(), ids.length).forEach(scored::add);
                });

        int first = prompt == 0 && !bos ? 1 : prompt;
        assertThat(scored).isEqualTo(IntStream.range(first, length).boxed().toList());
    }
}
