package dev.assay;

import dev.assay.api.Message;
import dev.assay.api.UsageException;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.run.RowSink;
import dev.assay.internal.run.ScoredBatch;
import dev.assay.internal.run.Settings;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.sums.Calculator;
import dev.assay.internal.sums.RowLayout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns scored batches into per-row output. */
final class RowFigures {
    private final RowLayout layout;
    private final RowScores.Columns columns;

    RowFigures(RowLayout layout, Settings settings) {
        List<String> names = new ArrayList<>();
        List<String> texts = new ArrayList<>();
        for (OpenMetric metric : layout.metrics()) {
            names.addAll(metric.figureNames());
            texts.addAll(metric.textNames());
        }
        for (String kept : settings.keep()) {
            if (kept.equals("row") || names.contains(kept) || texts.contains(kept)) {
                throw new UsageException(Message.of(
                        "each row's scores already have a column \"" + kept
                                + "\". Keep the input's under another name: ",
                        Message.setting("column", "NAME", kept),
                        " with ",
                        Message.setting("keep", "NAME"),
                        "."));
            }
        }
        this.layout = layout;
        this.columns = new RowScores.Columns(settings.keep(), names, texts);
    }

    /** Returns a sink that hands on one row at a time. */
    RowSink to(Consumer<RowScores> listener) {
        return batch -> {
            List<RowScores> rows = of(batch);
            return () -> rows.forEach(listener);
        };
    }

    /** Writes any header now, and returns a sink whose threads format their own batches. */
    RowSink to(RowWriter writer) throws IOException {
        writer.writeHeader(columns);
        return batch -> {
            byte[] lines = writer.lines(of(batch));
            return () -> writer.out.write(lines);
        };
    }

    List<RowScores> of(ScoredBatch batch) {
        double[][] figures = new double[batch.size()][columns.figures().size()];
        int column = 0;
        for (int m = 0; m < layout.metrics().size(); m++) {
            Calculator calculator = new Calculator(layout.metrics().get(m));
            int values = layout.metrics().get(m).layout().valueNames().size();
            for (int row = 0; row < batch.size(); row++) {
                figures[row][column] = batch.score(row, 0, m, calculator);
                for (int value = 0; value < values; value++) {
                    figures[row][column + 1 + value] = calculator.lastValue(value);
                }
            }
            column += 1 + values;
        }
        List<RowScores> rows = new ArrayList<>(batch.size());
        for (int i = 0; i < batch.size(); i++) {
            BoundRow row = batch.row(i, 0);
            rows.add(new RowScores(columns, row.number(), row.id(), batch.kept(i), figures[i], texts(batch, i)));
        }
        return rows;
    }

    private List<@Nullable String> texts(ScoredBatch batch, int row) {
        List<@Nullable String> texts = new ArrayList<>();
        for (int m = 0; m < layout.metrics().size() && !columns.texts().isEmpty(); m++) {
            for (String name : layout.metrics().get(m).layout().textNames()) {
                texts.add(batch.texts(row, 0, m).get(name));
            }
        }
        return texts;
    }
}
