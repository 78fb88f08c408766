package dev.assay.metrics.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.metrics.text.Tokenizer;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SquadTextTest {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");
    private static final List<String> PIECES = List.of(
            "a", "A", "an", "The", "n", "x", " ", " ", "\t", "\u00A0", "-", "_", ".", "“", "é", "\u0301", "²", "7",
            "𠮷", "🚢");

    @Property(tries = 2000, seed = "1")
    void equalsTheRegularExpressions(@ForAll Random random) {
        String text = random.ints(random.nextInt(12), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
        String bare = text.toLowerCase(Locale.ROOT).replaceAll("\\p{Punct}", "");
        String naive = WORD.matcher(bare).replaceAll(word -> word.group().matches("a|an|the") ? " " : "$0");

        assertThat(Normalize.SQUAD.words.terms(text)).isEqualTo(Tokenizer.WHITESPACE.tokens(naive));
    }
}
