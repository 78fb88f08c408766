package dev.assay.metrics.text.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Latin-1 text takes a quicker way than any other, and must end the same. */
class TokensTest {
    @Test
    void holdsEveryCharacterAtEveryPlaceInEitherCase() {
        Tokens tokens = new Tokens();
        for (char c = 0; c < 0x130; c++) {
            for (int place = 0; place < 19; place++) {
                String text = "Ab?À×Þ@[Z?ßzÿ`{÷AZ".substring(0, place) + c + "Z?".repeat(place % 3);
                tokens.load(text);
                assertThat(tokens.text()).isEqualTo(text);
                tokens.loadLowerCase(text);
                assertThat(tokens.text()).isEqualTo(text.toLowerCase(Locale.ROOT));
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Scanners.class)
    void aWideSpaceInPlaceOfAPlainOneChangesNoTerm(Scanners scanner) {
        Random random = new Random(4);
        for (int trial = 0; trial < 1000; trial++) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(40), 0, random.nextBoolean() ? 0x80 : 0x100)
                    .forEach(text::appendCodePoint);
            Analyzer analyzer = new Analyzer(scanner, random.nextBoolean(), TermFilter.NONE);
            String plain = text + " x x";
            String wide = text + " x\u3000x";
            assertThat(analyzer.terms(wide)).isEqualTo(analyzer.terms(plain));
            TokenizedRow row = new Encoder(analyzer, TermFilter.NONE).encode(plain, List.of(wide));
            assertThat(row.prediction.ids).isEqualTo(row.references[0].ids);
        }
    }
}
