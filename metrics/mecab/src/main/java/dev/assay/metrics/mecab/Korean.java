package dev.assay.metrics.mecab;

import dev.assay.api.Segmenter;
import dev.assay.api.TokenizerProvider;
import java.util.HashMap;
import java.util.Map;

/** The tokeniser {@code ko-mecab}. */
public final class Korean implements TokenizerProvider {
    static Edition edition() {
        return new Edition(
                "mecab-ko-dic",
                "1.0.0",
                Map.of(
                        "sys.dic",
                        0x9DAC59F2L,
                        "unk.dic",
                        0xB5BCDC7EL,
                        "matrix.bin",
                        0x79F6FBD8L,
                        "char.bin",
                        0x2F51CFC2L),
                spacePenalties());
    }

    @Override
    public String name() {
        return "ko-mecab";
    }

    @Override
    public Segmenter open() {
        return Dictionaries.open(edition());
    }

    /** Particles and endings seldom follow a space. The figures are left-space-penalty-factor in the file dicrc. */
    private static Map<Integer, Integer> spacePenalties() {
        Map<Integer, Integer> penalties = new HashMap<>(Map.of(120, 6000, 210, 6000));
        for (int part : new int[] {100, 172, 183, 184, 185, 200, 220, 221, 222, 230}) {
            penalties.put(part, 3000);
        }
        return penalties;
    }
}
