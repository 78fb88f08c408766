package dev.assay.internal.fields;

import dev.assay.api.Utf8Text;

/** Shows, without making a string, whether the slower searches for reasoning and for fmeval's {@code <OR>} are needed. */
final class Tags {
    private Tags() {}

    static boolean mayBeIn(Utf8Text text) {
        return hasStart(text, '<', "tr/|O") || hasStart(text, '[', "T/");
    }

    /** LaTeX and code are full of brackets that start no tag. */
    private static boolean hasStart(Utf8Text text, char bracket, String next) {
        for (int i = text.indexOf(bracket, 0); i >= 0 && i + 1 < text.size(); i = text.indexOf(bracket, i + 1)) {
            if (next.indexOf(text.byteAt(i + 1)) >= 0) {
                return true;
            }
        }
        return false;
    }
}
