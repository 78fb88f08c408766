package dev.assay.metrics.text.internal;

import dev.assay.api.Utf8Text;
import java.util.Arrays;
import java.util.List;

/** Turns rows into term ids for one analyzer on one thread. */
final class Encoder {
    private final Analyzer analyzer;
    private final Numbering numbering;
    private final boolean dropsTokens;
    private final Tokens tokens = new Tokens();
    private final Ints lineEnds = new Ints();

    private List<Utf8Text> lastReferences = List.of();
    private TokenizedText[] encodedReferences = new TokenizedText[0];
    private int referenceTerms;

    Encoder(Analyzer analyzer, TermFilter filter) {
        this.analyzer = analyzer;
        this.numbering = filter == TermFilter.NONE ? new Vocabulary() : new FilteredNumbering(filter);
        this.dropsTokens = filter == TermFilter.STOP || filter == TermFilter.STOP_AND_STEM;
    }

    TokenizedRow encode(Utf8Text prediction, List<Utf8Text> references) {
        // Systems under comparison arrive one after another with the same references.
        if (isLast(references)) {
            numbering.truncate(referenceTerms);
        } else {
            encodeReferences(references);
        }
        TokenizedText encoded = encode(prediction);
        return new TokenizedRow(encoded, encodedReferences, numbering.size());
    }

    private boolean isLast(List<Utf8Text> references) {
        boolean same = references.size() == lastReferences.size();
        for (int i = 0; same && i < references.size(); i++) {
            same = references.get(i).equals(lastReferences.get(i));
        }
        return same;
    }

    private void encodeReferences(List<Utf8Text> references) {
        // A tokeniser from another jar may throw, and the next row must not then reuse half of the work.
        lastReferences = List.of();
        numbering.truncate(0);
        encodedReferences = new TokenizedText[references.size()];
        for (int i = 0; i < encodedReferences.length; i++) {
            encodedReferences[i] = encode(references.get(i));
        }
        lastReferences = references;
        referenceTerms = numbering.size();
    }

    private TokenizedText encode(Utf8Text text) {
        analyzer.scan(text, tokens);
        int[] ids = numbering.intern(tokens);
        int size = 0;
        lineEnds.clear();
        for (int line = 0, first = 0; first < ids.length; line++) {
            int last = line < tokens.lineBreaks.size() ? tokens.lineBreaks.get(line) : ids.length;
            int end = dropsTokens ? closeGaps(ids, first, last, size) : last;
            if (end > size) {
                lineEnds.add(end);
            }
            size = end;
            first = last;
        }
        return new TokenizedText(
                size == ids.length ? ids : Arrays.copyOf(ids, size), lineEnds.toArray(), tokens.droppedLetters);
    }

    private static int closeGaps(int[] ids, int first, int last, int start) {
        int end = start;
        for (int i = first; i < last; i++) {
            ids[end] = ids[i];
            end += ids[i] == Numbering.DROPPED ? 0 : 1;
        }
        return end;
    }
}
