package dev.assay.metrics.meteor;

import dev.assay.metrics.text.internal.PorterStemmer;
import dev.assay.metrics.text.internal.Pulse;
import dev.assay.metrics.text.internal.PythonText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Matches words as NLTK does, in linear time: from the prediction's last word to its first, each takes the last free
 * word of the reference that suits it. It belongs to one thread, and remembers each word's stem and synonyms.
 */
final class Aligner {
    /** A remembered word takes about this many bytes beyond its length. */
    private static final int WORD_OVERHEAD = 100;

    private static final int MOST_REMEMBERED = 12_000_000;

    /** A word or a stem in lower case. Equal ones are the same object. */
    static final class Word {
        final String text;
        private @Nullable Word stem;
        private Word @Nullable [] synonyms;

        /** Its last unmatched position in the reference. It is {@code NONE} between stages. */
        private int lastFree = Alignment.NONE;

        private Word(String text) {
            this.text = text;
        }
    }

    private final WordNet wordNet;
    private final Pulse pulse = new Pulse();

    /** By a token as it was written, and by its lower case. */
    private final Map<String, Word> words = new HashMap<>();

    private long remembered;

    Aligner(WordNet wordNet) {
        this.wordNet = wordNet;
    }

    /** Forgets all words once they take too much memory. Words from before this call must not be used after it. */
    void startRow() {
        if (remembered > MOST_REMEMBERED) {
            words.clear();
            remembered = 0;
        }
    }

    Word[] words(List<String> tokens) {
        Word[] found = new Word[tokens.size()];
        for (int i = 0; i < found.length; i++) {
            found[i] = word(tokens.get(i));
        }
        return found;
    }

    Alignment align(Word[] prediction, Word[] reference) {
        pulse.add(10L * (prediction.length + reference.length));
        Alignment alignment = new Alignment(prediction.length, reference.length);
        for (Alignment.Stage stage : Alignment.Stage.values()) {
            match(prediction, reference, stage, alignment);
        }
        return alignment;
    }

    private void match(Word[] prediction, Word[] reference, Alignment.Stage stage, Alignment alignment) {
        // By position of the reference: the free position before it that has the same form.
        int[] earlier = new int[reference.length];
        for (int j = 0; j < reference.length; j++) {
            if (alignment.stages[j] == null) {
                Word form = form(reference[j], stage);
                earlier[j] = form.lastFree;
                form.lastFree = j;
            }
        }
        for (int i = prediction.length - 1; i >= 0; i--) {
            if (alignment.partners[i] == Alignment.NONE) {
                Word form = form(prediction[i], stage);
                Word found = stage == Alignment.Stage.SYNONYM ? latestSynonym(form) : form;
                if (found.lastFree != Alignment.NONE) {
                    alignment.pair(i, found.lastFree, stage);
                    found.lastFree = earlier[found.lastFree];
                }
            }
        }
        for (int j = 0; j < reference.length; j++) {
            if (alignment.stages[j] == null) {
                form(reference[j], stage).lastFree = Alignment.NONE;
            }
        }
    }

    /** Returns what a stage compares. NLTK looks up the synonyms of the stem, so "large" (stem "larg") has none. */
    private Word form(Word word, Alignment.Stage stage) {
        if (stage == Alignment.Stage.EXACT) {
            return word;
        }
        if (word.stem == null) {
            boolean tooShort = word.text.codePointCount(0, word.text.length()) <= 2;
            word.stem = tooShort ? word : word(PorterStemmer.stem(word.text));
        }
        return word.stem;
    }

    private Word latestSynonym(Word stem) {
        if (stem.synonyms == null) {
            pulse.add(1000);
            stem.synonyms = words(List.copyOf(wordNet.synonyms(stem.text)));
        }
        Word latest = stem;
        for (Word synonym : stem.synonyms) {
            latest = synonym.lastFree > latest.lastFree ? synonym : latest;
        }
        return latest;
    }

    private Word word(String token) {
        Word word = words.get(token);
        if (word == null) {
            word = words.computeIfAbsent(PythonText.lower(token), Word::new);
            words.put(token, word);
            remembered += WORD_OVERHEAD + token.length();
        }
        return word;
    }
}
