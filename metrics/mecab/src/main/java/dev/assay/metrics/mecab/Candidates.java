package dev.assay.metrics.mecab;

import java.util.Arrays;

/** The morphemes that may start at one place: the dictionary's words, and then guesses by the class of character. */
final class Candidates {
    /** The longest run of one class of character that MeCab will take as one unknown word. */
    private static final int LONGEST_RUN = 25;

    long[] entries = new long[64];
    int[] ends = new int[64];
    int count;

    private final Dictionary dictionary;
    private final int[] text;

    Candidates(Dictionary dictionary, int[] text) {
        this.dictionary = dictionary;
        this.text = text;
    }

    /** Returns the first place from here on that is not a space, or the text's length. */
    int skipSpaces(int from) {
        return runEnd(dictionary.rules(' '), from, text.length);
    }

    void find(int start) {
        count = 0;
        Lexicon words = dictionary.words;
        for (int i = start, state = words.root(); i < text.length; i++) {
            state = words.next(state, text[i]);
            if (state == Lexicon.NONE) {
                break;
            }
            add(words, words.entriesAt(state), i + 1);
        }
        int rules = dictionary.rules(text[start]);
        if (count == 0 || CharacterRules.alwaysGuesses(rules)) {
            guess(start, rules);
        }
    }

    private void guess(int start, int rules) {
        int guesses = dictionary.unknownEntries[CharacterRules.mainClass(rules)];
        int runEnd = -1;
        if (CharacterRules.guessesWholeRun(rules)) {
            runEnd = runEnd(rules, start + 1, Math.min(text.length, start + LONGEST_RUN + 1));
            if (runEnd - start <= LONGEST_RUN) {
                add(dictionary.unknown, guesses, runEnd);
            }
        }
        int last = start + CharacterRules.longestPrefix(rules);
        for (int end = start + 1; end <= last && end != runEnd; end++) {
            add(dictionary.unknown, guesses, end);
            if (end == text.length || !CharacterRules.shareAClass(rules, dictionary.rules(text[end]))) {
                break;
            }
        }
        if (count == 0) {
            add(dictionary.unknown, guesses, start + 1);
        }
    }

    /** In a run, each character shares a class with the one before it. */
    private int runEnd(int rulesBefore, int from, int limit) {
        int end = from;
        for (int before = rulesBefore; end < limit; end++) {
            int rules = dictionary.rules(text[end]);
            if (!CharacterRules.shareAClass(before, rules)) {
                break;
            }
            before = rules;
        }
        return end;
    }

    private void add(Lexicon lexicon, int found, int end) {
        int first = Lexicon.first(found);
        int more = Lexicon.count(found);
        if (count + more > ends.length) {
            entries = Arrays.copyOf(entries, 2 * (count + more));
            ends = Arrays.copyOf(ends, entries.length);
        }
        for (int i = 0; i < more; i++) {
            entries[count] = lexicon.entry(first + i);
            ends[count++] = end;
        }
    }
}
