package dev.assay.metrics.support;

import dev.assay.api.Explanation;
import dev.assay.api.Field;
import dev.assay.api.Progress;
import dev.assay.api.Row;
import dev.assay.internal.run.RowBatch;
import dev.assay.internal.spec.Host;
import dev.assay.internal.spec.MetricSet;
import dev.assay.internal.spec.Registry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Collects what a scorer says when it explains one row. */
public final class Working implements Explanation {
    public final List<String> notes = new ArrayList<>();
    public final List<List<List<Object>>> tables = new ArrayList<>();
    public final List<String> texts = new ArrayList<>();
    public List<String> tokens = List.of();
    public double[] values = {};
    public boolean[] marked = {};

    public static Working of(String spec, Map<String, ?> row) {
        Working working = new Working();
        try (MetricSet metrics = MetricSet.open(
                Registry.load(List.of(), List.of()),
                List.of(spec),
                new Host(1, Progress.NONE, model -> {}, false, () -> {}))) {
            metrics.metrics().get(0).scorer().explain(new RowBatch(List.of(new MapRow(row)), new HashMap<>()), working);
        }
        return working;
    }

    @Override
    public void note(String text) {
        notes.add(text);
    }

    @Override
    public void table(String title, List<String> columns, List<List<Object>> rows) {
        tables.add(rows);
    }

    @Override
    public void matches(String title, List<String> tokens, boolean[] matched) {
        throw new AssertionError("this metric marks no tokens");
    }

    @Override
    public void spans(String title, List<String> spans, boolean[] matched) {
        texts.add(String.join("", spans));
    }

    @Override
    public void heat(String title, List<String> tokens, double[] values) {
        this.tokens = tokens;
        this.values = values;
    }

    @Override
    public void matrix(String title, List<String> rows, List<String> columns, double[] values, boolean[] marked) {
        heat(title, rows, values);
        this.marked = marked;
    }

    private record MapRow(Map<String, ?> fields) implements Row {
        @Override
        public boolean has(Field<?> field) {
            return fields.containsKey(field.name());
        }

        @Override
        @SuppressWarnings("unchecked") // Each test gives its fields the right types.
        public <T> T get(Field<T> field) {
            return (T) fields.get(field.name());
        }
    }
}
