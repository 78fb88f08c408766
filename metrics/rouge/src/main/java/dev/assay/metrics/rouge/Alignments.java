package dev.assay.metrics.rouge;

import dev.assay.api.Explanation;
import dev.assay.metrics.text.internal.TokenizedText;
import java.util.List;
import java.util.StringJoiner;

/** Shows which tokens an alignment paired. */
final class Alignments {
    private Alignments() {}

    /** Returns the text with its line breaks forgotten. */
    static TokenizedText oneLine(TokenizedText text) {
        return new TokenizedText(
                text.ids, text.ids.length == 0 ? new int[0] : new int[] {text.ids.length}, text.droppedLetters);
    }

    /** {@code partners} has a prediction position, or -1, for each reference position. */
    static void explain(int[] partners, List<String> predictionTerms, List<String> referenceTerms, Explanation out) {
        boolean[] inPrediction = new boolean[predictionTerms.size()];
        boolean[] inReference = new boolean[referenceTerms.size()];
        StringJoiner shared = new StringJoiner(" ", "In common: ", "").setEmptyValue("Nothing in common.");
        for (int i = 0; i < inReference.length; i++) {
            if (partners[i] >= 0) {
                inReference[i] = true;
                inPrediction[partners[i]] = true;
                shared.add(referenceTerms.get(i));
            }
        }
        out.matches("Prediction", predictionTerms, inPrediction);
        out.matches("Reference", referenceTerms, inReference);
        out.note(shared.toString());
    }
}
