package dev.assay.metrics.match;

import dev.assay.api.Whitespace;
import dev.assay.metrics.text.internal.Category;
import dev.assay.metrics.text.internal.PythonText;
import dev.assay.metrics.text.internal.Scripts;
import java.util.function.Function;

/** SQuAD's rule, but for the marks and articles that change an answer, and with each number written one way. */
enum StandardText implements Function<String, String> {
    NORMALIZE;

    @Override
    public String apply(String original) {
        String text = PythonText.lower(original);
        String words = new Rewriter(text, true).words();
        if (words.isBlank()) {
            // An answer of nothing but articles or marks, such as "The" or "*", must not equal a blank.
            words = new Rewriter(text, false).words();
        }
        return words.isBlank() ? text : words;
    }

    private static final class Rewriter {
        private final String text;
        private final boolean dropsArticles;
        private final StringBuilder out;

        /** Where the word that is being written starts in {@link #out}. */
        private int word;

        Rewriter(String text, boolean dropsArticles) {
            this.text = text;
            this.dropsArticles = dropsArticles;
            this.out = new StringBuilder(text.length() + 1);
        }

        String words() {
            for (int i = 0; i < text.length(); ) {
                char c = text.charAt(i);
                if (c >= 'a' && c <= 'z') {
                    out.append(c);
                    i++;
                } else if (Whitespace.isSpace(c)) {
                    endWord(i++);
                } else if (isDigit(i) || (c == '.' && isDigit(i + 1) && isFree(i))) {
                    i = number(i);
                } else {
                    i = other(i);
                }
            }
            endWord(text.length());
            return out.toString();
        }

        /** Writes digits and the marks between them, such as 1,000.50 or 3/4, and returns where they end. */
        private int number(int start) {
            boolean inName = start > 0 && isLetter(start - 1) && !Scripts.isUnspaced(text.charAt(start - 1));
            int end = start + 1;
            while (isDigit(end) || ((at(end) == '.' || at(end) == ',') && isDigit(end + 1))) {
                end++;
            }
            int power = at(end + 1) == '+' || isMinus(at(end + 1)) ? end + 2 : end + 1;
            if (!inName && at(end) == 'e' && isDigit(power)) {
                for (end = power; isDigit(end); ) {
                    end++;
                }
            }
            String digits = text.substring(start, end).replace('\u2212', '-');
            out.append(inName ? digits : Numerals.byValue(digits));
            int next = end;
            while (next < text.length() && isMark(text.charAt(next))) {
                next++;
            }
            if (!isDigit(next)) {
                return end;
            }
            for (int i = end; i < next; i++) {
                out.append(isMinus(at(i)) ? '-' : at(i));
            }
            return next;
        }

        private int other(int i) {
            int c = text.codePointAt(i);
            int next = i + Character.charCount(c);
            if (isMinus(c)) {
                out.append(isSign(i) ? "-" : "");
            } else if (c == '+') {
                out.append(isFree(i) && isDigit(next) && out.length() == 0 ? "" : "+");
            } else if (c == '#' || c == '<' || c == '>' || c == '=' || (c == '!' && at(next) == '=')) {
                out.append((char) c);
            } else if (Scripts.isUnspaced(c) && Category.of(c) == Category.LETTER) {
                // No spaces show where words end, so each letter with its marks counts as one.
                while (Category.of(at(next)) == Category.MARK) {
                    next++;
                }
                out.append(' ').append(text, i, next).append(' ');
                word = out.length();
            } else if (!isMark(c)) {
                out.appendCodePoint(c);
            }
            return next;
        }

        /** Tells a minus, as in -5, -$5, -x or the grade B-, from a hyphen or a dash. */
        private boolean isSign(int i) {
            if (!isFree(i)) {
                int letters = out.length() - word;
                return isLetter(i - 1) && letters <= 2 && !isLetter(i + 1) && !isDigit(i + 1) && !isMinus(at(i + 1));
            }
            int next = Character.getType(at(i + 1)) == Character.CURRENCY_SYMBOL ? i + 2 : i + 1;
            return isDigit(next)
                    || (at(next) == '.' && isDigit(next + 1))
                    || (isLetter(next) && !isLetter(next + 1))
                    || "(\\\u221A\u221E".indexOf(at(next)) >= 0;
        }

        /** Returns whether a sign or a point starts a number, which it does not in COVID-19, No.5 or after a dash. */
        private boolean isFree(int i) {
            char before = at(i - 1);
            return Scripts.isUnspaced(before)
                    || !(isLetter(i - 1) || isDigit(i - 1) || before == '.' || before == at(i));
        }

        private void endWord(int end) {
            if (dropsArticles && (wordIs("the") || wordIs("an") || (wordIs("a") && !isLetterA(end)))) {
                out.setLength(word);
            }
            word = out.append(' ').length();
        }

        /** Returns whether "a" is the letter and not the article, as in "vitamin A", "A, C", "A and C" or "a + b". */
        private boolean isLetterA(int end) {
            int next = end;
            while (next < text.length() && Whitespace.isSpace(text.charAt(next))) {
                next++;
            }
            return at(end - 1) != 'a'
                    || next == text.length()
                    || ("+-=<>&/*".indexOf(at(next)) >= 0 && at(next + 1) == ' ')
                    || (isLetter(next) && " ,".indexOf(at(next + 1)) >= 0)
                    || text.startsWith("and ", next)
                    || text.startsWith("or ", next);
        }

        private boolean wordIs(String article) {
            return out.length() - word == article.length() && out.indexOf(article, word) == word;
        }

        /** Returns a space for a place outside the text. */
        private char at(int i) {
            return i >= 0 && i < text.length() ? text.charAt(i) : ' ';
        }

        private boolean isDigit(int i) {
            return at(i) >= '0' && at(i) <= '9';
        }

        private boolean isLetter(int i) {
            return Character.isLetter(at(i));
        }

        private static boolean isMinus(int c) {
            return c == '-' || c == '\u2212' || (c >= '\u2010' && c <= '\u2014');
        }

        private static boolean isMark(int c) {
            return c < 0x7F ? Ignored.isPunctuation(c) : isMinus(c) || Category.of(c) == Category.PUNCTUATION;
        }
    }
}
