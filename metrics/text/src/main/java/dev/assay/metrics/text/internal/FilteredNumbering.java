package dev.assay.metrics.text.internal;

import java.util.Arrays;

/** Numbers terms after stemming or dropping stop words. It remembers words across rows, so each is filtered once. */
final class FilteredNumbering implements Numbering {
    private static final int MOST_WORDS = 60_000;
    private static final int MOST_CHARACTERS = 1 << 19;

    private final TermFilter filter;
    private final Vocabulary words = new Vocabulary();
    // Not a map of strings: the collector would stop every thread to copy its many small objects.
    private final Vocabulary terms = new Vocabulary();
    private final Tokens oneTerm = new Tokens();
    private int characters;

    /** By word: its term, which counts from 1, or 0 if it is dropped. */
    private int[] termOfWord = new int[1024];
    /** By term: its id within the row plus 2, or 0 if it has none yet. Term 0 always has {@link #DROPPED}. */
    private int[] rowIds = new int[1024];

    private int[] termOfRowId = new int[1024];
    private int size;

    FilteredNumbering(TermFilter filter) {
        this.filter = filter;
        rowIds[0] = DROPPED + 2;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void truncate(int firstId) {
        for (int id = firstId; id < size; id++) {
            rowIds[termOfRowId[id]] = 0;
        }
        size = firstId;
        if (size == 0 && (words.size() > MOST_WORDS || characters > MOST_CHARACTERS)) {
            words.truncate(0);
            terms.truncate(0);
            characters = 0;
        }
    }

    @Override
    public int[] intern(Tokens tokens) {
        int known = words.size();
        int[] ids = words.intern(tokens);
        if (words.size() > known) {
            filterNewWords(tokens, ids, known);
        }
        renumber(ids);
        return ids;
    }

    private void filterNewWords(Tokens tokens, int[] ids, int firstNew) {
        if (words.size() + 2 > termOfWord.length) {
            termOfWord = Arrays.copyOf(termOfWord, 2 * words.size());
            rowIds = Arrays.copyOf(rowIds, termOfWord.length);
            termOfRowId = Arrays.copyOf(termOfRowId, termOfWord.length);
        }
        for (int i = 0, word = firstNew; word < words.size(); i++) {
            if (ids[i] == word) {
                String token = tokens.token(i);
                String term = filter.apply(token);
                characters += token.length();
                termOfWord[word++] = term == null ? 0 : numberOf(term);
            }
        }
    }

    private int numberOf(String term) {
        oneTerm.load(term);
        oneTerm.add(0, oneTerm.length);
        return terms.intern(oneTerm)[0] + 1;
    }

    /** Turns words into row ids. Whether a term is new to the row cannot be predicted, so this does not branch. */
    private void renumber(int[] ids) {
        int next = size;
        for (int i = 0; i < ids.length; i++) {
            int term = termOfWord[ids[i]];
            int isNew = (rowIds[term] - 1) >>> 31;
            int id = rowIds[term] | ((next + 2) & -isNew);
            rowIds[term] = id;
            termOfRowId[next] = term;
            next += isNew;
            ids[i] = id - 2;
        }
        size = next;
    }
}
