package dev.assay.internal.fields;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.api.Utf8Text;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TagsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"<think>", "</think>", "<thinking>", "<reasoning>", "[THINK]", "[/THINK]", "<|channel|>", "<OR>"
            })
    void seesEveryTagThatIsSearchedFor(String tag) {
        assertThat(Tags.mayBeIn(Utf8Text.of("x < y, [é] " + tag))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "think", "x < y", "a[0] <", "<é ["})
    void passesOverOtherBrackets(String text) {
        assertThat(Tags.mayBeIn(Utf8Text.of(text))).isFalse();
    }
}
