package dev.assay;

import dev.assay.api.UsageException;
import dev.assay.internal.results.ScoredRow;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One row's scores. */
public final class RowScores {
    final ScoredRow scored;

    RowScores(ScoredRow scored) {
        this.scored = scored;
    }

    /** Returns the row's place in the input, counting from 1. */
    public long row() {
        return scored.number();
    }

    /** Returns the row's id, if it has one. */
    public Optional<String> id() {
        return Optional.ofNullable(scored.id()).map(Object::toString);
    }

    /**
     * Returns a score by its key, or a value by a name such as {@code rouge1.recall}. It is NaN if the row has none.
     *
     * @throws UsageException if no metric gives that
     */
    public double score(String key) {
        int column = scored.columns().figures().indexOf(key);
        if (column < 0) {
            throw new UsageException("the row has no \"" + key + "\". It has: "
                    + String.join(", ", scored.columns().figures()) + ".");
        }
        return scored.figure(column);
    }

    /** Returns a text by a name such as {@code judge.reason}, if a metric gave the row that. */
    public Optional<String> text(String name) {
        int column = scored.columns().texts().indexOf(name);
        return Optional.ofNullable(column < 0 ? null : scored.text(column));
    }

    /** Returns the row as a line of {@code --rows} has it. */
    public Map<String, @Nullable Object> toMap() {
        return scored.toTree();
    }
}
