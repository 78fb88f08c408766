package dev.assay.metrics.mecab;

import dev.assay.api.Segmenter;
import dev.assay.api.TokenizerProvider;
import java.util.Map;

/** The tokeniser {@code ja-mecab}. */
public final class Japanese implements TokenizerProvider {
    static Edition edition() {
        return new Edition(
                "ipadic",
                "1.0.0",
                Map.of(
                        "sys.dic",
                        0x810E011FL,
                        "unk.dic",
                        0x376C69D9L,
                        "matrix.bin",
                        0xCB58D176L,
                        "char.bin",
                        0xB923385FL),
                Map.of());
    }

    @Override
    public String name() {
        return "ja-mecab";
    }

    @Override
    public Segmenter open() {
        return Dictionaries.open(edition());
    }
}
