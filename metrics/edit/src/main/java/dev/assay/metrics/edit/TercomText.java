package dev.assay.metrics.edit;

import dev.assay.api.Whitespace;
import dev.assay.metrics.text.internal.PythonText;

/** What sacreBLEU's Tercom tokeniser does to a text before it splits it at whitespace. */
final class TercomText {
    private static final String MARKS = ".,?:;!\"()";

    // Pairs of first and last.
    private static final String ASIAN_LETTERS =
            "\u2E80\u2EFF\u31C0\u31EF\u3200\u4DBF\u4E00\u9FFF\uF900\uFAFF\uFE30\uFE4F";
    private static final String ASIAN_MARKS =
            "\u3001\u3002\u3008\u3011\u3014\u301F\u30FB\u30FB\uFF01\uFF02\uFF08\uFF09\uFF0C\uFF0C\uFF0E\uFF0E\uFF1A\uFF1B\uFF1F\uFF1F\uFF61\uFF65";
    private static final String SYMBOLS = "!&(+//:@[`{~";

    private final boolean caseSensitive;
    private final boolean normalized;
    private final boolean noPunctuation;
    private final boolean asian;

    TercomText(boolean caseSensitive, boolean normalized, boolean noPunctuation, boolean asian) {
        this.caseSensitive = caseSensitive;
        this.normalized = normalized;
        this.noPunctuation = noPunctuation;
        this.asian = asian;
    }

    boolean lowersCase() {
        return !caseSensitive;
    }

    /** Returns whether a text is changed in more than its letter case. */
    boolean rewrites() {
        return normalized || noPunctuation;
    }

    boolean splitsAsianText() {
        return normalized && asian;
    }

    String prediction(String original) {
        String text = Whitespace.stripEnd(caseSensitive ? original : PythonText.lower(original));
        if (normalized) {
            text = setNumberMarksApart(setSymbolsApart(unescape(text)).replace("'s ", " 's "));
        }
        return noPunctuation ? dropMarks(text) : text;
    }

    /** sacreBLEU tokenises a reference twice, and normalising again can split more: {@code john's.} for one. */
    String reference(String original) {
        String once = prediction(original);
        return normalized ? prediction(plainSpaces(once)) : once;
    }

    private static String unescape(String text) {
        return text.replace("\n-", "")
                .replace('\n', ' ')
                .replace("&quot;", "\"")
                .replace("&amp;", "&")
                .replace("&lt;", "<")
                .replace("&gt;", ">");
    }

    private static String setSymbolsApart(String text) {
        StringBuilder spaced = new StringBuilder(text.length() + 16).append(' ');
        for (int i = 0; i < text.length(); i++) {
            append(spaced, text.charAt(i), inRanges(text.charAt(i), SYMBOLS));
        }
        return spaced.append(' ').toString();
    }

    /**
     * The original sets a full stop or comma apart after a non-digit, and then before one, with patterns that consume
     * both characters. So of a run of them, the last stays joined to a digit unless the first pass took it.
     */
    private String setNumberMarksApart(String padded) {
        StringBuilder spaced = new StringBuilder(padded.length() + 16);
        boolean taken = false;
        for (int i = 1; i + 1 < padded.length(); i++) {
            char c = padded.charAt(i);
            boolean afterDigit = isDigit(padded.charAt(i - 1));
            boolean dot = c == '.' || c == ',';
            taken = dot && !afterDigit && !taken;
            boolean apart = taken || (dot && !isDigit(padded.charAt(i + 1))) || (c == '-' && afterDigit);
            append(spaced, c, apart || (asian && (inRanges(c, ASIAN_LETTERS) || inRanges(c, ASIAN_MARKS))));
        }
        return spaced.toString();
    }

    private String dropMarks(String text) {
        StringBuilder kept = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (MARKS.indexOf(c) < 0 && !(asian && inRanges(c, ASIAN_MARKS))) {
                kept.append(c);
            }
        }
        return kept.toString();
    }

    private static String plainSpaces(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            if (Whitespace.isSpace(chars[i])) {
                chars[i] = ' ';
            }
        }
        return new String(chars);
    }

    private static void append(StringBuilder text, char c, boolean apart) {
        if (apart) {
            text.append(' ').append(c).append(' ');
        } else {
            text.append(c);
        }
    }

    private static boolean inRanges(char c, String ranges) {
        for (int i = 0; i < ranges.length() && c >= ranges.charAt(i); i += 2) {
            if (c <= ranges.charAt(i + 1)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
