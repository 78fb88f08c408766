package dev.assay.internal.sums;

import dev.assay.Report;
import dev.assay.internal.json.Stored;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Warnings by code: how many rows each concerns, and the first few. Rows must be added in order. */
public final class Warnings {
    private static final int ROWS_NAMED = 10;

    private final Map<String, Entry> byCode = new TreeMap<>();

    /** Counts a row, once for each code. The first message of a code stands. */
    public void add(String code, String message, long row) {
        Entry entry = entry(code, message);
        if (row != entry.lastRow) {
            entry.lastRow = row;
            entry.count++;
            entry.name(row);
        }
    }

    /** Adds a warning that is about no row in particular. */
    public void addGeneral(String code, String message) {
        entry(code, message);
    }

    /** Adds the warnings of later rows. */
    public void add(Warnings later) {
        for (Entry entry : later.byCode.values()) {
            add(entry.code, entry.message, entry.count, entry.rows);
        }
    }

    public List<Report.Warning> list() {
        return List.copyOf(byCode.values());
    }

    /** Returns warnings as a report has them, which is also how they are stored. */
    public static List<Object> toTree(List<? extends Report.Warning> warnings) {
        List<Object> tree = new ArrayList<>();
        for (Report.Warning warning : warnings) {
            Map<String, Object> object = new LinkedHashMap<>();
            object.put("code", warning.code());
            object.put("count", warning.count());
            object.put("rows", warning.rows());
            object.put("message", warning.message());
            tree.add(object);
        }
        return tree;
    }

    /** Adds the stored warnings of later rows. */
    public void merge(List<Stored> stored) {
        for (Stored warning : stored) {
            add(warning.text("code"), warning.text("message"), warning.count("count"), warning.counts("rows"));
        }
    }

    private void add(String code, String message, long count, List<Long> rows) {
        Entry entry = entry(code, message);
        entry.count += count;
        for (long row : rows) {
            entry.name(row);
        }
    }

    private Entry entry(String code, String message) {
        Entry entry = byCode.get(code);
        if (entry == null) {
            entry = new Entry(code, message);
            byCode.put(code, entry);
        }
        return entry;
    }

    private static final class Entry implements Report.Warning {
        final String code;
        final String message;
        final List<Long> rows = new ArrayList<>();
        long count;
        long lastRow;

        Entry(String code, String message) {
            this.code = code;
            this.message = message;
        }

        void name(long row) {
            if (rows.size() < ROWS_NAMED) {
                rows.add(row);
            }
        }

        @Override
        public String code() {
            return code;
        }

        @Override
        public long count() {
            return count;
        }

        @Override
        public List<Long> rows() {
            return List.copyOf(rows);
        }

        @Override
        public String message() {
            return message;
        }
    }
}
