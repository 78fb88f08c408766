package dev.assay.metrics.text.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.api.Whitespace;
import dev.assay.metrics.text.Tokenizer;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

/** Holds each scanner to the passes that define it, written as regular expressions. */
class TokenizerTest {
    private static final String SPACE =
            "[\\t-\\r\\x1C-\\x20\\x85\\xA0\\u1680\\u2000-\\u200A\\u2028\\u2029\\u202F\\u205F\\u3000]";
    private static final String CHINESE =
            "[\\u2001-\\u2A6D\\u2E80-\\u2FDF\\u2FF0-\\u303F\\u3100-\\u312F\\u31A0-\\u31EF\\u3200-\\u4DB5"
                    + "\\u4E00-\\u9FBB\\uF900-\\uFA2D\\uFA30-\\uFA6A\\uFA70-\\uFAD9\\uFE10-\\uFE1F\\uFE30-\\uFE4F\\uFF00-\\uFFEF]";

    @Property(seed = "1", tries = 1500)
    void scannersEqualTheirDefinitions(@ForAll("seeds") long seed) {
        Random random = new Random(seed);
        // A long text crosses the stretches that the scanners work in.
        String text = random.nextInt(60) == 0
                ? "ab c".repeat(random.nextInt(700)) + Awkward.text(random, 2000)
                : Awkward.text(random, 14);
        String trimmed = text.replaceAll(SPACE + "+\\z", "");

        assertThat(Tokenizer.MTEVAL_13A.tokens(text)).as(text).isEqualTo(fourPasses(" " + unescape(trimmed) + " "));
        assertThat(Tokenizer.ZH.tokens(text))
                .as(text)
                .isEqualTo(
                        fourPasses(trimmed.replaceAll("\\A" + SPACE + "+", "").replaceAll(CHINESE, " $0 ")));
        assertThat(Tokenizer.INTL.tokens(text))
                .as(text)
                .isEqualTo(split(trimmed.replaceAll("(\\P{N})(\\p{P})", "$1 $2 ")
                        .replaceAll("(\\p{P})(\\P{N})", " $1 $2")
                        .replaceAll("\\p{S}", " $0 ")));
        assertThat(Tokenizer.WHITESPACE.tokens(text)).as(text).isEqualTo(split(text));
        assertThat(Tokenizer.CHAR.tokens(text)).as(text).isEqualTo(split(text.replaceAll("(?s).", "$0 ")));
        assertThat(Tokenizer.ASCII.tokens(text)).as(text).isEqualTo(split(text.replaceAll("[^A-Za-z0-9]", " ")));
    }

    @Provide
    Arbitrary<Long> seeds() {
        return Arbitraries.randomValue(Random::nextLong);
    }

    @Test
    void marksInARunAreTakenAsThePatternsConsumeThem() {
        assertThat(Tokenizer.MTEVAL_13A.tokens("a..5 1,000.5 well-known 3-4 &amp;lt;"))
                .containsExactly("a", ".", ".5", "1,000.5", "well-known", "3", "-", "4", "<");
    }

    @Test
    void unicodeKeepsWordsOfEveryScriptAndCutsUnspacedOnesByCharacter() {
        assertThat(Tokenizer.UNICODE.lowerCaseTokens("Cafe\u0301, don't! 날씨가 좋다. नमस्ते مرحبا 天気は42 น้ำ"))
                .containsExactly("café", "don", "t", "날씨가", "좋다", "नमस्ते", "مرحبا", "天", "気", "は", "42", "น้", "ำ");
    }

    @Test
    void lowerCaseIsPythons() {
        assertThat(PythonText.lower("ΑΣ-Α ΣΑΣ İ")).isEqualTo("ας-α σας i\u0307");
        assertThat(Tokenizer.ASCII.lowerCaseTokens("\u212Aelvin CAFÉ")).containsExactly("kelvin", "caf");
    }

    @Test
    void theTableOfSpacesAndTheTestForOneAgree() {
        Pattern space = Pattern.compile(SPACE);
        for (int c = 0; c <= 0x3100; c++) {
            boolean expected = space.matcher(Character.toString(c)).matches();
            assertThat(List.of(Whitespace.isSpace(c), Kinds.SPACES.indexOf(c) >= 0))
                    .containsOnly(expected);
        }
    }

    private static String unescape(String text) {
        return text.replace("<skipped>", "")
                .replace("-\n", "")
                .replace("\n", " ")
                .replace("&quot;", "\"")
                .replace("&amp;", "&")
                .replace("&lt;", "<")
                .replace("&gt;", ">");
    }

    private static List<String> fourPasses(String text) {
        return split(text.replaceAll("[\\p{Punct}&&[^',.-]]", " $0 ")
                .replaceAll("([^0-9])([.,])", "$1 $2 ")
                .replaceAll("([.,])([^0-9])", " $1 $2")
                .replaceAll("([0-9])-", "$1 - "));
    }

    private static List<String> split(String text) {
        return Pattern.compile(SPACE)
                .splitAsStream(text)
                .filter(token -> !token.isEmpty())
                .toList();
    }
}
