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

/** Turns scored batches into per-row output: a line for each row, and among several systems for each row and system. */
final class RowFigures {
    private final RowLayout layout;
    private final RowScores.Columns columns;
    private final List<String> systems;
    private final int baseline;

    /** For one system. */
    RowFigures(RowLayout layout, Settings settings) {
        this(layout, settings, List.of(), 0);
    }

    /** {@code baseline} is the place among the systems of the one that differences are taken from. */
    RowFigures(RowLayout layout, Settings settings, List<String> systems, int baseline) {
        List<String> names = new ArrayList<>();
        List<String> texts = new ArrayList<>();
        for (OpenMetric metric : layout.metrics()) {
            names.addAll(metric.figureNames());
            texts.addAll(metric.textNames());
            if (!systems.isEmpty()) {
                String delta = metric.key() + ".delta";
                if (metric.key().equals(RowScores.SYSTEM) || names.contains(delta) || texts.contains(delta)) {
                    throw new UsageException("a comparison's rows have the columns \"system\" and \"KEY.delta\", and "
                            + metric.key() + " gives one of those too. Rename it, or leave it out.");
                }
                names.add(delta);
            }
        }
        this.layout = layout;
        this.systems = systems;
        this.baseline = baseline;
        this.columns = new RowScores.Columns(
                systems.isEmpty() ? List.of("row", "id") : List.of("row", "id", RowScores.SYSTEM),
                settings.keep(),
                names,
                texts);
        for (String kept : settings.keep()) {
            if (columns.place().contains(kept) || names.contains(kept) || texts.contains(kept)) {
                throw new UsageException(Message.of(
                        "each row's scores already have a column \"" + kept
                                + "\". Keep the input's under another name: ",
                        Message.setting("column", "NAME", kept),
                        " with ",
                        Message.setting("keep", "NAME"),
                        "."));
            }
        }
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

    /** Returns the lines of a batch, with each row's systems side by side. */
    List<RowScores> of(ScoredBatch batch) {
        int versions = layout.systems();
        double[][] figures =
                new double[batch.size() * versions][columns.figures().size()];
        int column = 0;
        for (int m = 0; m < layout.metrics().size(); m++) {
            column = fill(figures, column, batch, m);
        }
        List<RowScores> lines = new ArrayList<>(figures.length);
        for (int i = 0; i < batch.size(); i++) {
            BoundRow row = batch.row(i, 0);
            for (int system = 0; system < versions; system++) {
                lines.add(new RowScores(
                        columns,
                        row.number(),
                        row.id(),
                        systems.isEmpty() ? null : systems.get(system),
                        batch.kept(i, system),
                        figures[lines.size()],
                        texts(batch, i, system)));
            }
        }
        return lines;
    }

    /** Writes one metric's figures from a column on, and returns the next column. */
    private int fill(double[][] figures, int column, ScoredBatch batch, int metric) {
        int versions = layout.systems();
        Calculator calculator = new Calculator(layout.metrics().get(metric));
        int values = layout.metrics().get(metric).layout().valueNames().size();
        for (int row = 0; row < batch.size(); row++) {
            for (int system = 0; system < versions; system++) {
                double[] line = figures[row * versions + system];
                line[column] = batch.score(row, system, metric, calculator);
                for (int value = 0; value < values; value++) {
                    line[column + 1 + value] = calculator.lastValue(value);
                }
            }
        }
        int next = column + 1 + values;
        if (systems.isEmpty()) {
            return next;
        }
        for (int line = 0; line < figures.length; line++) {
            int ofBaseline = line - line % versions + baseline;
            figures[line][next] = line == ofBaseline ? Double.NaN : figures[line][column] - figures[ofBaseline][column];
        }
        return next + 1;
    }

    private List<@Nullable String> texts(ScoredBatch batch, int row, int system) {
        List<@Nullable String> texts = new ArrayList<>();
        for (int m = 0; m < layout.metrics().size() && !columns.texts().isEmpty(); m++) {
            for (String name : layout.metrics().get(m).layout().textNames()) {
                texts.add(batch.texts(row, system, m).get(name));
            }
        }
        return texts;
    }
}
