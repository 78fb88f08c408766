package dev.assay.metrics.text.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.api.Utf8Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EncoderTest {
    /** One encoder serves many rows, so that whatever it keeps between them is tested too. */
    @ParameterizedTest
    @EnumSource(TermFilter.class)
    void idsAreEqualExactlyWhereTermsAre(TermFilter filter) {
        Random random = new Random(2);
        Analyzer analyzer = new Analyzer(Scanners.WHITESPACE, true, filter);
        Encoder encoder = new Encoder(analyzer, filter);
        List<String> references = List.of("");
        for (int row = 0; row < 1500; row++) {
            int pieces = row % 100 == 99 ? 60_000 : 60;
            if (random.nextInt(3) > 0) {
                references = List.of(Awkward.text(random, pieces), Awkward.text(random, 20));
            }
            String prediction = Awkward.text(random, pieces);
            TokenizedRow encoded = encode(encoder, prediction, references);

            Map<String, Integer> ids = new HashMap<>();
            for (int r = 0; r < references.size(); r++) {
                check(encoded.references[r], references.get(r), analyzer, ids);
            }
            check(encoded.prediction, prediction, analyzer, ids);
            assertThat(encoded.vocabularySize).isEqualTo(ids.size());
        }
    }

    @Test
    void wordsThatDifferOnlyInAWideCharacterOrInLengthAreToldApart() {
        String text = "xĀ xā xÿ x x\0 abcdefghijklmno abcdefghijklmnp abcdefghijklmnoa abcdefghijklmnob xā";
        TokenizedRow row = encode(
                new Encoder(new Analyzer(Scanners.WHITESPACE, false, TermFilter.NONE), TermFilter.NONE),
                text,
                List.of(""));
        assertThat(row.prediction.ids).containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8, 1);
    }

    @Test
    void stemsStillMatchAfterMoreWordsThanAreRemembered() {
        Encoder encoder = new Encoder(new Analyzer(Scanners.WHITESPACE, false, TermFilter.STEM), TermFilter.STEM);
        for (int n = 0; n < 40_000; n++) {
            String word = (n % 2 == 0 ? "cat" : "a-rather-long-cat") + n;
            TokenizedRow row = encode(encoder, "dogs " + word + "s bird", List.of(word + " dog"));
            assertThat(row.references[0].ids).containsExactly(0, 1);
            assertThat(row.prediction.ids).containsExactly(1, 0, 2);
        }
    }

    static TokenizedRow encode(Encoder encoder, String prediction, List<String> references) {
        return encoder.encode(
                Utf8Text.of(prediction), references.stream().map(Utf8Text::of).toList());
    }

    private static void check(TokenizedText encoded, String text, Analyzer analyzer, Map<String, Integer> ids) {
        List<Integer> expected = new ArrayList<>();
        List<Integer> lineEnds = new ArrayList<>();
        for (String line : text.split("\n", -1)) {
            List<String> terms = analyzer.terms(line);
            terms.forEach(term -> expected.add(ids.computeIfAbsent(term, unused -> ids.size())));
            if (!terms.isEmpty()) {
                lineEnds.add(expected.size());
            }
        }
        assertThat(Arrays.stream(encoded.ids).boxed().toList()).isEqualTo(expected);
        assertThat(Arrays.stream(encoded.lineEnds).boxed().toList()).isEqualTo(lineEnds);
    }
}
