package dev.assay.internal.fields;

import dev.assay.internal.rows.RawRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the column by which the rows of several files are joined. */
public final class JoinIds {
    static final String CUSTOM_ID = "custom_id";

    /** The first that all files have is taken. The last two often name what several rows share. */
    private static final List<String> NAMES = List.of(
            "id",
            CUSTOM_ID,
            "question_id",
            "qid",
            "query_id",
            "q_id",
            "sample_id",
            "example_id",
            "instance_id",
            "task_id",
            "utt_id",
            "utterance_id",
            "record_id",
            "uid",
            "uuid",
            "doc_id",
            "image_id");

    private static final List<String> KEYS =
            NAMES.stream().map(ColumnNames::key).toList();

    private JoinIds() {}

    public static boolean isId(String column) {
        return KEYS.contains(ColumnNames.key(column));
    }

    /** Returns the column that the user named for the id, if any. */
    public static @Nullable String chosenIn(Map<String, String> columns) {
        return ChosenColumns.normalise(columns).get(ColumnNames.ID);
    }

    /** Given a row of each file, returns each file's column of ids, which is null if it has none. */
    public static List<@Nullable String> columns(List<RawRow> rows, @Nullable String chosen) {
        List<KeySet> files = rows.stream().map(row -> new KeySet(row.names())).toList();
        List<String> order = new ArrayList<>(NAMES);
        // In COCO, "id" counts the captions.
        if (files.stream().anyMatch(keys -> has(keys, "caption"))
                && files.stream().allMatch(keys -> has(keys, "image_id"))) {
            order.add(0, "image_id");
        }
        String shared = order.stream()
                .filter(name -> files.stream().allMatch(keys -> has(keys, name)))
                .findFirst()
                .orElse(null);
        List<@Nullable String> columns = new ArrayList<>();
        for (KeySet keys : files) {
            if (chosen != null && !ColumnPath.find(keys, chosen).isEmpty()) {
                columns.add(chosen);
            } else if (isBatchLine(keys)) {
                columns.add(CUSTOM_ID);
            } else {
                columns.add(
                        shared != null && chosen == null
                                ? shared
                                : order.stream()
                                        .filter(name -> has(keys, name))
                                        .findFirst()
                                        .orElse(null));
            }
        }
        return columns;
    }

    /** A batch gives each reply an id of its own, beside that of the request. */
    static boolean isBatchLine(KeySet keys) {
        return !keys.like(CUSTOM_ID).isEmpty()
                && keys.names.stream().anyMatch(name -> name.equals("response") || name.startsWith("response."));
    }

    private static boolean has(KeySet keys, String name) {
        return !keys.like(name).isEmpty() && !(name.equals("id") && isBatchLine(keys));
    }
}
