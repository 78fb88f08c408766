package dev.assay.metrics.chrf;

import dev.assay.api.Whitespace;
import java.util.function.Function;

/** chrF++'s words: each sheds one ASCII punctuation mark, its last or failing that its first. */
enum EdgePunctuation implements Function<String, String> {
    SET_APART;

    @Override
    public String apply(String text) {
        StringBuilder spaced = new StringBuilder(text.length() + 16);
        int copied = 0;
        for (int start = 0, end; start < text.length(); start = end + 1) {
            end = start;
            while (end < text.length() && !Whitespace.isSpace(text.charAt(end))) {
                end++;
            }
            if (end - start > 1) {
                int cut = isMark(text.charAt(end - 1)) ? end - 1 : isMark(text.charAt(start)) ? start + 1 : 0;
                if (cut > 0) {
                    spaced.append(text, copied, cut).append(' ');
                    copied = cut;
                }
            }
        }
        return spaced.append(text, copied, text.length()).toString();
    }

    private static boolean isMark(char c) {
        return c > ' ' && c < 0x7F && !Character.isLetterOrDigit(c);
    }
}
