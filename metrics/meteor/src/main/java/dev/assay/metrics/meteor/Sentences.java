package dev.assay.metrics.meteor;

import dev.assay.api.Whitespace;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Cuts English text into sentences, which decides whether a full stop is a token. Hugging Face's evaluate uses NLTK's
 * trained Punkt model, which is in no Maven repository. These rules and two short lists stand in for it.
 */
final class Sentences {
    /** Marks that cannot be part of a word, so that a sentence may end before one with no space between. */
    private static final String NOT_IN_WORDS = "()[]{}\"';:*@?!‘’“”«»";

    private static final String CLOSERS = "\"')]}‘’“”«»";

    private static final Set<String> ABBREVIATIONS = words("""
        mr mrs ms messrs dr prof st jr sr gen col lt maj adm sen rep reps vs v co corp inc ltd bros cos ave ft mg
        jan feb aug sep sept oct nov dec tues wed fri a.m p.m u.s u.s.a u.k u.n d.c l.a n.y n.j n.c n.h ph.d s.a
        ala ariz calif colo conn fla ga ill kan ky mich minn nev okla ore pa tenn va vt wash wis""");

    /** Words whose capital shows that a sentence starts, even after an abbreviation. */
    private static final Set<String> OPENERS = words("""
        the this these there it he they i in if but yet so nor thus however although though while when since
        despite even most many some both under among according meanwhile moreover nevertheless instead indeed""");

    private final String text;

    private Sentences(String text) {
        this.text = text;
    }

    static List<String> of(String text) {
        return new Sentences(text).split();
    }

    private List<String> split() {
        List<String> sentences = new ArrayList<>();
        int start = 0;
        for (int from = skipSpaces(0), to; from < text.length(); from = skipSpaces(to)) {
            to = skipWord(from);
            int mark = lastFinalMark(from, to);
            if (mark >= start && endsSentence(from, mark)) {
                int end = withClosers(mark + 1);
                sentences.add(text.substring(start, end));
                start = skipSpaces(end);
            }
        }
        sentences.add(Whitespace.stripEnd(text.substring(start)));
        return sentences;
    }

    /** Returns the position of the last mark in a word that could end a sentence and has text after it, or -1. */
    private int lastFinalMark(int from, int to) {
        for (int i = to - 1; i >= from; i--) {
            char c = text.charAt(i);
            if ((c == '.' || c == '?' || c == '!')
                    && (i + 1 < to ? NOT_IN_WORDS.indexOf(text.charAt(i + 1)) >= 0 : skipSpaces(to) < text.length())) {
                return i;
            }
        }
        return -1;
    }

    private boolean endsSentence(int from, int mark) {
        if (text.charAt(mark) != '.') {
            return true;
        }
        String word = wordBefore(from, mark);
        int next = skipSpaces(mark + 1);
        if (word.endsWith(".")
                || (word.isEmpty() && text.startsWith(" . .", mark - 3))
                || ABBREVIATIONS.contains(word)
                || ABBREVIATIONS.contains(word.substring(word.lastIndexOf('-') + 1))) {
            return isOpener(next);
        }
        char following = text.charAt(next);
        boolean goesOn = Character.isLowerCase(following) || ";:,.!?".indexOf(following) >= 0;
        if (word.length() == 1 && Character.isLetter(word.charAt(0))) {
            // An initial, unless no name follows.
            return Character.isUpperCase(following) ? isOpener(next) : !goesOn;
        }
        return !(goesOn && isNumber(word));
    }

    private String wordBefore(int from, int mark) {
        int start = mark;
        while (start > from && NOT_IN_WORDS.indexOf(text.charAt(start - 1)) < 0 && !text.startsWith("--", start - 2)) {
            start--;
        }
        while (start < mark && "`&#-,".indexOf(text.charAt(start)) >= 0) {
            start++;
        }
        return text.substring(start, mark).toLowerCase(Locale.ROOT);
    }

    private boolean isOpener(int start) {
        int end = start;
        while (end < text.length() && Character.isLetter(text.charAt(end))) {
            end++;
        }
        return Character.isUpperCase(text.charAt(start))
                && OPENERS.contains(text.substring(start, end).toLowerCase(Locale.ROOT));
    }

    /** Closing quotes and brackets belong to the sentence before them, unless a word follows at once. */
    private int withClosers(int end) {
        int first = skipSpaces(end);
        int after = first;
        while (after < text.length() && CLOSERS.indexOf(text.charAt(after)) >= 0) {
            after++;
        }
        boolean free = after == text.length() || Whitespace.isSpace(text.charAt(after)) || text.startsWith("--", after);
        return after > first && free ? after : end;
    }

    private int skipSpaces(int from) {
        int end = from;
        while (end < text.length() && Whitespace.isSpace(text.charAt(end))) {
            end++;
        }
        return end;
    }

    private int skipWord(int from) {
        int end = from;
        while (end < text.length() && !Whitespace.isSpace(text.charAt(end))) {
            end++;
        }
        return end;
    }

    private static boolean isNumber(String word) {
        return !word.isEmpty()
                && Character.isDigit(word.charAt(0))
                && word.chars().allMatch(c -> Character.isDigit(c) || c == ',' || c == '.' || c == '-');
    }

    private static Set<String> words(String list) {
        return Set.of(list.replace('\n', ' ').split(" ", -1));
    }
}
