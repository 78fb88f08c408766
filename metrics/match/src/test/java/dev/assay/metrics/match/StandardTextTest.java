package dev.assay.metrics.match;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StandardTextTest {
    private static final List<String> WORDS = List.of(
            "The",
            "an",
            "a pier",
            "North",
            "U.S.",
            "O'Brien",
            "well-known",
            "(tide)",
            "café,",
            "42",
            "1999.",
            "\"so\"");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        The Eiffel Tower.       | eiffel tower
        C++ or C#               | c++ or c#
        B-, AB+                 | b- ab+
        pre- and post-war       | pre and postwar
        x>5 y!=-2               | x>5 y!=-2
        -$8 \u22123 -x -.50     | -8 -3 -x -0.5
        +5                      | 5
        COVID-19 No.5 so--7     | covid19 no5 so7
        1,000 1,00,000 18.0 007 | 1000 100000 18 7
        1e3 2.5e-2 0.0          | 1000 0.025 0
        1,5 1.2.10 v1.10        | 1,5 1.2.10 v1.10
        1/2 2^3 3:45            | 1/2 2^3 3:45
        1,000\u20132,000        | 1000-2000
        50%, $5.                | 50 5
        (A)                     | a
        vitamin A               | vitamin a
        A and C                 | a and c
        A, C                    | a c
        a + b                   | a + b
        The                     | the
        *                       | *
        “O’Brien”               | obrien
        北京。2.0倍             | 北 京 2 倍
        """)
    void keepsWhatChangesAnAnswer(String text, String words) {
        assertThat(String.join(" ", Normalize.STANDARD.words.terms(text))).isEqualTo(words);
    }

    @Property(tries = 500, seed = "1")
    void isSquadsRuleOnPlainWords(@ForAll Random random) {
        String text = random.ints(random.nextInt(8), 0, WORDS.size())
                .mapToObj(WORDS::get)
                .collect(Collectors.joining(" ", "", " ferry"));

        assertThat(Normalize.STANDARD.words.terms(text)).isEqualTo(Normalize.SQUAD.words.terms(text));
    }

    @Property(tries = 2000, seed = "2")
    void neverMakesAnAnswerBlank(@ForAll Random random) {
        String pieces = "a1 0.,e-+/$\u2212\u2013\u00A0。";
        String text = random.ints(random.nextInt(8), 0, pieces.length())
                .mapToObj(i -> pieces.substring(i, i + 1))
                .collect(Collectors.joining());

        assertThat(Normalize.STANDARD.words.terms(text).isEmpty())
                .isEqualTo(Normalize.NONE.words.terms(text).isEmpty());
    }
}
