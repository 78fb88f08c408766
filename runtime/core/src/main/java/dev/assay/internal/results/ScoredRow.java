package dev.assay.internal.results;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One line of per-row output. */
public final class ScoredRow {
    /**
     * The names of a run's columns.
     *
     * @param kept the input's columns that are copied
     * @param figures each metric's key, and {@code key.value} for each of its values
     * @param texts {@code key.text} for each text of each metric
     */
    public record Columns(List<String> kept, List<String> figures, List<String> texts) {}

    private final Columns columns;
    private final long number;
    private final @Nullable Object id;
    private final List<@Nullable Object> kept;
    private final double[] figures;
    private final List<@Nullable String> texts;

    public ScoredRow(
            Columns columns,
            long number,
            @Nullable Object id,
            List<@Nullable Object> kept,
            double[] figures,
            List<@Nullable String> texts) {
        this.columns = columns;
        this.number = number;
        this.id = id;
        this.kept = kept;
        this.figures = figures;
        this.texts = texts;
    }

    public Columns columns() {
        return columns;
    }

    public long number() {
        return number;
    }

    public @Nullable Object id() {
        return id;
    }

    public @Nullable Object kept(int column) {
        return kept.get(column);
    }

    public double figure(int column) {
        return figures[column];
    }

    public @Nullable String text(int column) {
        return texts.get(column);
    }

    public Map<String, @Nullable Object> toTree() {
        Map<String, @Nullable Object> tree = new LinkedHashMap<>();
        tree.put("row", number);
        if (id != null) {
            tree.put("id", id);
        }
        for (int column = 0; column < kept.size(); column++) {
            tree.put(columns.kept().get(column), kept.get(column));
        }
        for (int column = 0; column < figures.length; column++) {
            tree.put(columns.figures().get(column), figures[column]);
        }
        for (int column = 0; column < texts.size(); column++) {
            tree.put(columns.texts().get(column), texts.get(column));
        }
        return tree;
    }
}
