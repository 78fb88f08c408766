package dev.assay.internal.fields;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextSignsTest {
    private static final List<String> RARE =
            List.of("<", "[", "<think>", "[/THINK]", "?", "\u0301", "\u3099", "„", "\uD83D\uDE00", "\uD800", "ļ");

    @ParameterizedTest
    @ValueSource(
            strings = {"<think>", "</think>", "<thinking>", "<reasoning>", "[THINK]", "[/THINK]", "<|channel|>", "<OR>"
            })
    void seesEveryTagThatIsSearchedFor(String tag) {
        assertThat(TextSigns.in("x < y, " + tag)).isEqualTo(TextSigns.TAG);
    }

    @Test
    void findsWhatAPlainSearchDoes() {
        Random random = new Random(4);
        for (int trial = 0; trial < 5000; trial++) {
            StringBuilder made = new StringBuilder();
            for (int i = random.nextInt(40); i > 0; i--) {
                made.append(random.nextInt(20) == 0 ? RARE.get(random.nextInt(RARE.size())) : "é");
            }
            String text = made.toString();
            boolean tag = text.contains("<think>") || text.contains("[/THINK]");
            boolean mayHaveMark = text.contains("\u0301") || text.contains("\u3099") || text.contains("\uD83D");

            assertThat(TextSigns.in(text))
                    .as(text)
                    .isEqualTo((tag ? TextSigns.TAG : 0) | (mayHaveMark ? TextSigns.MARK : 0));
        }
    }
}
