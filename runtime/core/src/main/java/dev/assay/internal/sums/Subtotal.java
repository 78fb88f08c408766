package dev.assay.internal.sums;

import dev.assay.api.Counts;
import dev.assay.api.Members;
import dev.assay.internal.json.Json;
import dev.assay.internal.results.Trees;
import dev.assay.internal.samples.Questions;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The sums of the corpus or of one group, with a sample of its rows if there will be resampling. */
public final class Subtotal {
    private final ExactSums sums;
    private final @Nullable Sample sample;
    private final Losses losses = new Losses();
    private final Questions questions = new Questions();
    private long rows;
    private @Nullable CategoryStatistics widening;

    /** The scores, by {@link RowLayout#slot}, on which some row got neither end of the scale. */
    private final BitSet graded = new BitSet();

    public Subtotal(int width, @Nullable Sample sample) {
        this.sums = new ExactSums(width);
        this.sample = sample;
    }

    public void add(long row, long cluster, double[] values, int from, List<Category> categories) {
        rows++;
        sums.add(values, from, categories);
        if (sample != null) {
            sample.add(row, cluster, values, from, categories);
        }
    }

    /** Adds another subtotal, whose rows' numbers rise by {@code shift}. */
    public void add(Subtotal other, long shift) {
        rows += other.rows;
        sums.add(other.sums);
        losses.add(other.losses);
        graded.or(other.graded);
        questions.add(other.questions, shift);
        if (sample != null && other.sample != null) {
            sample.add(other.sample, shift);
        }
    }

    /** Changes the statistics of a cluster whose rows have been added. */
    public void amend(long firstRow, long cluster, double[] change) {
        sums.add(change, 0);
        if (sample != null) {
            sample.amend(firstRow, cluster, change);
        }
    }

    /** Returns the questions that are still to get their credit. */
    public Questions questions() {
        return questions;
    }

    public void markGraded(int slot) {
        graded.set(slot);
    }

    public void markGraded(BitSet slots) {
        graded.or(slots);
    }

    /** Returns whether every row scored one end of the scale or the other, as for exact match. */
    public boolean isAllOrNothing(int slot) {
        return !graded.get(slot);
    }

    public long rows() {
        return rows;
    }

    /** From now on, {@link #sums} and the sample's units have the wider layout. */
    public void widen(CategoryStatistics widening) {
        this.widening = widening;
        if (sample != null) {
            sample.widen(widening);
        }
    }

    public double[] sums() {
        return widening == null ? narrowSums() : widening.widen(sums);
    }

    /** Returns the sums in the layout of {@link RowLayout#narrow}, as {@link #sumsWithout} does too. */
    public double[] narrowSums() {
        return sums.toDoubles();
    }

    public Counts categories(int slot) {
        return sums.categories().of(slot);
    }

    public int categoryCount() {
        return sums.categories().size();
    }

    /**
     * Returns the sums less some rows' statistics, which start at an offset among them. Subtracting from rounded sums
     * would lose all but a huge row.
     */
    public double[] sumsWithout(Collection<double[]> leftOut, int offset) {
        ExactSums rest = new ExactSums(sums.width());
        rest.add(sums);
        double[] change = new double[sums.width()];
        for (double[] row : leftOut) {
            for (int i = 0; i < row.length; i++) {
                change[offset + i] = -row[i];
            }
            rest.add(change, 0);
        }
        return rest.toDoubles();
    }

    /** Returns about how many things the subtotal holds. */
    public long size() {
        return 1L + categoryCount() + questions.size() + (sample == null ? 0 : sample.size());
    }

    public @Nullable Sample sample() {
        return sample;
    }

    public Losses losses() {
        return losses;
    }

    public Map<String, @Nullable Object> store() {
        Map<String, @Nullable Object> stored = Trees.object(
                "rows",
                rows,
                "sums",
                sums.encode(),
                "sample",
                sample == null ? null : sample.store(),
                "losses",
                losses.store(),
                "graded",
                graded.stream().boxed().toList());
        if (!questions.isEmpty()) {
            stored.put("questions", questions.store());
        }
        return stored;
    }

    /** Fills an empty subtotal. Format 1 has no losses, and does not say which scores are graded, so all may be. */
    public void load(Members stored) {
        rows = stored.count("rows");
        sums.add(ExactSums.decode(stored.text("sums"), sums.width()));
        if (sample != null) {
            sample.load(stored.object("sample"));
        }
        losses.load(stored.has("losses") ? stored.object("losses") : Json.members(Map.of()));
        if (stored.has("questions")) {
            questions.load(stored.object("questions"));
        }
        if (stored.has("graded")) {
            stored.counts("graded").forEach(slot -> graded.set(Objects.checkIndex(slot.intValue(), sums.width())));
        } else {
            graded.set(0, sums.width());
        }
    }
}
