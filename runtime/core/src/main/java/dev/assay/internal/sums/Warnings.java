package dev.assay.internal.sums;

import dev.assay.internal.results.Warning;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Warnings by code: how many rows each concerns, and the first few. */
public final class Warnings {
    private static final int ROWS_NAMED = 10;

    private final Map<String, Entry> byCode = new TreeMap<>();

    /** Counts a row, once for each code. Rows must come in order, and the first message of a code stands. */
    public void add(String code, String message, long row) {
        Entry entry = entry(code, message);
        if (row != entry.lastRow) {
            entry.lastRow = row;
            entry.count++;
            if (entry.rows.size() < ROWS_NAMED) {
                entry.rows.add(row);
            }
        }
    }

    /** Adds a warning that is about no row in particular. */
    public void addGeneral(String code, String message) {
        entry(code, message);
    }

    /** Adds the warnings of other rows, whose numbers rise by {@code shift}. The earliest row's message stands. */
    public void add(List<Warning> others, long shift) {
        for (Warning other : others) {
            Entry entry = entry(other.code(), other.message());
            if (!entry.rows.isEmpty() && !other.rows().isEmpty() && other.rows().get(0) + shift < entry.rows.get(0)) {
                entry.message = other.message();
            }
            entry.count += other.count();
            for (long row : other.rows()) {
                entry.rows.add(row + shift);
            }
            Collections.sort(entry.rows);
            entry.rows
                    .subList(Math.min(ROWS_NAMED, entry.rows.size()), entry.rows.size())
                    .clear();
        }
    }

    public List<Warning> list() {
        List<Warning> warnings = new ArrayList<>();
        for (Map.Entry<String, Entry> each : byCode.entrySet()) {
            Entry entry = each.getValue();
            warnings.add(new Warning(each.getKey(), entry.count, List.copyOf(entry.rows), entry.message));
        }
        return warnings;
    }

    private Entry entry(String code, String message) {
        Entry entry = byCode.get(code);
        if (entry == null) {
            entry = new Entry(message);
            byCode.put(code, entry);
        }
        return entry;
    }

    private static final class Entry {
        final List<Long> rows = new ArrayList<>();
        String message;
        long count;
        long lastRow;

        Entry(String message) {
            this.message = message;
        }
    }
}
