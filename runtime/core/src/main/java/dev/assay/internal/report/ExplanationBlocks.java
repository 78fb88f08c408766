package dev.assay.internal.report;

import dev.assay.api.AssayException;
import dev.assay.api.BadRowException;
import dev.assay.api.Explanation;
import dev.assay.api.Scorer;
import dev.assay.api.Secrets;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.results.Block;
import dev.assay.internal.run.RowBatch;
import dev.assay.internal.spec.OpenMetric;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Collects what a metric says of a row. */
final class ExplanationBlocks implements Explanation {
    private final List<Block> blocks = new ArrayList<>();
    private int bestReference = -1;

    private ExplanationBlocks() {}

    static ExplanationBlocks of(Map<String, String> texts) {
        ExplanationBlocks collected = new ExplanationBlocks();
        texts.forEach((name, text) -> collected.note(name + ": " + text));
        return collected;
    }

    /** Asks a scorer to explain a row that it has measured before, and has given these texts. */
    static ExplanationBlocks of(OpenMetric metric, Scorer scorer, BoundRow row, Map<String, String> texts) {
        ExplanationBlocks collected = of(texts);
        try {
            scorer.explain(new RowBatch(List.of(row), new HashMap<>()), collected);
        } catch (BadRowException e) {
            collected.note("This row cannot be explained: " + e.getMessage());
        } catch (AssayException e) {
            throw e;
        } catch (RuntimeException | LinkageError | AssertionError e) {
            throw metric.installed().failure("to explain row " + row.number(), e);
        }
        return collected;
    }

    List<Block> blocks() {
        return blocks;
    }

    /** Returns -1 if the metric named none. */
    int bestReference() {
        return bestReference;
    }

    @Override
    public void bestReference(int index) {
        bestReference = index;
    }

    @Override
    public void note(String text) {
        blocks.add(new Block.Note(Secrets.hide(text)));
    }

    @Override
    public void table(String title, List<String> columns, List<List<Object>> rows) {
        for (List<Object> row : rows) {
            requireLength(row.size(), columns.size());
        }
        blocks.add(new Block.Grid(
                title, List.copyOf(columns), rows.stream().map(List::copyOf).toList()));
    }

    @Override
    public void matches(String title, List<String> tokens, boolean[] matched) {
        requireLength(matched.length, tokens.size());
        blocks.add(new Block.Matches(title, List.copyOf(tokens), bits(matched), false));
    }

    @Override
    public void spans(String title, List<String> spans, boolean[] matched) {
        requireLength(matched.length, spans.size());
        blocks.add(new Block.Matches(title, List.copyOf(spans), bits(matched), true));
    }

    @Override
    public void heat(String title, List<String> tokens, double[] values) {
        requireLength(values.length, tokens.size());
        blocks.add(new Block.Heat(
                title, List.copyOf(tokens), Arrays.stream(values).boxed().toList()));
    }

    @Override
    public void matrix(
            String title, List<String> rowLabels, List<String> columnLabels, double[] values, boolean[] marked) {
        requireLength(values.length, rowLabels.size() * columnLabels.size());
        requireLength(marked.length, values.length);
        blocks.add(new Block.Matrix(
                title,
                List.copyOf(rowLabels),
                List.copyOf(columnLabels),
                Arrays.stream(values).boxed().toList(),
                bits(marked)));
    }

    private static void requireLength(int length, int expected) {
        if (length != expected) {
            throw new IllegalArgumentException(length + " items were given where " + expected + " belong");
        }
    }

    private static BitSet bits(boolean[] flags) {
        BitSet bits = new BitSet();
        for (int i = 0; i < flags.length; i++) {
            bits.set(i, flags[i]);
        }
        return bits;
    }
}
