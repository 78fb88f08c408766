package dev.assay.metrics.text.internal;

import dev.assay.api.Batch;
import dev.assay.api.Derivation;
import dev.assay.api.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns texts into one id for each code point. It is far quicker than an {@link Analyzer}, and can keep whitespace. */
public final class Characters implements Derivation<TokenizedRow[]> {
    /** What becomes of whitespace. */
    public enum Spaces {
        DROP,
        TRIM,
        KEEP
    }

    private static final int[] NO_LINES = {};

    private final boolean lowerCase;
    private final Spaces spaces;
    private final @Nullable Function<String, String> rewrite;

    public Characters(boolean lowerCase, Spaces spaces) {
        this(lowerCase, spaces, null);
    }

    /** The rewrite is applied to each text first. */
    public Characters(boolean lowerCase, Spaces spaces, @Nullable Function<String, String> rewrite) {
        this.rewrite = rewrite;
        this.lowerCase = lowerCase;
        this.spaces = spaces;
    }

    @Override
    public TokenizedRow[] from(Batch rows) {
        Alphabet alphabet = rows.scratch(Alphabet.class, Alphabet::new);
        TokenizedRow[] encoded = new TokenizedRow[rows.size()];
        for (int i = 0; i < encoded.length; i++) {
            encoded[i] = encode(rows.row(i), alphabet);
        }
        return encoded;
    }

    /** Returns a text's characters as strings, in the positions that their ids have. */
    public List<String> terms(String text) {
        List<String> terms = new ArrayList<>();
        for (int c : prepare(text).codePoints().toArray()) {
            if (spaces != Spaces.DROP || !PythonText.isSpace(c)) {
                terms.add(Character.toString(c));
            }
        }
        return terms;
    }

    private TokenizedRow encode(Row row, Alphabet alphabet) {
        alphabet.startRow();
        List<String> texts = row.references();
        TokenizedText[] references = new TokenizedText[texts.size()];
        for (int r = 0; r < references.length; r++) {
            references[r] = encode(texts.get(r), alphabet);
        }
        TokenizedText prediction = encode(row.prediction(), alphabet);
        return new TokenizedRow(prediction, references, alphabet.size);
    }

    private TokenizedText encode(String text, Alphabet alphabet) {
        return new TokenizedText(alphabet.ids(prepare(text), spaces == Spaces.DROP ? 0 : 1), NO_LINES, false);
    }

    private String prepare(String original) {
        String text = rewrite == null ? original : rewrite.apply(original);
        String cased = lowerCase ? PythonText.lower(text) : text;
        return spaces == Spaces.TRIM ? PythonText.strip(cased) : cased;
    }

    /** One thread's ids. They last from row to row, so that nearly every character is one look-up. */
    private static final class Alphabet {
        private static final int MOST_CHARACTERS = 4096;

        /** By character: 0 if it is new, else twice (its id + 1), plus 1 unless it is whitespace. */
        private final int[] entries = new int[Character.MAX_VALUE + 1];

        private final Map<Integer, Integer> surrogateEntries = new HashMap<>();
        private char[] chars = new char[512];
        private int[] ids = new int[512];
        private int size;

        void startRow() {
            if (size > MOST_CHARACTERS) {
                Arrays.fill(entries, 0);
                surrogateEntries.clear();
                size = 0;
            }
        }

        /** {@code keepSpaces} is 0 or 1, which spares the loop a branch that no processor could predict. */
        int[] ids(String text, int keepSpaces) {
            int length = text.length();
            if (length > chars.length) {
                chars = new char[Math.max(length, 2 * chars.length)];
                ids = new int[chars.length];
            }
            text.getChars(0, length, chars, 0);
            int count = 0;
            for (int i = 0; i < length; i++) {
                int entry = entries[chars[i]];
                if (entry == 0) {
                    entry = slowEntry(text, i);
                    if (entry == 0) {
                        continue;
                    }
                }
                ids[count] = (entry >> 1) - 1;
                count += (entry | keepSpaces) & 1;
            }
            return Arrays.copyOf(ids, count);
        }

        /** Returns 0 for the second half of a surrogate pair. */
        private int slowEntry(String text, int index) {
            char c = text.charAt(index);
            if (!Character.isSurrogate(c)) {
                entries[c] = newEntry(c);
                return entries[c];
            }
            if (index > 0 && Character.isSurrogatePair(text.charAt(index - 1), c)) {
                return 0;
            }
            return surrogateEntries.computeIfAbsent(text.codePointAt(index), this::newEntry);
        }

        private int newEntry(int codePoint) {
            size++;
            return 2 * size + (PythonText.isSpace(codePoint) ? 0 : 1);
        }
    }
}
