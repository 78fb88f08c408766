package dev.assay.metrics.text.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.api.Utf8Text;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TokensTest {
    @Test
    void holdsEveryCharacterAtEveryPlaceInEitherCase() {
        Tokens tokens = new Tokens();
        for (int c = 0; c < 0x11000; c++) {
            for (int place = c < 0x140 ? 0 : c % 19; place < 19; place += c < 0x140 ? 1 : 19) {
                String text = "Ab?À×Þ@[Z?ßzÿ`{÷AZ".substring(0, place) + Character.toString(c) + "Z?".repeat(place % 3);
                tokens.load(text);
                assertThat(tokens.text()).isEqualTo(text);
                tokens.loadLowerCase(Utf8Text.of(text));
                assertThat(tokens.text()).isEqualTo(PythonText.lower(text));
            }
        }
    }

    @ParameterizedTest
    @EnumSource(value = Scanners.class, names = "JIWER", mode = EnumSource.Mode.EXCLUDE)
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
            TokenizedRow row = EncoderTest.encode(new Encoder(analyzer, TermFilter.NONE), plain, List.of(wide));
            assertThat(row.prediction.ids).isEqualTo(row.references[0].ids);
        }
    }
}
