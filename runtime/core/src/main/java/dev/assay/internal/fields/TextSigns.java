package dev.assay.internal.fields;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.spi.format.support.ByteSearch;

/** One quick pass over a text, which shows whether the slower searches for tags and for loose accents are needed. */
final class TextSigns {
    /** The text has the start of a reasoning tag, or of fmeval's {@code <OR>}. */
    static final int TAG = 1;

    /** The text may have an accent that is stored apart from its letter. */
    static final int MARK = 2;

    private TextSigns() {}

    static int in(String text) {
        // Each character beyond Latin-1 becomes a question mark. A surrogate pair becomes one, which shifts the rest.
        byte[] bytes = text.getBytes(ISO_8859_1);
        int signs = bytes.length == text.length() ? 0 : MARK;
        for (int i = 0; (i = ByteSearch.anyOf(bytes, i, '<', '[', '?')) < bytes.length; i++) {
            if (bytes[i] == '?') {
                signs |= Accents.joinsPrevious(text.charAt(i)) ? MARK : 0;
            } else if (i + 1 < bytes.length && (bytes[i] == '<' ? "tr/|O" : "T/").indexOf(bytes[i + 1]) >= 0) {
                // LaTeX and code are full of brackets that start no tag.
                signs |= TAG;
            }
        }
        return signs;
    }
}
