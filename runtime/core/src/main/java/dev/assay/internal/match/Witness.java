package dev.assay.internal.match;

import dev.assay.internal.fields.Chat;
import dev.assay.internal.fields.Ids;
import dev.assay.spi.format.Header;
import dev.assay.spi.format.Unreadable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A column that may show which question a row is about, and what the matched rows have shown of it so far. */
final class Witness {
    /** What a column's name says of it. */
    enum Kind {
        /** The question itself. */
        QUESTION,
        /** The right answer. */
        REFERENCES,
        /** A property of the question that many rows share. */
        CATEGORY,
        /** An id, which unlike the others may be a number. */
        ID,
        /** What may be of the run or of the question, such as a request's id or a passage. */
        UNSURE,
        OTHER
    }

    /** A column with one of these words in its name says what a system did, which rightly differs between systems. */
    private static final Set<String> OF_A_RUN = words("prediction predictions pred predicted output response completion"
            + " generation generated answer hypothesis hyp extracted reasoning reason model system run batch job trace"
            + " session seed worker trial epoch attempt time timestamp date created latency duration elapsed ms seconds"
            + " tokens cost usage rank order score scores correct verdict grade mark judge judgment status result error"
            + " retrieved ranking");

    private static final Set<String> OF_EITHER = words("request context contexts");

    private static final Set<String> QUESTIONS =
            words("question prompt input src problem query instruction doc dochash messages");
    private static final Set<String> CATEGORIES =
            words("split subset topic category subject domain dataset task lang language source");
    private static final Set<String> ID_WORDS = words("id idx index key no number line row");

    /** So many rows show whether a column tells rows apart. */
    private static final int SAMPLED_ROWS = 256;

    final String name;
    final Kind kind;

    private final Set<String> firstValues = new HashSet<>();
    long rows;
    long disagreements;

    /** Where the two sources first disagreed on it. */
    @Nullable
    String place;

    Witness(String name, Kind kind) {
        this.name = name;
        this.kind = kind;
    }

    /** Returns null for a column that is no witness. */
    static @Nullable Kind kindOf(String column) {
        List<String> words = wordsOf(column);
        String key = Header.key(column);
        if (!Collections.disjoint(words, OF_A_RUN)) {
            return words.get(words.size() - 1).equals("id") ? Kind.UNSURE : null;
        }
        if (!Collections.disjoint(words, OF_EITHER)) {
            return Kind.UNSURE;
        }
        // pandas saves its index without a name.
        boolean id = words.isEmpty() || ID_WORDS.contains(words.get(words.size() - 1)) || Ids.isId(column);
        return id
                ? Kind.ID
                : QUESTIONS.contains(key) ? Kind.QUESTION : CATEGORIES.contains(key) ? Kind.CATEGORY : Kind.OTHER;
    }

    /** Returns a value as it is compared, or null if it says nothing. Fractions and times are measurements. */
    static @Nullable String text(@Nullable Object value, Kind kind) {
        boolean nested = value instanceof List || value instanceof Map;
        if (value == null
                || value instanceof Boolean
                || value instanceof Unreadable
                || (nested && kind != Kind.QUESTION)) {
            return null;
        }
        // A chat holds the answer too, and perhaps a system prompt that differs between systems.
        String asked = kind == Kind.QUESTION ? Chat.firstQuestion(value) : null;
        String text = asked != null ? asked : nested ? value.toString() : Ids.plain(value);
        boolean mayBeMeasured = kind == Kind.OTHER || kind == Kind.UNSURE;
        return text.isEmpty() || (mayBeMeasured && !Ids.isWhole(text) && isMeasurement(text)) ? null : text;
    }

    /** Returns whether only a one-to-one match with the other source's values counts, as this may be a measurement. */
    boolean isUnsure() {
        return kind == Kind.UNSURE
                || (kind == Kind.OTHER && firstValues.stream().allMatch(Ids::isWhole));
    }

    void see(String value, boolean agreed, Entry entry) {
        if (rows++ < SAMPLED_ROWS) {
            firstValues.add(value.length() > 64 ? "#" + HashSample.hash(value) : value);
        }
        if (!agreed && disagreements++ == 0) {
            place = entry.place();
        }
    }

    boolean tellsRowsApart() {
        return 2L * firstValues.size() > Math.min(rows, SAMPLED_ROWS) && firstValues.size() > 1;
    }

    /** A mark or a multiple-choice letter has no more than ten values. */
    boolean hasManyValues() {
        return firstValues.size() > 10;
    }

    private static boolean isMeasurement(String text) {
        for (int i = 0; i < text.length(); i++) {
            if ("0123456789.,:+-%/ eETZ".indexOf(text.charAt(i)) < 0) {
                return false;
            }
        }
        return true;
    }

    /** Cuts {@code run_id} and {@code runId} alike. */
    private static List<String> wordsOf(String name) {
        List<String> words = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= name.length(); i++) {
            boolean letter = i < name.length() && Character.isLetter(name.charAt(i));
            if (!letter
                    || (i > start
                            && Character.isUpperCase(name.charAt(i))
                            && Character.isLowerCase(name.charAt(i - 1)))) {
                if (i > start) {
                    words.add(name.substring(start, i).toLowerCase(Locale.ROOT));
                }
                start = letter ? i : i + 1;
            }
        }
        return words;
    }

    private static Set<String> words(String text) {
        return Set.of(text.split(" ", -1));
    }
}
