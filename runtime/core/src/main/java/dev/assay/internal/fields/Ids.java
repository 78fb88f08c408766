package dev.assay.internal.fields;

import dev.assay.api.BadRowException;
import dev.assay.api.Whitespace;
import dev.assay.spi.format.Header;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.Unreadable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The one rule for ids, which serves references, comparisons, clusters and samples. */
public final class Ids {
    static final String CUSTOM_ID = "custom_id";

    /** The usual names, in order of preference. The last three often name what several rows share, or count the rows. */
    static final List<String> NAMES =
            List.of(("id custom_id question_id qid query_id q_id problem_id sample_id example_id"
                            + " instance_id task_id utt_id utterance_id record_id uid uuid prompt_id item_id doc_id image_id idx")
                    .split(" ", -1));

    private static final Set<String> KEYS = new HashSet<>();

    static {
        for (String name : NAMES) {
            KEYS.add(Header.key(name));
        }
    }

    private Ids() {}

    public static boolean isId(String column) {
        return KEYS.contains(Header.key(column));
    }

    /**
     * Given the first rows of each file, returns each file's column of ids, or null if it has none. That is the named
     * column, or the first usual name that all files have, or else the first that the file has.
     */
    public static List<@Nullable String> columns(List<List<RawRow>> files, @Nullable String named) {
        List<List<String>> usable = new ArrayList<>();
        List<String> shared = new ArrayList<>(NAMES);
        for (List<RawRow> rows : files) {
            // In COCO, "id" counts the captions.
            if (!rows.isEmpty()
                    && !new KeySet(rows.get(0).names()).like("caption").isEmpty()) {
                shared.add(0, "image_id");
            }
            usable.add(usualNamesIn(rows));
        }
        usable.forEach(shared::retainAll);
        List<@Nullable String> columns = new ArrayList<>();
        for (int i = 0; i < files.size(); i++) {
            List<String> names = named == null && !shared.isEmpty() ? shared : usable.get(i);
            columns.add(named != null && holdsIds(files.get(i), named) ? named : names.isEmpty() ? null : names.get(0));
        }
        return columns;
    }

    /** Returns an id as it is compared. pandas turns a column of whole numbers into floats, so 7.0 is 7. */
    public static String spelling(Object id) {
        String text = id.toString().strip();
        return text.endsWith(".0") && isWhole(text, text.startsWith("-") ? 1 : 0, text.length() - 2)
                ? text.substring(0, text.length() - 2)
                : text;
    }

    /** Returns the spelling without a whole number's leading zeros, which spreadsheets drop. */
    public static String plain(Object id) {
        String text = spelling(id);
        int start = 0;
        while (start < text.length() - 1 && text.charAt(start) == '0') {
            start++;
        }
        return start > 0 && isWhole(text, start, text.length()) ? text.substring(start) : text;
    }

    public static boolean areAlike(Object one, Object other) {
        return plain(one).equals(plain(other));
    }

    /** Refuses a long id that a spreadsheet has cut down to a number such as 1.23457E+11. */
    public static void refuseRounded(Object id) {
        String text = id.toString();
        if (text.indexOf('+') > 0 && text.matches("[0-9][.,][0-9]+E\\+[0-9]+")) {
            throw new BadRowException("the id " + id + " was rounded by a spreadsheet. Save the ids as text.");
        }
    }

    /** Returns a hash whose low bits are well mixed. Nothing stores it. */
    public static long hash(String text, long seed) {
        long hash = seed;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> 32;
        }
        return hash;
    }

    public static boolean isWhole(String text) {
        return isWhole(text, 0, text.length());
    }

    /** Returns a column's value as an id, or null if it is blank. The values of several columns make one text. */
    static @Nullable Object of(@Nullable Object value) {
        if (value instanceof List<?> parts) {
            List<String> texts = new ArrayList<>();
            for (Object part : parts) {
                Object id = of(part);
                if (id == null) {
                    return null;
                }
                texts.add(spelling(id));
            }
            return of(String.join(" / ", texts));
        }
        boolean blank = value instanceof String text && Whitespace.isBlank(text);
        return blank || value instanceof Map || value instanceof Unreadable ? null : value;
    }

    /** A batch API gives each reply an id of its own, beside that of the request. */
    static boolean isBatchLine(KeySet keys) {
        return !keys.like(CUSTOM_ID).isEmpty()
                && keys.names.stream().anyMatch(name -> name.equals("response") || name.startsWith("response."));
    }

    private static List<String> usualNamesIn(List<RawRow> rows) {
        if (rows.isEmpty() || rows.get(0) instanceof MatchedRow) {
            // Rows that were matched with their references have an id already, whatever its name was.
            return holdsIds(rows, ColumnNames.ID) ? NAMES : List.of();
        }
        Set<String> keys = new HashSet<>();
        for (int i = 0; i < rows.size(); i++) {
            if (i == 0 || !rows.get(i).names().equals(rows.get(i - 1).names())) {
                rows.get(i).names().forEach(name -> keys.add(Header.key(name)));
            }
        }
        List<String> names = new ArrayList<>();
        for (String name : isBatchLine(new KeySet(rows.get(0).names())) ? List.of(CUSTOM_ID) : NAMES) {
            if (keys.contains(Header.key(name)) && holdsIds(rows, name)) {
                names.add(name);
            }
        }
        return names;
    }

    private static boolean holdsIds(List<RawRow> rows, String column) {
        ColumnFinder finder = new ColumnFinder(Map.of(ColumnNames.ID, column));
        for (RawRow row : rows) {
            if (new BoundRow(row, finder, 0).id() != null) {
                return true;
            }
        }
        return false;
    }

    private static boolean isWhole(String text, int start, int end) {
        for (int i = start; i < end; i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return end > start;
    }
}
