package dev.assay.metrics.text;

import dev.assay.api.Whitespace;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Finds where sentences end, by their punctuation. */
public final class Sentences {
    /** Marks that end a sentence only before a space. */
    private static final String SPACED_ENDS = ".!?\u2026\u037E";

    /** The final marks of Chinese, Japanese, Arabic, Urdu, Indic, Armenian, Ethiopic, Myanmar, Khmer and Tibetan. */
    private static final String OTHER_ENDS =
            "。！？｡．\u061F\u06D4\u0964\u0965\u0589\u1362\u1367\u104B\u17D4\u17D5\u0F0D\u203C\u2047\u2048\u2049";

    private static final String CLOSERS = "\"')]}»«”“’」』）】";

    private static final Set<String> ABBREVIATIONS = Set.of(
            "mr", "mrs", "ms", "dr", "prof", "sr", "jr", "st", "mt", "gen", "gov", "sen", "rep", "rev", "col", "lt",
            "sgt", "capt", "vs", "cf", "al", "approx", "dept", "bzw", "ca", "nr", "mme", "mlle", "sra");

    /** Abbreviations that are also words, or often come last. They end a sentence only before a capital. */
    private static final Set<String> OPEN_ABBREVIATIONS = Set.of(
            "etc", "no", "fig", "vol", "pp", "inc", "ltd", "co", "corp", "ave", "jan", "feb", "mar", "apr", "jun",
            "jul", "aug", "sep", "sept", "oct", "nov", "dec", "usw");

    private Sentences() {}

    /** Cuts a text after each sentence. Joined, the parts are the text again. A line break alone ends no sentence. */
    public static List<String> split(String text) {
        List<String> sentences = new ArrayList<>(1);
        int start = 0;
        for (int end = nextEnd(text, 0); end >= 0; end = nextEnd(text, end)) {
            sentences.add(text.substring(start, end));
            start = end;
        }
        sentences.add(text.substring(start));
        return sentences;
    }

    /** Returns whether a text has more than one sentence. */
    public static boolean hasSeveral(String text) {
        return nextEnd(text, 0) >= 0;
    }

    /** Returns the index just past the next sentence end that has text after it, or -1. */
    private static int nextEnd(String text, int from) {
        for (int mark = nextMark(text, from); mark < text.length(); ) {
            int end = mark + 1;
            while (end < text.length() && (isFinalMark(text.charAt(end)) || CLOSERS.indexOf(text.charAt(end)) >= 0)) {
                end++;
            }
            int next = end;
            while (next < text.length() && Whitespace.isSpace(text.charAt(next))) {
                next++;
            }
            if (next < text.length() && endsSentence(text, mark, next > end, text.charAt(next))) {
                return end;
            }
            mark = nextMark(text, end);
        }
        return -1;
    }

    private static int nextMark(String text, int from) {
        int mark = from;
        while (mark < text.length() && !isFinalMark(text.charAt(mark))) {
            mark++;
        }
        return mark;
    }

    private static boolean isFinalMark(char c) {
        return c < 0x80 ? c == '.' || c == '!' || c == '?' : SPACED_ENDS.indexOf(c) >= 0 || OTHER_ENDS.indexOf(c) >= 0;
    }

    private static boolean endsSentence(String text, int mark, boolean spaced, char next) {
        char c = text.charAt(mark);
        if (OTHER_ENDS.indexOf(c) >= 0) {
            return c != '．' || spaced || !Character.isDigit(next);
        }
        if (!spaced) {
            // Chinese and Japanese are often typed with ASCII marks, and no space after them.
            return (c == '!' || c == '?') && next >= 0x3040 && next <= 0x9FFF;
        }
        return c != '.' || !isAbbreviation(text, mark, next);
    }

    private static boolean isAbbreviation(String text, int dot, char next) {
        int start = dot;
        while (start > 0 && Character.isLetter(text.charAt(start - 1))) {
            start--;
        }
        String word = text.substring(start, dot).toLowerCase(Locale.ROOT);
        char before = start == 0 ? ' ' : text.charAt(start - 1);
        if (word.length() == 1) {
            // The end of "e.g." or "U.S.", or an initial.
            return (before == '.' && start > 1 && Character.isLetter(text.charAt(start - 2)))
                    || (Whitespace.isSpace(before) && Character.isUpperCase(text.charAt(start)) && !word.equals("i"));
        }
        return !Character.isDigit(before)
                && (ABBREVIATIONS.contains(word)
                        || (OPEN_ABBREVIATIONS.contains(word) && !Character.isUpperCase(next)));
    }
}
