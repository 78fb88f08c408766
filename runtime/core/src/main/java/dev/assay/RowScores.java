package dev.assay;

import dev.assay.api.UsageException;
import dev.assay.internal.results.Trees;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One row's scores. In a comparison or a ranking, each system has its own. */
public final class RowScores {
    static final String SYSTEM = "system";

    /**
     * The names of a run's columns.
     *
     * @param place those that say which row it is, and whose
     * @param kept the input's columns that are copied
     * @param figures each metric's key, and {@code key.value} for each of its values and for any difference
     * @param texts {@code key.text} for each text of each metric
     */
    record Columns(List<String> place, List<String> kept, List<String> figures, List<String> texts) {}

    final Columns columns;
    final @Nullable Object id;
    final @Nullable String system;
    final List<@Nullable Object> kept;
    final double[] figures;
    final List<@Nullable String> texts;
    private final long row;

    RowScores(
            Columns columns,
            long row,
            @Nullable Object id,
            @Nullable String system,
            List<@Nullable Object> kept,
            double[] figures,
            List<@Nullable String> texts) {
        this.columns = columns;
        this.row = row;
        this.id = id;
        this.system = system;
        this.kept = kept;
        this.figures = figures;
        this.texts = texts;
    }

    /** Returns the row's place in the input, counting from 1. */
    public long row() {
        return row;
    }

    /** Returns the row's id, if it has one. */
    public Optional<String> id() {
        return Optional.ofNullable(id).map(Object::toString);
    }

    /** Returns whose scores they are, in a comparison or a ranking. */
    public Optional<String> system() {
        return Optional.ofNullable(system);
    }

    /**
     * Returns a score by its key, or a value by a name such as {@code rouge1.recall}. It is NaN if the row has none.
     * Among several systems, {@code rouge1.delta} is the score less that of the first system given, which itself has none.
     *
     * @throws UsageException if no metric gives that
     */
    public double score(String key) {
        int column = columns.figures().indexOf(key);
        if (column < 0) {
            throw new UsageException(
                    "the row has no \"" + key + "\". It has: " + String.join(", ", columns.figures()) + ".");
        }
        return figures[column];
    }

    /** Returns a text by a name such as {@code judge.reason}, if a metric gave the row that. */
    public Optional<String> text(String name) {
        int column = columns.texts().indexOf(name);
        return Optional.ofNullable(column < 0 ? null : texts.get(column));
    }

    /** Returns the row as a line of {@code --rows} has it. */
    public Map<String, @Nullable Object> toMap() {
        Map<String, @Nullable Object> tree = id == null ? Trees.object("row", row) : Trees.object("row", row, "id", id);
        if (system != null) {
            tree.put(SYSTEM, system);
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
