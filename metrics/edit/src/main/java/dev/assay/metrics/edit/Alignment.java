package dev.assay.metrics.edit;

import dev.assay.api.Explanation;
import java.util.ArrayList;
import java.util.List;

/** The edits that turn a reference into a prediction. */
final class Alignment {
    static final int DELETED = -1;

    /** By token of the reference: the position of the prediction's token that stands for it, or {@link #DELETED}. */
    final int[] partners;

    final int substitutions;
    final int deletions;
    final int insertions;

    Alignment(int[] reference, int[] prediction, int[] partners) {
        int paired = 0;
        int unequal = 0;
        for (int j = 0; j < reference.length; j++) {
            if (partners[j] != DELETED) {
                paired++;
                unequal += reference[j] == prediction[partners[j]] ? 0 : 1;
            }
        }
        this.partners = partners;
        this.substitutions = unequal;
        this.deletions = reference.length - paired;
        this.insertions = prediction.length - paired;
    }

    int edits() {
        return substitutions + deletions + insertions;
    }

    /** Marks the tokens that needed no edit, and lists the edits. */
    void explain(List<String> reference, List<String> prediction, String predictionTitle, Explanation out) {
        boolean[] referenceKept = new boolean[reference.size()];
        boolean[] predictionKept = new boolean[prediction.size()];
        List<List<Object>> edits = new ArrayList<>();
        int next = 0;
        for (int j = 0; j <= reference.size(); j++) {
            int partner = j < reference.size() ? partners[j] : prediction.size();
            for (; next < partner; next++) {
                edits.add(List.of("insertion", "", quote(prediction.get(next))));
            }
            if (partner == DELETED) {
                edits.add(List.of("deletion", quote(reference.get(j)), ""));
            } else if (j < reference.size()) {
                referenceKept[j] = reference.get(j).equals(prediction.get(partner));
                predictionKept[partner] = referenceKept[j];
                if (!referenceKept[j]) {
                    edits.add(List.of("substitution", quote(reference.get(j)), quote(prediction.get(partner))));
                }
                next++;
            }
        }
        out.matches(predictionTitle, prediction, predictionKept);
        out.matches("Reference", reference, referenceKept);
        if (!edits.isEmpty()) {
            out.table("Edits", List.of("edit", "in reference", "in prediction"), edits);
        }
    }

    /** A token may be a space. */
    private static String quote(String token) {
        return '"' + token + '"';
    }
}
