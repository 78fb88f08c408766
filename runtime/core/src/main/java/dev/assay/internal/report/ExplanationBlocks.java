package dev.assay.internal.report;

import dev.assay.api.AssayException;
import dev.assay.api.BadRowException;
import dev.assay.api.Counts;
import dev.assay.api.Explanation;
import dev.assay.api.Scorer;
import dev.assay.api.Secrets;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.results.Trees;
import dev.assay.internal.run.RowBatch;
import dev.assay.internal.spec.OpenMetric;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects what a metric says of a row, or of a corpus. */
public final class ExplanationBlocks implements Explanation {
    private final List<Block> blocks = new ArrayList<>();
    private int bestReference = -1;

    private ExplanationBlocks() {}

    static ExplanationBlocks of(Map<String, String> texts) {
        ExplanationBlocks collected = new ExplanationBlocks();
        texts.forEach((name, text) -> collected.note(name + ": " + text));
        return collected;
    }

    /** Asks a scorer to explain a row that it has measured before, and has given these texts. */
    public static ExplanationBlocks of(OpenMetric metric, Scorer scorer, BoundRow row, Map<String, String> texts) {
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

    /** Asks a metric what its categories say of a corpus. */
    public static List<Block> summary(OpenMetric metric, Counts categories) {
        ExplanationBlocks collected = new ExplanationBlocks();
        try {
            metric.scorer().summarize(categories, collected);
        } catch (RuntimeException | LinkageError | AssertionError e) {
            throw metric.installed().failure("to summarize its categories", e);
        }
        return collected.blocks;
    }

    public List<Block> blocks() {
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

    /** Puts first some notes on the texts that the metric read, before and after the extraction rules. */
    public void startWithExtraction(BoundRow row) {
        int own = blocks.size();
        if (row.predictionRead() != null
                && (row.leftOutReasoning() || !row.extraction().prediction().isEmpty())) {
            noteExtraction("Prediction", row.asGiven().prediction(), row.prediction());
        }
        List<String> given = row.referencesRead() > 0 ? row.asGiven().references() : List.of();
        if (given.size() > row.referencesRead()) {
            noteExtraction(
                    "References", String.join(", ", given), row.references().get(0));
        } else if (!given.equals(row.referencesUsed())
                || !row.extraction().references().isEmpty()) {
            for (int i = 0; i < given.size(); i++) {
                noteExtraction(
                        "Reference " + (i + 1), given.get(i), row.references().get(i));
            }
        }
        Collections.rotate(blocks, -own);
    }

    @Override
    public void note(String text) {
        String safe = Secrets.hide(text);
        blocks.add(new Block(Trees.object("type", "note", "text", safe), out -> out.note(safe)));
    }

    @Override
    public void table(String title, List<String> columns, List<List<Object>> rows) {
        rows.forEach(row -> requireLength(row.size(), columns.size()));
        List<String> header = List.copyOf(columns);
        List<List<Object>> lines = rows.stream().map(List::copyOf).toList();
        add("table", title, out -> out.table(title, header, lines), "columns", header, "rows", lines);
    }

    @Override
    public void matches(String title, List<String> tokens, boolean[] matched) {
        requireLength(matched.length, tokens.size());
        List<String> texts = List.copyOf(tokens);
        boolean[] marks = matched.clone();
        add("matches", title, out -> out.matches(title, texts, marks), "tokens", texts, "matched", indexes(marks));
    }

    @Override
    public void spans(String title, List<String> spans, boolean[] matched) {
        requireLength(matched.length, spans.size());
        List<String> texts = List.copyOf(spans);
        boolean[] marks = matched.clone();
        Object[] members = {"tokens", texts, "matched", indexes(marks), "as_written", true};
        add("matches", title, out -> out.spans(title, texts, marks), members);
    }

    @Override
    public void heat(String title, List<String> tokens, double[] values) {
        requireLength(values.length, tokens.size());
        List<String> texts = List.copyOf(tokens);
        double[] figures = values.clone();
        add("heat", title, out -> out.heat(title, texts, figures), "tokens", texts, "values", boxed(figures));
    }

    @Override
    public void matrix(
            String title, List<String> rowLabels, List<String> columnLabels, double[] values, boolean[] marked) {
        requireLength(values.length, rowLabels.size() * columnLabels.size());
        requireLength(marked.length, values.length);
        List<String> rows = List.copyOf(rowLabels);
        List<String> columns = List.copyOf(columnLabels);
        double[] figures = values.clone();
        boolean[] marks = marked.clone();
        Object[] members = {"rows", rows, "columns", columns, "values", boxed(figures), "marked", indexes(marks)};
        add("matrix", title, out -> out.matrix(title, rows, columns, figures, marks), members);
    }

    private void noteExtraction(String name, String given, String answer) {
        note(name + ", as given: " + given);
        note(name + ", extracted: " + (answer.isEmpty() ? "(nothing)" : answer));
    }

    private void add(String type, String title, Consumer<Explanation> drawing, Object... members) {
        Map<String, @Nullable Object> tree = Trees.object("type", type, "title", title);
        tree.putAll(Trees.object(members));
        blocks.add(new Block(tree, drawing));
    }

    private static void requireLength(int length, int expected) {
        if (length != expected) {
            throw new IllegalArgumentException(length + " items were given where " + expected + " belong");
        }
    }

    private static List<Integer> indexes(boolean[] flags) {
        return IntStream.range(0, flags.length).filter(i -> flags[i]).boxed().toList();
    }

    private static List<Double> boxed(double[] values) {
        return Arrays.stream(values).boxed().toList();
    }
}
