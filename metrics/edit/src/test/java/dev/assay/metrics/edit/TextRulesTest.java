package dev.assay.metrics.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.api.Whitespace;
import dev.assay.metrics.text.Tokenizer;
import dev.assay.metrics.text.internal.Analyzer;
import dev.assay.metrics.text.internal.Scanners;
import dev.assay.metrics.text.internal.TermFilter;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Holds the hand-written scanners equal to the regular expressions that they stand for. */
class TextRulesTest {
    private static final List<String> PIECES = List.of(
            "a", "B", "1", "5", ".", ".", ",", "-", "'s", " ", " ", "\t", "\n", "\u00A0", "\0", "(", "/", "~", "&amp;",
            "lt;", "港", "。", "！", "か", "🚢");
    private static final String ASIAN_MARKS =
            "[\u3001\u3002\u3008-\u3011\u3014-\u301F\u30FB\uFF01\uFF02\uFF08\uFF09\uFF0C\uFF0E\uFF1A\uFF1B\uFF1F\uFF61-\uFF65]";

    @Property(tries = 2000, seed = "1")
    void tercom(
            @ForAll Random random, @ForAll boolean normalized, @ForAll boolean noPunctuation, @ForAll boolean asian) {
        String text = text(random);
        TercomText tercom = new TercomText(false, normalized, noPunctuation, asian);
        String once = naiveTercom(text, normalized, noPunctuation, asian);

        assertThat(spaced(tercom.prediction(text))).isEqualTo(once);
        assertThat(spaced(tercom.reference(text))).isEqualTo(naiveTercom(once, normalized, noPunctuation, asian));
    }

    @Property(tries = 2000, seed = "2")
    void jiwer(@ForAll Random random) {
        String text = text(random);
        List<String> naive = Stream.of(
                        Whitespace.strip(text.replaceAll("(?U)\\s\\s+", " ")).split(" ", -1))
                .filter(word -> !word.isEmpty())
                .toList();

        assertThat(new Analyzer(Scanners.JIWER, false, TermFilter.NONE).terms(text))
                .isEqualTo(naive);
    }

    @Property(tries = 2000, seed = "3")
    void whispersBasicNormaliser(@ForAll Random random) {
        String pieces = "aB <>[]()'-\t\u0301\u00BD\u2121$";
        String text = random.ints(random.nextInt(14), 0, pieces.length())
                .mapToObj(i -> pieces.substring(i, i + 1))
                .collect(Collectors.joining());
        String spoken = text.toLowerCase(Locale.ROOT)
                .replaceAll("[<\\[][^>\\]]*[>\\]]", "")
                .replaceAll("\\([^)]+\\)", "");
        String naive = Normalizer.normalize(spoken, Normalizer.Form.NFKC).replaceAll("[\\p{M}\\p{S}\\p{P}]", " ");

        assertThat(Transcripts.basic(text).strip()).isEqualTo(spaced(naive.toLowerCase(Locale.ROOT)));
    }

    private static String text(Random random) {
        return random.ints(random.nextInt(14), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
    }

    private static String naiveTercom(String original, boolean normalized, boolean noPunctuation, boolean asian) {
        String text = Whitespace.stripEnd(original).toLowerCase(Locale.ROOT);
        if (normalized) {
            text = (" " + text.replace("\n-", "").replace("\n", " ") + " ")
                    .replace("&amp;", "&")
                    .replace("&lt;", "<")
                    .replaceAll("[\\p{Punct}&&[^',.-]]", " $0 ")
                    .replace("'s ", " 's ")
                    .replaceAll("(\\D)([.,])", "$1 $2 ")
                    .replaceAll("([.,])(\\D)", " $1 $2")
                    .replaceAll("(\\d)-", "$1 - ");
            text = asian ? text.replaceAll("\\p{IsHan}|" + ASIAN_MARKS, " $0 ") : text;
        }
        if (noPunctuation) {
            text = text.replaceAll("[.,?:;!\"()]" + (asian ? "|" + ASIAN_MARKS : ""), "");
        }
        return spaced(text);
    }

    private static String spaced(String text) {
        return String.join(" ", Tokenizer.WHITESPACE.tokens(text));
    }
}
