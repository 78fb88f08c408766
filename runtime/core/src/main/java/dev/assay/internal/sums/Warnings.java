package dev.assay.internal.sums;

import dev.assay.api.Members;
import dev.assay.api.Message;
import dev.assay.internal.settings.Messages;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Warnings by code: how many rows each concerns, the first few, and which systems are concerned. */
public final class Warnings {
    private static final int ROWS_NAMED = 10;

    private final Map<String, Entry> byCode = new TreeMap<>();
    private int rowsNamed = ROWS_NAMED;

    /** Returns warnings that keep all their rows, and so suit only a batch. */
    public static Warnings namingEveryRow() {
        Warnings warnings = new Warnings();
        warnings.rowsNamed = Integer.MAX_VALUE;
        return warnings;
    }

    /** Counts a row, of no system in particular. Rows must come in order, and the first message of a code stands. */
    public void add(String code, String message, long row) {
        entry(code, message).count(row);
    }

    /** Counts one system's version of a row. The row counts once for the code, however many systems have the fault. */
    public void add(String code, String message, long row, int system) {
        entry(code, message).count(row, system);
    }

    /** Does the same with a message that may name a setting. */
    public void add(String code, Message message, long row, int system) {
        entry(code, message).count(row, system);
    }

    /** Adds the warnings about one system's rows as a whole. */
    public void addOfSystem(Warnings others, int system) {
        others.byCode.forEach(
                (code, other) -> entry(code, other.message).rowsBySystem.putIfAbsent(system, 0L));
    }

    public void addGeneral(String code, String message) {
        addGeneral(code, Message.of(message));
    }

    /** Adds a warning that is about no row in particular. */
    public void addGeneral(String code, Message message) {
        entry(code, message);
    }

    /** Adds the warnings of other rows, whose numbers rise by {@code shift}. The earliest row's message stands. */
    public void add(Warnings others, long shift) {
        for (Map.Entry<String, Entry> each : others.byCode.entrySet()) {
            Entry other = each.getValue();
            Entry entry = entry(each.getKey(), other.message);
            if (!entry.rows.isEmpty() && !other.rows.isEmpty() && other.rows.get(0) + shift < entry.rows.get(0)) {
                entry.message = other.message;
            }
            entry.count += other.count;
            other.rowsBySystem.forEach((system, rows) -> entry.rowsBySystem.merge(system, rows, Long::sum));
            for (long row : other.rows) {
                entry.rows.add(row + shift);
            }
            Collections.sort(entry.rows);
            entry.rows
                    .subList(Math.min(rowsNamed, entry.rows.size()), entry.rows.size())
                    .clear();
        }
    }

    /** Returns the message of a code, if it has been warned of. */
    public @Nullable Message message(String code) {
        Entry entry = byCode.get(code);
        return entry == null ? null : entry.message;
    }

    public Set<String> codes() {
        return Collections.unmodifiableSet(byCode.keySet());
    }

    /** Returns how many rows a code concerns. */
    public long count(String code) {
        return Objects.requireNonNull(byCode.get(code)).count;
    }

    /** Returns the systems that a code concerns, by their places, each with how many of its rows. It is not stored. */
    public Map<Integer, Long> rowsBySystem(String code) {
        return Collections.unmodifiableMap(Objects.requireNonNull(byCode.get(code)).rowsBySystem);
    }

    /** Returns the first of those rows. */
    public List<Long> rows(String code) {
        return List.copyOf(Objects.requireNonNull(byCode.get(code)).rows);
    }

    /** Returns the warnings as JSON. One that names a setting has its parts too, for whichever runtime reports it. */
    public List<Object> store() {
        List<Object> stored = new ArrayList<>();
        byCode.forEach((code, entry) -> {
            Map<String, Object> tree = new LinkedHashMap<>();
            tree.put("code", code);
            tree.put("count", entry.count);
            tree.put("rows", List.copyOf(entry.rows));
            tree.put("message", entry.message.toString());
            if (entry.message.parts().stream().anyMatch(Message.Mention.class::isInstance)) {
                tree.put("parts", Messages.store(entry.message));
            }
            stored.add(tree);
        });
        return stored;
    }

    /** Takes in what {@link #store} returned. */
    public void load(List<Members> stored) {
        for (Members warning : stored) {
            Entry entry = entry(
                    warning.text("code"),
                    warning.has("parts")
                            ? Messages.load(warning.objects("parts"))
                            : Message.of(warning.text("message")));
            entry.count += warning.count("count");
            entry.rows.addAll(warning.counts("rows"));
        }
    }

    private Entry entry(String code, String message) {
        Entry entry = byCode.get(code);
        return entry == null ? entry(code, Message.of(message)) : entry;
    }

    private Entry entry(String code, Message message) {
        Entry entry = byCode.get(code);
        if (entry == null) {
            entry = new Entry(Messages.withoutSecrets(message));
            byCode.put(code, entry);
        }
        return entry;
    }

    private final class Entry {
        final List<Long> rows = new ArrayList<>();
        final Map<Integer, Long> rowsBySystem = new TreeMap<>();
        final BitSet systemsOfLastRow = new BitSet();
        Message message;
        long count;
        long lastRow;

        Entry(Message message) {
            this.message = message;
        }

        void count(long row, int system) {
            count(row);
            if (!systemsOfLastRow.get(system)) {
                systemsOfLastRow.set(system);
                rowsBySystem.merge(system, 1L, Long::sum);
            }
        }

        void count(long row) {
            if (row != lastRow) {
                lastRow = row;
                systemsOfLastRow.clear();
                count++;
                if (rows.size() < rowsNamed) {
                    rows.add(row);
                }
            }
        }
    }
}
