package dev.assay.metrics.meteor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Holds the tokens and the synonyms to checksums of NLTK's. */
class NltkTest {
    @ParameterizedTest
    @CsvFileSource(resources = "/checksums.csv")
    void equalsNltk(String what, int number, long checksum) throws IOException {
        CRC32 sum = new CRC32();
        (what.equals("tokens") ? tokensOfOddSentences(number) : synonymsOfEveryForm(number))
                .forEachOrdered(words -> sum.update((String.join(" ", words) + "\n").getBytes(UTF_8)));
        assertThat(sum.getValue()).isEqualTo(checksum);
    }

    @Test
    void sentencesLoseNothingOfOddText() throws IOException {
        Chance chance = new Chance(-1);
        List<String> pieces = pieces();
        for (int trial = 0; trial < 20_000; trial++) {
            String text = chance.text(pieces, 12, "");
            assertThat(String.join("", Sentences.of(text)).replaceAll("\\s", ""))
                    .isEqualTo(text.replaceAll("\\s", ""));
        }
    }

    private static Stream<Collection<String>> tokensOfOddSentences(int seed) throws IOException {
        Chance chance = new Chance(seed);
        List<String> pieces = pieces();
        return Stream.generate(() -> chance.text(pieces, 10, "")).limit(1000).map(sentence -> {
            List<String> tokens = new ArrayList<>();
            Tokenize.WHITESPACE
                    .tokens(Punctuation.setApart(sentence))
                    .forEach(word -> Contractions.split(word, tokens));
            return tokens;
        });
    }

    /** The forms come from WordNet's index, which the build does not read. */
    private static Stream<Collection<String>> synonymsOfEveryForm(int count) throws IOException {
        Set<String> forms = new TreeSet<>();
        for (WordClass wordClass : WordClass.values()) {
            forms.addAll(firstWords(wordClass.file + ".exc"));
            for (String lemma : firstWords("index." + wordClass.file)) {
                if (!lemma.isEmpty() && !lemma.contains("_")) {
                    Stream.of("", "s", "es", "ed", "ing", "er", "est").forEach(ending -> forms.add(lemma + ending));
                }
            }
        }
        assertThat(forms.size()).isEqualTo(count);
        return forms.stream().map(form -> new TreeSet<>(WordNet.get().synonyms(form)));
    }

    private static List<String> firstWords(String file) throws IOException {
        try (InputStream in = NltkTest.class.getResourceAsStream("/net/sf/extjwnl/data/wordnet/wn30/" + file)) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> line.substring(0, line.indexOf(' ')))
                    .toList();
        }
    }

    private static List<String> pieces() throws IOException {
        String line =
                Files.readAllLines(Path.of("src/test/resources/pieces.txt")).get(0);
        return List.of(line.replace("\\n", "\n").split("\\|", -1));
    }
}
