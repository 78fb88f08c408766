package dev.assay.metrics.text.internal;

import dev.assay.api.Batch;
import dev.assay.api.Derivation;
import dev.assay.api.Row;
import dev.assay.api.Stats;
import dev.assay.api.Utf8Text;
import java.util.BitSet;

/** Finds the predictions that are still cut into a model's subwords, where their references are not. */
public final class SubwordMarks implements Derivation<BitSet> {
    private static final SubwordMarks SHARED = new SubwordMarks();
    private static final char SENTENCE_PIECE = '\u2581';

    private SubwordMarks() {}

    public static void warn(Batch rows, Stats out) {
        BitSet marked = rows.derive(SHARED);
        for (int i = marked.nextSetBit(0); i >= 0; i = marked.nextSetBit(i + 1)) {
            out.warn(
                    i,
                    "subword-marks",
                    "The prediction has the marks of subwords (@@ or \u2581), and its words in pieces match nothing. Join the pieces before scoring.");
        }
    }

    @Override
    public BitSet from(Batch rows) {
        BitSet marked = new BitSet();
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.row(i);
            if (isMarked(row.predictionUtf8()) && row.referencesUtf8().stream().noneMatch(SubwordMarks::isMarked)) {
                marked.set(i);
            }
        }
        return marked;
    }

    /** The marks must touch a word, since a diff has "@@" too, and a bar chart the other. */
    private static boolean isMarked(Utf8Text bytes) {
        if (bytes.indexOf('@', 0) < 0 && !bytes.mayHave(SENTENCE_PIECE, SENTENCE_PIECE)) {
            return false;
        }
        String text = bytes.toString();
        for (int at = text.indexOf('@'); at >= 0; at = text.indexOf('@', at + 1)) {
            if (at > 0 && text.startsWith("@@ ", at) && isInWord(text.codePointBefore(at))) {
                return true;
            }
        }
        for (int at = text.indexOf(SENTENCE_PIECE); at >= 0; at = text.indexOf(SENTENCE_PIECE, at + 1)) {
            if (at + 1 < text.length() && isInWord(text.codePointAt(at + 1))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isInWord(int c) {
        return Character.isLetterOrDigit(c) || Category.of(c) == Category.MARK;
    }
}
