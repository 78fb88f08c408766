package dev.assay.metrics.chrf;

import dev.assay.api.Explanation;
import dev.assay.metrics.text.internal.Characters;
import dev.assay.metrics.text.internal.NgramTable;
import java.util.ArrayList;
import java.util.List;

/** Shows a prediction and its reference as they were written, with the character n-grams that they share marked. */
final class SharedCharacters {
    /** Shorter n-grams match by chance all over a sentence, and longer ones miss most words. */
    private static final int MARKED_ORDER = 4;

    private final Characters characters;
    private final int longest;

    SharedCharacters(Characters characters, int orders) {
        this.characters = characters;
        this.longest = Math.min(MARKED_ORDER, orders);
    }

    /** The n-gram length depends on the reference alone, so all systems' predictions are marked alike. */
    void show(String prediction, String reference, Explanation out) {
        List<String> predicted = characters.terms(prediction);
        List<String> expected = characters.terms(reference);
        int n = Math.max(1, Math.min(longest, expected.size()));
        String unit = ", shared character " + n + "-grams";
        addSpans("Prediction" + unit, prediction, NgramTable.mark(predicted, n, NgramTable.count(expected, n)), out);
        addSpans("Reference" + unit, reference, NgramTable.mark(expected, n, NgramTable.count(predicted, n)), out);
    }

    /**
     * Shows a text as it was written, with its matched characters marked. Whitespace that chrF ignores is marked only
     * between two marked characters.
     */
    private void addSpans(String title, String text, boolean[] termMarks, Explanation out) {
        List<String> spans = new ArrayList<>();
        int start = 0;
        int term = 0;
        boolean marked = false;
        for (int i = 0, next; i < text.length(); i = next) {
            next = text.offsetByCodePoints(i, 1);
            // Usually 1. It is 0 for ignored whitespace, and 2 for a dotted capital I when it is lower-cased.
            int terms = characters.terms(text.substring(i, next)).size();
            boolean mark = term < termMarks.length && termMarks[term] && (terms > 0 || marked);
            if (mark != marked && i > start) {
                spans.add(text.substring(start, i));
                start = i;
            }
            marked = mark;
            term += terms;
        }
        if (start < text.length()) {
            spans.add(text.substring(start));
        }
        boolean[] marks = new boolean[spans.size()];
        for (int i = marks.length - 1; i >= 0; i--, marked = !marked) {
            marks[i] = marked;
        }
        out.spans(title, spans, marks);
    }
}
