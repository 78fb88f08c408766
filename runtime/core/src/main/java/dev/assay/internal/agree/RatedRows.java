package dev.assay.internal.agree;

import dev.assay.InputException;
import dev.assay.api.BadRowException;
import dev.assay.api.Field;
import dev.assay.api.Message;
import dev.assay.api.UsageException;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.run.Evaluation;
import dev.assay.internal.run.RowSink;
import dev.assay.internal.run.ScoredBatch;
import dev.assay.internal.samples.SampledScorer;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.sums.Calculator;
import dev.assay.internal.sums.Sample;
import dev.assay.spi.render.Figures;
import dev.assay.spi.render.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps each row's scores and label as a run goes by, since ranks need them all at once. */
public final class RatedRows implements RowSink {
    static final int FEWEST_LABELS = 10;

    private static final int MOST_ROWS = 1_000_000;
    private static final int MOST_LABELS = 100_000;
    private static final int LONGEST_TEXT = 300;
    private static final List<Field<String>> QUOTED = List.of(Field.text("prompt"), Field.PREDICTION);

    final List<RatedRow> all = new ArrayList<>();
    final List<RatedRow> labelled = new ArrayList<>();
    final List<OpenMetric> metrics;
    final String field;

    private final boolean keepsTexts;
    private List<String> firstColumns = List.of();

    /** {@code field} holds the labels. */
    public RatedRows(Evaluation evaluation, String field, boolean keepsTexts) {
        this.metrics = evaluation.layout().metrics();
        this.field = field;
        this.keepsTexts = keepsTexts;
        for (OpenMetric metric : metrics) {
            if (metric.scorer() instanceof SampledScorer) {
                throw new UsageException(metric.key()
                        + " scores whole questions, but a label is of one row. Leave out the option samples.");
            }
        }
    }

    @Override
    public Step stage(ScoredBatch batch) {
        List<Calculator> calculators = metrics.stream().map(Calculator::new).toList();
        List<RatedRow> rows = new ArrayList<>(batch.size());
        Map<String, String> systems = new HashMap<>();
        for (int i = 0; i < batch.size(); i++) {
            int index = i;
            BoundRow row = batch.row(i, 0);
            double[] scores = new double[metrics.size()];
            Arrays.setAll(scores, m -> batch.score(index, 0, m, calculators.get(m)));
            boolean hasLabel = !Double.isNaN(batch.human(i));
            rows.add(new RatedRow(
                    row.number(),
                    hasLabel ? row.id() : null,
                    // The numbers of named clusters are odd.
                    batch.cluster(i) == Sample.ALONE ? 2 * row.number() : batch.cluster(i),
                    systems.computeIfAbsent(String.join(", ", batch.groups(i)), name -> name),
                    batch.human(i),
                    scores,
                    hasLabel && keepsTexts ? texts(batch, i) : Map.of()));
        }
        List<String> columns =
                rows.isEmpty() ? List.of() : List.copyOf(batch.row(0, 0).raw().names());
        return () -> {
            firstColumns = all.isEmpty() ? columns : firstColumns;
            rows.forEach(this::add);
        };
    }

    void requireLabels() {
        if (labelled.isEmpty()) {
            throw new InputException(Message.of(
                    "no row has a label in \"" + field + "\". The first row has: " + String.join(", ", firstColumns),
                    ". Name the column of labels with ",
                    Message.setting("human", "FIELD"),
                    "."));
        }
        if (labelled.size() < FEWEST_LABELS) {
            throw new InputException("\"" + field + "\" has a label on only " + Figures.rows(labelled.size())
                    + ", and agreement needs at least " + FEWEST_LABELS + " labels. Label more rows, drawn at random.");
        }
    }

    private void add(RatedRow row) {
        all.add(row);
        if (row.isLabelled()) {
            labelled.add(row);
        }
        if (all.size() > MOST_ROWS || labelled.size() > MOST_LABELS) {
            throw new InputException("agreement keeps row scores in memory, so its limit is " + Figures.rows(MOST_ROWS)
                    + ", " + Figures.brief(MOST_LABELS) + " of them with a label. Give it a random sample.");
        }
    }

    private Map<String, String> texts(ScoredBatch batch, int index) {
        Map<String, String> texts = new LinkedHashMap<>();
        BoundRow row = batch.row(index, 0).asGiven();
        for (Field<String> quoted : QUOTED) {
            try {
                if (row.has(quoted)) {
                    texts.put(quoted.name(), row.get(quoted));
                }
            } catch (BadRowException e) {
                // No metric read the field, so a fault in it must not end the run.
            }
        }
        List<String> references = batch.row(index, 0).referencesUsed();
        if (!references.isEmpty()) {
            texts.put("reference", references.get(0));
        }
        for (int m = 0; m < metrics.size(); m++) {
            String key = metrics.get(m).key();
            batch.texts(index, 0, m).forEach((name, text) -> texts.put(key + "." + name, text));
        }
        texts.replaceAll((title, text) -> Texts.shorten(text, LONGEST_TEXT));
        return texts;
    }
}
