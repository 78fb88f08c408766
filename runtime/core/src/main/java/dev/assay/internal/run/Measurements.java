package dev.assay.internal.run;

import dev.assay.api.BadRowException;
import dev.assay.api.Batch;
import dev.assay.api.Message;
import dev.assay.api.Secrets;
import dev.assay.api.Stats;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.samples.SampleStats;
import dev.assay.internal.sums.Category;
import dev.assay.internal.sums.Losses;
import dev.assay.internal.sums.RowLayout;
import dev.assay.internal.sums.Warnings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The statistics and warnings of a batch's rows, as the metrics write them, one metric after another. */
final class Measurements implements SampleStats {
    private record Note(long row, int system, String code, Message message) {}

    final double[] statistics;

    /** By row, the excuses for its undefined scores. See {@link Losses#excuse}. */
    final Map<Long, BitSet> excuses = new HashMap<>();

    private final RowLayout layout;
    private final List<BoundRow> rows;
    private final List<Note> notes = new ArrayList<>();
    private final BitSet undefined = new BitSet();
    private final BitSet withoutGold = new BitSet();
    private final Map<Integer, Message> bad = new HashMap<>();

    /** By row and metric, and then by name. */
    private final Map<List<?>, Map<String, String>> texts = new HashMap<>();

    /** By row and then by metric, for the metrics that score questions. */
    private final Map<BoundRow, @Nullable Found[]> samples = new HashMap<>();

    /** By row and then by metric. It is empty until a metric gives one. */
    private @Nullable Category[] categories = new Category[0];

    // The metric at work.
    private int metric;
    private int offset;
    private int width;
    private int earlierNotes;

    // The rows that it was given: how many, the first, and how far apart.
    private int given;
    private int first;
    private int step;

    /** The list has each system's version of each row, and shrinks as bad rows are dropped. */
    Measurements(RowLayout layout, List<BoundRow> rows) {
        this.layout = layout;
        this.rows = rows;
        this.statistics = new double[rows.size() * layout.systemWidth()];
    }

    void begin(int metric) {
        this.metric = metric;
        offset = layout.offset(0, metric);
        width = layout.metrics().get(metric).width();
        earlierNotes = notes.size();
        bad.clear();
    }

    void measure(BiConsumer<Batch, Stats> scorer, Batch batch, int first, int step) {
        this.given = batch.size();
        this.first = first;
        this.step = step;
        scorer.accept(batch, this);
    }

    /** Forgets what the metric wrote before it threw. */
    void undo() {
        for (int row = 0; row < rows.size(); row++) {
            clear(row);
            texts.remove(List.of(rows.get(row), metric));
        }
        bad.clear();
        notes.subList(earlierNotes, notes.size()).clear();
        undefined.clear();
        withoutGold.clear();
    }

    /** Ends a metric's turn. A row that is undefined for one system is so for all, or it could not be paired. */
    void finish() {
        for (int row = 0; row < rows.size(); row++) {
            statistics[row * layout.systemWidth() + offset + width] = 1;
        }
        for (int row = undefined.nextSetBit(0); row >= 0; row = undefined.nextSetBit(row + 1)) {
            int baseline = row - row % layout.systems();
            for (int system = 0; system < layout.systems(); system++) {
                clear(baseline + system);
            }
            int end = baseline + layout.systems();
            if (withoutGold.nextClearBit(baseline) >= end) {
                excuse(row, Losses.noGold(metric));
            } else if (layout.systems() > 1 && undefined.previousSetBit(end - 1) == baseline) {
                excuse(row, Losses.onlyBaseline(metric));
            }
        }
        undefined.clear();
        withoutGold.clear();
    }

    private void excuse(int index, int excuse) {
        excuses.computeIfAbsent(rows.get(index).number(), unused -> new BitSet())
                .set(excuse);
    }

