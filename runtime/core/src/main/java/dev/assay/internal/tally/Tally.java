package dev.assay.internal.tally;

import dev.assay.InputException;
import dev.assay.api.Message;
import dev.assay.internal.sums.Category;
import dev.assay.internal.sums.CategoryStatistics;
import dev.assay.internal.sums.LargestRows;
import dev.assay.internal.sums.RowLayout;
import dev.assay.internal.sums.Sample;
import dev.assay.internal.sums.Subtotal;
import dev.assay.internal.sums.Warnings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All that is kept of the rows scored so far. The tallies of a corpus's parts add up to that of the whole. */
public final class Tally {
    /** The least and the most references in a row. */
    public record References(int least, int most) {}

    private static final int MOST_GROUPS = 10_000;
    private static final int MOST_SAMPLED_GROUPS = 500;
    private static final int MOST_CATEGORIES = 200_000;

    private final String name;
    private final Shape shape;
    private final Subtotal corpus;
    private final SortedMap<String, Subtotal> groups = new TreeMap<>();
    private final Map<Category, Category> categories = new HashMap<>();
    private final List<LargestRows> largest = new ArrayList<>();
    private final Warnings warnings = new Warnings();
    private final Mixups mixups = new Mixups();
    private final SortedMap<String, String> aliasesUsed = new TreeMap<>();
    private final List<Series> series = new ArrayList<>();
    private final PageRows pageRows = new PageRows();
    private @Nullable References references;
    private Extent extent;

    /** {@code placed} says whether the rows will have the numbers that they have in the whole corpus. */
    public Tally(String name, Shape shape, int systems, boolean placed) {
        this.name = name;
        this.shape = shape;
        this.extent = Extent.of(placed, 1, 0);
        boolean sampled = shape.intervals() || shape.series() > 0;
        this.corpus = new Subtotal(
                shape.width(), sampled ? Sample.forCorpus(shape.width()).renumberable(!placed) : null);
        while (largest.size() < systems) {
            largest.add(new LargestRows(shape.width() / systems));
        }
        while (series.size() < shape.series()) {
            series.add(new Series());
        }
    }

    public String name() {
        return name;
    }

    public Shape shape() {
        return shape;
    }

    public Extent extent() {
        return extent;
    }

    public void cover(Extent rows) {
        extent = rows;
    }

    public Subtotal corpus() {
        return corpus;
    }

    /** Returns the groups, among which some may have lost all their rows. */
    public SortedMap<String, Subtotal> groups() {
        return groups;
    }

    /** Returns one system's largest rows, which hold only its own statistics. */
    public LargestRows largest(int system) {
        return largest.get(system);
    }

    public Mixups mixups() {
        return mixups;
    }

    public Warnings warnings() {
        return warnings;
    }

    public SortedMap<String, String> aliasesUsed() {
        return aliasesUsed;
    }

    /** Returns the page's series: for each system but a baseline, one for each metric. */
    public List<Series> series() {
        return series;
    }

    public PageRows pageRows() {
        return pageRows;
    }

    public @Nullable References references() {
        return references;
    }

    public void noteReferences(int least, int most) {
        references = references == null
                ? new References(least, most)
                : new References(Math.min(least, references.least()), Math.max(most, references.most()));
    }

    /** Rows may use different columns for one field. Keeping the least name makes the choice independent of order. */
    public void noteAliases(Map<String, String> aliases) {
        for (Map.Entry<String, String> alias : aliases.entrySet()) {
            String known = aliasesUsed.get(alias.getKey());
            if (known == null || alias.getValue().compareTo(known) < 0) {
                aliasesUsed.put(alias.getKey(), alias.getValue());
            }
        }
    }

    /** Returns the one copy of each of a row's categories that all subtotals share. */
    public List<Category> admit(List<Category> ofRow) {
        if (ofRow.isEmpty()) {
            return ofRow;
        }
        List<Category> shared = new ArrayList<>(ofRow.size());
        for (Category category : ofRow) {
            shared.add(categories.computeIfAbsent(category, first -> first));
        }
        requireFewCategories(categories.size());
        return shared;
    }

    /** Gives every subtotal the statistics that its categories stand for, and returns their layout. This comes last. */
    public RowLayout widen(RowLayout layout) {
        if (corpus.categoryCount() == 0) {
            return layout;
        }
        CategoryStatistics widening = new CategoryStatistics(layout, corpus);
        corpus.widen(widening);
        groups.values().forEach(group -> group.widen(widening));
        return widening.layout();
    }

    private static void requireFewCategories(int count) {
        if (count > MOST_CATEGORIES) {
            throw new InputException(Message.of(
                    "the rows have more categories, such as pairs of label and prediction, than the limit of 200,000."
                            + " Find the labels in prose with ",
                    Message.setting("extract"),
                    ", or use exact_match for answers that are no labels."));
        }
    }

    public Subtotal group(String value) {
        Subtotal group = groups.get(value);
        if (group == null) {
            int most = shape.intervals() ? MOST_SAMPLED_GROUPS : MOST_GROUPS;
            if (groups.size() == most) {
                throw new InputException(Message.of(
                        "\"" + shape.by() + "\" has more values than the limit of " + most
                                + " groups" + (shape.intervals() ? " with intervals" : "")
                                + ". Group by a coarser field, or use ",
                        Message.setting("rows"),
                        " for each row's scores."));
            }
            group = new Subtotal(
                    shape.width(),
                    shape.intervals() ? Sample.forGroup(shape.width()).renumberable(!extent.placed()) : null);
            groups.put(value, group);
        }
        return group;
    }

    /** Returns about how many things the tally holds, which is what it costs to add it to another. */
    long size() {
        return corpus.size()
                + pageRows.size()
                + groups.values().stream().mapToLong(Subtotal::size).sum();
    }

    /** Adds one system's tally that fits this one's shape, and whose rows' numbers rise by {@code shift}. */
    void add(Tally other, long shift) {
        corpus.add(other.corpus, shift);
        requireFewCategories(corpus.categoryCount());
        other.groups.forEach((value, group) -> group(value).add(group, shift));
        largest(0).add(other.largest(0), shift);
        warnings.add(other.warnings, shift);
        mixups.add(other.mixups);
        pageRows.add(other.pageRows, shift);
        noteAliases(other.aliasesUsed);
        for (int i = 0; i < series.size(); i++) {
            series.get(i).add(other.series.get(i), shift);
        }
        if (other.references != null) {
            noteReferences(other.references.least(), other.references.most());
        }
    }
}
