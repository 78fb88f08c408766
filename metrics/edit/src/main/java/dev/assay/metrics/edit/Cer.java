package dev.assay.metrics.edit;

import dev.assay.api.Descriptor;
import dev.assay.api.Metric;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import dev.assay.metrics.text.internal.Characters;
import java.util.List;

/** The {@code cer} metric: character error rate. */
public final class Cer implements Metric {
    @Override
    public Descriptor describe() {
        return ErrorRateScorer.describe("cer", "Character edits over the reference's length, as in jiwer");
    }

    @Override
    public Scorer open(Setup setup) {
        Characters characters = new Characters(setup.get(ErrorRateScorer.LOWERCASE), Characters.Spaces.TRIM);
        return new ErrorRateScorer(new LengthLimit("cer", ErrorRateScorer.MOST_TOKENS, "characters"), characters) {
            @Override
            List<String> terms(String text) {
                return characters.terms(text);
            }
        };
    }
}