    /** Closes the gaps that some rows leave. It comes before they leave the list. */
    void remove(BitSet indexes) {
        Set<Long> numbers = new HashSet<>();
        int kept = 0;
        for (int i = 0; i * layout.systems() < rows.size(); i++) {
            if (indexes.get(i)) {
                numbers.add(rows.get(i * layout.systems()).number());
            } else {
                System.arraycopy(statistics, i * layout.width(), statistics, kept * layout.width(), layout.width());
                if (categories.length > 0) {
                    System.arraycopy(categories, i * slots(), categories, kept * slots(), slots());
                }
                kept++;
            }
        }
        notes.removeIf(note -> numbers.contains(note.row()));
    }

    boolean hasBadRows() {
        return !bad.isEmpty();
    }

    /** Throws what the metric would have thrown, had it not marked the row. */
    void requireGood(int index) {
        if (bad.containsKey(index)) {
            throw new MetricFault(layout.metrics().get(metric), new BadRowException(bad.get(index)));
        }
    }

    Map<String, String> texts(BoundRow row, int metric) {
        return texts.isEmpty() ? Map.of() : texts.getOrDefault(List.of(row, metric), Map.of());
    }

    @Nullable
    Found samples(BoundRow row, int metric) {
        @Nullable Found[] byMetric = samples.get(row);
        return byMetric == null ? null : byMetric[metric];
    }

    /** Returns the categories of all the systems' versions of a row. */
    List<Category> categories(int index) {
        if (categories.length == 0) {
            return List.of();
        }
        List<Category> found = new ArrayList<>(slots());
        for (int slot = 0; slot < slots(); slot++) {
            Category category = categories[index * slots() + slot];
            if (category != null) {
                found.add(category);
            }
        }
        return found;
    }

    void addWarnings(Warnings out) {
        if (!notes.isEmpty()) {
            notes.sort(Comparator.comparingLong(Note::row));
        }
        for (Note note : notes) {
            out.add(note.code(), note.message(), note.row(), note.system());
        }
    }

    @Override
    public void set(int row, int statistic, double value) {
        statistics[index(row) * layout.systemWidth() + offset + Objects.checkIndex(statistic, width)] =
                requireNumber(statistic, value);
    }

    static double requireNumber(int statistic, double value) {
        if (Double.isNaN(value)) {
            throw new ArithmeticException(
                    "statistic " + statistic + " is NaN; a row without a score must be declared undefined");
        }
        return value;
    }

    @Override
    public void warn(int row, String code, String message) {
        warn(row, code, Message.of(message));
    }

    @Override
    public void warn(int row, String code, Message message) {
        notes.add(new Note(rows.get(index(row)).number(), index(row) % layout.systems(), code, message));
    }

    @Override
    public void undefined(int row, String code, String message) {
        undefined(row, code, Message.of(message));
    }

    @Override
    public void undefined(int row, String code, Message message) {
        warn(row, code, message);
        undefined.set(index(row));
    }

    @Override
    public void noGold(int row, String code, String message) {
        undefined(row, code, message);
        withoutGold.set(index(row));
    }

    @Override
    public void bad(int row, String message) {
        bad(row, Message.of(message));
    }

    @Override
    public void bad(int row, Message message) {
        bad.putIfAbsent(index(row), message);
    }

    @Override
    public void text(int row, int text, String value) {
        texts.computeIfAbsent(List.of(rows.get(index(row)), metric), unused -> new TreeMap<>())
                .put(layout.metrics().get(metric).layout().textNames().get(text), Secrets.hide(value));
    }

    @Override
    public void category(int row, String category) {
        if (categories.length == 0) {
            categories = new Category[rows.size() * layout.metrics().size()];
        }
        int place = index(row) * layout.metrics().size() + metric;
        categories[place] = new Category(place % slots(), category);
    }

    @Override
    public void samples(int row, Found found) {
        samples.computeIfAbsent(
                        rows.get(index(row)),
                        unused -> new Found[layout.metrics().size()])[metric] = found;
    }

    private int slots() {
        return layout.systems() * layout.metrics().size();
    }

    private void clear(int row) {
        if (categories.length > 0) {
            categories[row * layout.metrics().size() + metric] = null;
        }
        int start = row * layout.systemWidth() + offset;
        Arrays.fill(statistics, start, start + width + 1, 0);
    }

    private int index(int row) {
        return first + Objects.checkIndex(row, given) * step;
    }
}
