package dev.assay.metrics.mecab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.api.Segmenter;
import dev.assay.metrics.text.Tokenizer;
import java.io.IOException;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

class LatticeTest {
    @ParameterizedTest
    @CsvFileSource(resources = "/golden.csv")
    void equalsSacreBleuOnAHundredOddLines(String tokenizer, long seed, long checksum) throws IOException {
        Segmenter segmenter = Installed.open(tokenizer);
        OddLines lines = new OddLines(seed);
        CRC32 tokens = new CRC32();
        for (int i = 0; i < 100; i++) {
            String spaced = String.join(" ", segmenter.tokens(lines.line()));
            tokens.update((String.join(" ", Tokenizer.WHITESPACE.tokens(spaced)) + "\n").getBytes(UTF_8));
        }
        assertThat(tokens.getValue()).isEqualTo(checksum);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ja-mecab", "ko-mecab"})
    void equalsItsNaiveTwin(String tokenizer) throws IOException {
        Edition edition = Installed.edition(tokenizer);
        Dictionary dictionary = new Dictionary(Installed.folder(edition), edition);
        OddLines lines = new OddLines(-1);
        for (int i = 0; i < 300; i++) {
            String line = lines.line();
            assertThat(Lattice.morphemes(dictionary, line))
                    .as(line)
                    .isEqualTo(new NaiveLattice(dictionary, SeenText.of(line)).morphemes());
        }
    }

    @Test
    void stopsAtANulAsSacreBleuDoes() {
        assertThat(Installed.open("ja-mecab").tokens("船が\0出る です")).containsExactly("船", "が");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "ア", "ー", "가", "😀", "\uD800"})
    void losesNothingOfAVeryLongRun(String character) {
        String text = character.repeat(50_000);
        assertThat(String.join("", Installed.open("ja-mecab").tokens(text))).isEqualTo(text);
        assertThat(String.join("", Installed.open("ko-mecab").tokens(text))).isEqualTo(text);
    }
}
