package dev.assay.internal.fields;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.internal.json.Json;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LiteralTest {
    private static final List<String> PIECES = List.of(
            "[",
            "]",
            "(",
            ")",
            "{",
            "}",
            "'",
            "\"",
            ",",
            ":",
            " ",
            "\\",
            "\\u",
            "\\x",
            "\\U",
            "00",
            "ff",
            "1",
            "-",
            ".",
            "e",
            "None",
            "array(",
            "np.str_(",
            "dtype=",
            "'a'",
            "é",
            "\n",
            "\0",
            "😀");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ["it's", 'b', None, nan, True]                      | [it's, b, null, null, true]
            ['a' 'b']                                           | [a, b]
            [-1.  -2.5e-03 -inf]                                | [-1., -2.5e-03, -Infinity]
            ('a',)                                              | [a]
            {'a', 'b'}                                          | [a, b]
            {'a'}                                               | [a]
            {'d1': 2, 17: {}}                                   | {d1=2, 17={}}
            {'text': array(['a', 'b'], dtype=object)}           | {text=[a, b]}
            [np.str_('a'), np.float64(0.5)]                     | [a, 0.5]
            ['\\xe9\\u00e9\\U0001f600\\ud83d\\ude00\\'\\\\\\/'] | [éé😀😀'\\/]
            [1] see the index                                   | null
            [citation needed]                                   | null
            [1,000]                                             | null
            [2020-2021]                                         | null
            ['a' ... 'z']                                       | null
            ("quoted")                                          | null
            {'a': 1, 'a': 2}                                    | null
            """)
    void readsWhatPythonPrints(String text, String value) {
        assertThat(String.valueOf(Literal.parse(text))).isEqualTo(value);
    }

    @Test
    void refusesDeepNesting() {
        assertThatThrownBy(() -> Literal.parse("[".repeat(100_000))).hasMessageContaining("limit of 64");
        assertThatThrownBy(() -> Literal.parse("[" + "array(".repeat(100_000))).hasMessageContaining("limit of 64");
    }

    @Test
    void readsBackAnyTextsThatWereWrittenAsJson() {
        Random random = new Random(1);
        for (int trial = 0; trial < 5000; trial++) {
            List<String> texts = List.of(noise(random), noise(random));

            assertThat(Literal.parse(new String(Json.toBytes(texts), UTF_8))).isEqualTo(texts);
        }
    }

    @Test
    void takesNoiseAsALiteralOrAsText() {
        Random random = new Random(2);
        int literals = 0;
        int broken = 0;
        for (int trial = 0; trial < 100_000; trial++) {
            String text = "[" + noise(random) + (random.nextBoolean() ? "]" : "");
            if (Literal.parse(text) != null) {
                assertThat(text.strip()).endsWith("]");
                literals++;
            } else if (Literal.isBrokenList(text)) {
                broken++;
            }
        }
        assertThat(List.of(literals, broken)).allMatch(count -> count > 1000);
    }

    private static String noise(Random random) {
        StringBuilder text = new StringBuilder();
        for (int count = random.nextInt(9); count > 0; count--) {
            text.append(PIECES.get(random.nextInt(PIECES.size())));
        }
        return text.toString();
    }
}
