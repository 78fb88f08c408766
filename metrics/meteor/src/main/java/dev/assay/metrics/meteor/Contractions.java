package dev.assay.metrics.meteor;

import dev.assay.metrics.text.internal.Category;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts English contractions as the Penn Treebank does: "don't" is "do" and "n't", and "cannot" is "can" and "not". */
final class Contractions {
    /** At most one ending from each list is cut off, the first list first. */
    private static final List<List<String>> ENDINGS = List.of(
            List.of("'s", "'S", "'m", "'M", "'d", "'D", "'"),
            List.of("'ll", "'LL", "'re", "'RE", "'ve", "'VE", "n't", "N'T"));

    /** Two words written as one, and the length of the first. */
    private record Fused(String text, int cut) {}

    /** Unlike the others, it is cut only at the end of a token. */
    private static final Fused WANNA = new Fused("wanna", 3);

    private static final List<Fused> FUSED = List.of(
            new Fused("cannot", 3),
            new Fused("d'ye", 1),
            new Fused("gimme", 3),
            new Fused("gonna", 3),
            new Fused("gotta", 3),
            new Fused("lemme", 3),
            new Fused("more'n", 4),
            WANNA);

    private Contractions() {}

    static void split(String word, List<String> tokens) {
        if (word.indexOf('\'') < 0) {
            splitFused(word, tokens);
        } else {
            splitEndings(word, 0, tokens);
        }
    }

    private static void splitEndings(String word, int round, List<String> tokens) {
        if (round == ENDINGS.size()) {
            splitFused(word, tokens);
            return;
        }
        for (String ending : ENDINGS.get(round)) {
            int cut = word.length() - ending.length();
            if (cut > 0 && word.endsWith(ending) && word.charAt(cut - 1) != '\'') {
                splitEndings(word.substring(0, cut), round + 1, tokens);
                tokens.add(ending);
                return;
            }
        }
        splitEndings(word, round + 1, tokens);
    }

    private static void splitFused(String word, List<String> tokens) {
        int done = 0;
        for (int start = 0; start + 3 < word.length(); start++) {
            Fused fused = start == 0 || !isInWord(word.codePointBefore(start)) ? fusedAt(word, start) : null;
            if (fused != null) {
                if (start > done) {
                    tokens.add(word.substring(done, start));
                }
                done = start + fused.text().length();
                tokens.add(word.substring(start, start + fused.cut()));
                tokens.add(word.substring(start + fused.cut(), done));
            }
        }
        if (done < word.length()) {
            tokens.add(word.substring(done));
        }
    }

    private static @Nullable Fused fusedAt(String word, int start) {
        for (int i = 0; i < FUSED.size(); i++) {
            Fused fused = FUSED.get(i);
            int end = start + fused.text().length();
            if ((word.charAt(start) | ' ') == fused.text().charAt(0)
                    && word.regionMatches(true, start, fused.text(), 0, end - start)
                    && (end == word.length() || (!fused.equals(WANNA) && !isInWord(word.codePointAt(end))))) {
                return fused;
            }
        }
        return null;
    }

    /** Python's {@code \w}. */
    private static boolean isInWord(int c) {
        if (c < 0x80) {
            return c == '_' || Character.isLetterOrDigit(c);
        }
        return Category.of(c) == Category.LETTER || Category.of(c) == Category.NUMBER;
    }
}
