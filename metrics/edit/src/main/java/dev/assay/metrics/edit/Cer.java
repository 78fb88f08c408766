package dev.assay.metrics.edit;

import dev.assay.api.Descriptor;
import dev.assay.api.Metric;
import dev.assay.api.Option;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import dev.assay.metrics.text.internal.Characters;
import java.util.List;

/** The {@code cer} metric: character error rate. */
public final class Cer implements Metric {
    private enum Spaces {
        KEEP,
        DROP
    }

    private static final Option<Spaces> SPACES = Option.choice("spaces", "drop leaves all whitespace out", Spaces.KEEP)
            .addedLater(Spaces.KEEP);

    @Override
    public Descriptor describe() {
        return ErrorRateScorer.describe("cer", "Character edits over the reference's length, as in jiwer", SPACES);
    }

    @Override
    public Scorer open(Setup setup) {
        boolean countsSpaces = setup.get(SPACES) == Spaces.KEEP;
        Characters characters = new Characters(
                setup.get(ErrorRateScorer.LOWERCASE),
                countsSpaces ? Characters.Spaces.TRIM : Characters.Spaces.DROP,
                setup.get(Transcripts.OPTION).rewrite());
        LengthLimit limit = new LengthLimit("cer", ErrorRateScorer.MOST_TOKENS, "characters");
        return new ErrorRateScorer(setup, limit, characters, countsSpaces) {
            @Override
            List<String> terms(String text) {
                return characters.terms(text);
            }
        };
    }
}
