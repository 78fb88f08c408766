package dev.assay.internal.run;

import dev.assay.Report;
import dev.assay.api.EnvironmentException;
import dev.assay.internal.highlights.Highlights;
import dev.assay.internal.json.Stored;
import dev.assay.internal.rows.BadInputException;
import dev.assay.internal.sums.Sample;
import dev.assay.internal.sums.Subtotal;
import dev.assay.internal.sums.Warnings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All that is kept of the rows scored so far. The stored tallies of a file's parts merge into that of the whole. */
public final class Tally implements RowSink {
    static final String SKIPPED = "skipped-row";

    private static final int FORMAT = 1;
    private static final int MOST_GROUPS = 10_000;
    private static final int MOST_SAMPLED_GROUPS = 500;

    private final Vector vector;
    private final Settings settings;
    private final Subtotal corpus;
    private final SortedMap<String, Subtotal> groups = new TreeMap<>();
    private final Warnings warnings = new Warnings();
    private final SortedMap<String, String> aliasesUsed = new TreeMap<>();
    private final @Nullable Highlights highlights;
    private long skipped;

    Tally(Vector vector, Settings settings) {
        this.vector = vector;
        this.settings = settings;
        this.corpus = new Subtotal(
                vector.width(), settings.ci() || settings.page() ? Sample.forCorpus(vector.width()) : null);
        this.highlights = settings.page() ? new Highlights(vector) : null;
    }

    public Vector vector() {
        return vector;
    }

    public Subtotal corpus() {
        return corpus;
    }

    public SortedMap<String, Subtotal> groups() {
        return groups;
    }

    public Warnings warnings() {
        return warnings;
    }

    public SortedMap<String, String> aliasesUsed() {
        return aliasesUsed;
    }

    public Highlights highlights() {
        return Objects.requireNonNull(highlights, "the settings did not ask for the page");
    }

    public long skipped() {
        return skipped;
    }

    /**
     * Refuses a tally that no score could come of.
     *
     * @throws BadInputException if it has no rows
     */
    public void requireRows(String input) {
        for (Report.Warning warning : warnings.list()) {
            if (corpus.rows() == 0 && warning.code().equals(SKIPPED)) {
                throw new BadInputException("no row is left to score. " + warning.message());
            }
        }
        if (corpus.rows() == 0) {
            throw Evaluation.noRows(input);
        }
    }

    @Override
    public Step stage(ScoredBatch batch) {
        Step sums = () -> add(batch);
        return highlights == null ? sums : Step.inTurn(List.of(sums, highlights.stage(batch)));
    }

    public Map<String, Object> store() {
        Map<String, Object> storedGroups = new LinkedHashMap<>();
        groups.forEach((name, group) -> storedGroups.put(name, group.store()));
        Map<String, Object> stored = new LinkedHashMap<>();
        stored.put("format", FORMAT);
        stored.put("signatures", signatures());
        stored.put("skipped", skipped);
        stored.put("corpus", corpus.store());
        stored.put("groups", storedGroups);
        stored.put("warnings", Warnings.toTree(warnings.list()));
        stored.put("columns", aliasesUsed);
        if (highlights != null) {
            stored.put("highlights", highlights.store());
        }
        return stored;
    }

    /** Adds the stored tally of the rows that come next. */
    public void merge(Stored stored) {
        if (stored.count("format") != FORMAT || !stored.texts("signatures").equals(signatures())) {
            throw new EnvironmentException(
                    "a part of the input was scored by other metrics, or by a later release of Assay. Run again.");
        }
        try {
            skipped += stored.count("skipped");
            corpus.merge(stored.object("corpus"));
            for (String name : stored.object("groups").names()) {
                group(name).merge(stored.object("groups").object(name));
            }
            warnings.merge(stored.objects("warnings"));
            if (highlights != null) {
                highlights.merge(stored.objects("highlights"));
            }
            for (String field : stored.object("columns").names()) {
                noteAlias(field, stored.object("columns").text(field));
            }
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new EnvironmentException("stored statistics are damaged: " + e.getMessage() + ". Run again.", e);
        }
    }

    private void add(ScoredBatch batch) {
        for (int i = 0; i < batch.size(); i++) {
            batch.addTo(corpus, i);
            String group = batch.group(i);
            if (group != null) {
                batch.addTo(group(group), i);
            }
        }
        skipped += batch.skipped();
        warnings.add(batch.warnings);
        for (Map.Entry<String, String> alias : batch.aliasesUsed.entrySet()) {
            noteAlias(alias.getKey(), alias.getValue());
        }
    }

    /** Rows may use different columns for one field. Keeping the least name makes the choice independent of order. */
    private void noteAlias(String field, String column) {
        String known = aliasesUsed.get(field);
        if (known == null || column.compareTo(known) < 0) {
            aliasesUsed.put(field, column);
        }
    }

    private Subtotal group(String name) {
        Subtotal group = groups.get(name);
        if (group == null) {
            int most = settings.ci() ? MOST_SAMPLED_GROUPS : MOST_GROUPS;
            if (groups.size() == most) {
                throw new BadInputException("\"" + settings.by() + "\" has more values than the limit of " + most
                        + " groups" + (settings.ci() ? " with intervals" : "")
                        + ". Group by a coarser field, or use --rows for each row's scores.");
            }
            group = new Subtotal(vector.width(), settings.ci() ? Sample.forGroup(vector.width()) : null);
            groups.put(name, group);
        }
        return group;
    }

    private List<String> signatures() {
        return vector.metrics().stream()
                .map(metric -> metric.signature() + ",as=" + metric.key())
                .toList();
    }
}
