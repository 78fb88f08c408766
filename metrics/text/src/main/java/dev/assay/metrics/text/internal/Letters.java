package dev.assay.metrics.text.internal;

import dev.assay.api.Utf8Text;
import dev.assay.api.Whitespace;

/**
 * How much of a text is in each script that puts no spaces between words.
 *
 * @param thai also Lao, Khmer and Myanmar, whose letters count a third each, as about three make a syllable
 * @param words the words in any other script
 * @param runs the stretches between whitespace
 */
public record Letters(int han, int kana, int thai, int words, int runs) {
    private static final Letters SPACED = new Letters(0, 0, 0, 1, 1);
    private static final int SAMPLES = 8;
    private static final int FIRST_CJK = 0x2E80;

    /** Shorter texts are names and single words, which need no cutting. */
    private static final int FEWEST_SYLLABLES = 4;

    /** Counts a text, unless a few evenly spread characters show that it is in another script. */
    public static Letters of(Utf8Text bytes) {
        String text = Scripts.toSample(bytes);
        int samples = Math.min(SAMPLES, text.length());
        for (int i = 0; i < samples; i++) {
            if (Scripts.isUnspaced(text.charAt(text.length() / samples * i))) {
                return count(text);
            }
        }
        return SPACED;
    }

    /** Returns whether these scripts make up the text, and not only a name or a quotation in it. */
    public boolean areUnspaced() {
        return syllables() >= Math.max(FEWEST_SYLLABLES, 2 * words);
    }

    /** Returns whether, besides, nobody has put spaces between its words. */
    public boolean areClauses() {
        return areUnspaced() && syllables() > FEWEST_SYLLABLES * runs;
    }

    private int syllables() {
        return han + kana + thai;
    }

    private static Letters count(String text) {
        int han = 0;
        int kana = 0;
        int thai = 0;
        int words = 0;
        int runs = 0;
        boolean inWord = false;
        boolean inRun = false;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            Category category = Category.of(c);
            boolean letter = category == Category.LETTER || category == Category.MARK;
            boolean unspaced = letter && Scripts.isUnspaced(c);
            if (unspaced && c < FIRST_CJK) {
                thai++;
            } else if (unspaced && isKana(c)) {
                kana++;
            } else if (unspaced) {
                han++;
            }
            words += letter && !unspaced && !inWord ? 1 : 0;
            inWord = letter && !unspaced;
            runs += !Whitespace.isSpace(c) && !inRun ? 1 : 0;
            inRun = !Whitespace.isSpace(c);
        }
        return new Letters(han, kana, thai / 3, words, runs);
    }

    private static boolean isKana(char c) {
        return (c >= 0x3041 && c <= 0x31FF) || c >= 0xFF66;
    }
}
