package dev.assay.metrics.text.internal;

import dev.assay.api.Batch;
import dev.assay.api.Derivation;
import dev.assay.api.Row;
import dev.assay.api.Utf8;
import dev.assay.api.Utf8Text;
import dev.assay.api.Whitespace;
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
            if (spaces != Spaces.DROP || !Whitespace.isSpace(c)) {
                terms.add(Character.toString(c));
            }
        }
        return terms;
    }

    private TokenizedRow encode(Row row, Alphabet alphabet) {
        alphabet.startRow();
        List<Utf8Text> texts = row.referencesUtf8();
        TokenizedText[] references = new TokenizedText[texts.size()];
        for (int r = 0; r < references.length; r++) {
            references[r] = encode(texts.get(r), alphabet);
        }
        TokenizedText prediction = encode(row.predictionUtf8(), alphabet);
        return new TokenizedRow(prediction, references, alphabet.size);
    }

    private TokenizedText encode(Utf8Text text, Alphabet alphabet) {
        boolean asItIs = rewrite == null && !lowerCase && (spaces != Spaces.TRIM || !mayNeedTrimming(text));
        Utf8Text prepared = asItIs ? text : Utf8Text.of(prepare(text.toString()));
        return new TokenizedText(alphabet.ids(prepared, spaces == Spaces.DROP ? 0 : 1), NO_LINES, false);
    }

    private static boolean mayNeedTrimming(Utf8Text text) {
        return text.size() > 0 && (text.byteAt(0) <= ' ' || text.byteAt(text.size() - 1) <= ' ');
    }

    private String prepare(String original) {
        String text = rewrite == null ? original : rewrite.apply(original);
        String cased = lowerCase ? PythonText.lower(text) : text;
        return spaces == Spaces.TRIM ? Whitespace.strip(cased) : cased;
    }

    /** One thread's ids. They last from row to row, so that nearly every character is one look-up. */
    private static final class Alphabet {
        private static final int MOST_CHARACTERS = 4096;

        /** By character: 0 if it is new, else twice (its id + 1), plus 1 unless it is whitespace. */
        private final int[] entries = new int[Character.MAX_VALUE + 1];

        private final Map<Integer, Integer> wideEntries = new HashMap<>();
        private byte[] bytes = new byte[512];
        private int[] ids = new int[512];
        private int size;

        void startRow() {
            if (size > MOST_CHARACTERS) {
                Arrays.fill(entries, 0);
                wideEntries.clear();
                size = 0;
            }
        }

        /** {@code keepSpaces} is 0 or 1, which spares the loop a branch that no processor could predict. */
        int[] ids(Utf8Text text, int keepSpaces) {
            int length = text.size();
            if (length > bytes.length) {
                bytes = new byte[Math.max(length, 2 * bytes.length)];
                ids = new int[bytes.length];
            }
            byte[] bytes = this.bytes;
            int[] ids = this.ids;
            int[] entries = this.entries;
            text.copyTo(bytes);
            int count = 0;
            for (int i = 0; i < length; i++) {
                int c = bytes[i];
                int entry;
                if (c < 0 || (entry = entries[c]) == 0) {
                    c = Utf8.codePointAt(bytes, i);
                    i += Utf8.width(c) - 1;
                    entry = entryOf(c);
                }
                ids[count] = (entry >> 1) - 1;
                count += (entry | keepSpaces) & 1;
            }
            return Arrays.copyOf(ids, count);
        }

        private int entryOf(int codePoint) {
            if (codePoint >= entries.length) {
                return wideEntries.computeIfAbsent(codePoint, this::newEntry);
            }
            if (entries[codePoint] == 0) {
                entries[codePoint] = newEntry(codePoint);
            }
            return entries[codePoint];
        }

        private int newEntry(int codePoint) {
            size++;
            return 2 * size + (Whitespace.isSpace(codePoint) ? 0 : 1);
        }
    }
}
