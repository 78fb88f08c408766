package dev.assay.metrics.bleu;

import dev.assay.api.Row;
import dev.assay.api.Utf8Text;
import dev.assay.api.Whitespace;

/** Recognises a prediction that was tokenised before it was scored, by its last full stop, as sacreBLEU does. */
final class TokenisedOutput {
    private static final String[] OTHER_SIGNS = {" , ", " n't", " 's ", "&apos;"};

    private TokenisedOutput() {}

    /** sacreBLEU waits for 100 such rows. One row must tell here, so a space copied from the source does not count. */
    static boolean isLikely(Row row) {
        if (!endsInLoneStop(row.predictionUtf8())) {
            return false;
        }
        String prediction = row.prediction();
        for (String sign : OTHER_SIGNS) {
            if (prediction.contains(sign)) {
                return true;
            }
        }
        return row.referencesUtf8().stream().noneMatch(TokenisedOutput::endsInLoneStop);
    }

    /** People do type a space before the last stop of an ellipsis, and after a unit or a product's name in capitals. */
    private static boolean endsInLoneStop(Utf8Text bytes) {
        int last = bytes.size() < 3 ? 0 : bytes.lastCodePoint();
        if (last == '.' ? bytes.byteAt(bytes.size() - 2) != ' ' : !Whitespace.isSpace(last)) {
            return false;
        }
        String text = Whitespace.stripEnd(bytes.toString());
        int end = text.length();
        return end > 2
                && text.charAt(end - 2) == ' '
                && text.charAt(end - 1) == '.'
                && text.charAt(end - 3) != '.'
                && !Character.isUpperCase(text.charAt(end - 3));
    }
}
