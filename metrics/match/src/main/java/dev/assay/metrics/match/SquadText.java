package dev.assay.metrics.match;

import dev.assay.metrics.text.internal.Category;
import dev.assay.metrics.text.internal.PythonText;
import java.util.Arrays;
import java.util.function.Function;

/** What SQuAD's script does to an answer before it splits it at whitespace. */
enum SquadText implements Function<String, String> {
    NORMALIZE;

    @Override
    public String apply(String text) {
        char[] chars = PythonText.lower(text).toCharArray();
        int length = 0;
        for (char c : chars) {
            if (!Ignored.isPunctuation(c)) {
                chars[length++] = c;
            }
        }
        blankArticles(chars, length);
        return new String(chars, 0, length);
    }

    private static void blankArticles(char[] chars, int length) {
        int start = 0;
        for (int i = 0, next; i <= length; i = next) {
            int c = i < length ? Character.codePointAt(chars, i, length) : ' ';
            next = i + Character.charCount(c);
            if (!isWordCharacter(c)) {
                if (isArticle(chars, start, i - start)) {
                    Arrays.fill(chars, start, i, ' ');
                }
                start = next;
            }
        }
    }

    /** Python's {@code \w}, which unlike Java's leaves out combining marks. */
    private static boolean isWordCharacter(int c) {
        Category category = Category.of(c);
        return category == Category.LETTER || category == Category.NUMBER;
    }

    private static boolean isArticle(char[] chars, int start, int length) {
        return switch (length) {
            case 1 -> chars[start] == 'a';
            case 2 -> chars[start] == 'a' && chars[start + 1] == 'n';
            case 3 -> chars[start] == 't' && chars[start + 1] == 'h' && chars[start + 2] == 'e';
            default -> false;
        };
    }
}
