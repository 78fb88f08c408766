package dev.assay.metrics.text.internal;

import java.util.Arrays;
import java.util.List;

/** Turns rows into term ids for one analyzer on one thread. It remembers words, so that each is stemmed once. */
final class Encoder {
    private static final int MOST_WORDS = 60_000;
    private static final int MOST_CHARACTERS = 1 << 19;
    private static final int UNKNOWN = 0;
    private static final int DROPPED = -1;

    private final Analyzer analyzer;
    private final Tokens tokens = new Tokens();
    private final Vocabulary vocabulary = new Vocabulary();

    /** By word: its term's id in the vocabulary plus 1, or one of the two constants. */
    private int[] terms = new int[1024];

    /** By term: its id within the row plus 1, or 0. */
    private int[] rowIds = new int[1024];

    private final Ints rowTerms = new Ints();
    private final Ints lineEnds = new Ints();

    private List<String> lastReferences = List.of();
    private TokenizedText[] encodedReferences = new TokenizedText[0];
    private int referenceTerms;

    Encoder(Analyzer analyzer) {
        this.analyzer = analyzer;
    }

    TokenizedRow encode(String prediction, List<String> references) {
        // Systems under comparison arrive one after another with the same references.
        if (references.equals(lastReferences)) {
            forgetRowTermsFrom(referenceTerms);
        } else {
            encodeReferences(references);
        }
        TokenizedText encoded = encode(prediction);
        return new TokenizedRow(encoded, encodedReferences, rowTerms.size());
    }

    private void encodeReferences(List<String> references) {
        forgetRowTermsFrom(0);
        if (vocabulary.size() > MOST_WORDS || vocabulary.characters() > MOST_CHARACTERS) {
            vocabulary.clear();
            Arrays.fill(terms, UNKNOWN);
        }
        encodedReferences = new TokenizedText[references.size()];
        for (int i = 0; i < encodedReferences.length; i++) {
            encodedReferences[i] = encode(references.get(i));
        }
        lastReferences = references;
        referenceTerms = rowTerms.size();
    }

    private void forgetRowTermsFrom(int first) {
        for (int i = first; i < rowTerms.size(); i++) {
            rowIds[rowTerms.get(i)] = 0;
        }
        rowTerms.truncate(first);
    }

    private TokenizedText encode(String text) {
        analyzer.scan(text, tokens);
        // Each token may add itself and its stem.
        int mostWords = vocabulary.size() + 2 * tokens.count;
        if (mostWords > terms.length) {
            terms = Arrays.copyOf(terms, Math.max(mostWords, 2 * terms.length));
            rowIds = Arrays.copyOf(rowIds, terms.length);
        }
        int[] ids = new int[tokens.count];
        int size = 0;
        lineEnds.clear();
        for (int line = 0, first = 0; first < tokens.count; line++) {
            int last = line < tokens.lineBreaks.size() ? tokens.lineBreaks.get(line) : tokens.count;
            int end = encodeLine(first, last, ids, size);
            if (end > size) {
                lineEnds.add(end);
            }
            size = end;
            first = last;
        }
        return new TokenizedText(
                size == ids.length ? ids : Arrays.copyOf(ids, size), lineEnds.toArray(), tokens.droppedLetters);
    }

    private int encodeLine(int first, int last, int[] ids, int start) {
        int end = start;
        for (int i = first; i < last; i++) {
            int word = vocabulary.intern(tokens.chars, tokens.starts[i], tokens.ends[i]);
            if (terms[word] == UNKNOWN) {
                terms[word] = termOf(word);
            }
            if (terms[word] != DROPPED) {
                int term = terms[word] - 1;
                if (rowIds[term] == 0) {
                    rowTerms.add(term);
                    rowIds[term] = rowTerms.size();
                }
                ids[end++] = rowIds[term] - 1;
            }
        }
        return end;
    }

    private int termOf(int word) {
        if (analyzer.filter() == TermFilter.NONE) {
            return word + 1;
        }
        String term = analyzer.filter().apply(vocabulary.word(word));
        return term == null ? DROPPED : vocabulary.intern(term.toCharArray(), 0, term.length()) + 1;
    }
}
