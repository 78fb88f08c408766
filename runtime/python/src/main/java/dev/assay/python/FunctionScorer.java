package dev.assay.python;

import dev.assay.api.BadRowException;
import dev.assay.api.Batch;
import dev.assay.api.Layout;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import dev.assay.api.UsageException;
import dev.assay.wire.Wire;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends each batch's fields to Python, and averages the numbers that come back. */
final class FunctionScorer implements Scorer {
    private static final Layout LAYOUT = Layout.statistics("score");

    /** Enough to fill a GPU and to hide the round trip, and few enough for a slow function to show progress. */
    private static final int BATCH_ROWS = 512;

    private final Pipe pipe;
    private final String function;
    private final List<Parameter> parameters;
    private final String undefined;

    FunctionScorer(Pipe pipe, String function, List<Parameter> parameters) {
        this.pipe = pipe;
        this.function = function;
        this.parameters = parameters;
        this.undefined = "A row was left out of " + function + ", which returned None or NaN for it.";
    }

    @Override
    public Layout layout() {
        return LAYOUT;
    }

    @Override
    public int batchRows() {
        return BATCH_ROWS;
    }

    /** It marks bad rows and does not throw, or the engine would call the function on the other rows again. */
    @Override
    public void measure(Batch rows, Stats out) {
        List<List<@Nullable Object>> columns = new ArrayList<>();
        parameters.forEach(unused -> columns.add(new ArrayList<>(rows.size())));
        int[] sent = new int[rows.size()];
        int count = 0;
        for (int row = 0; row < rows.size(); row++) {
            try {
                for (int p = 0; p < parameters.size(); p++) {
                    columns.get(p).add(parameters.get(p).valueIn(rows.row(row)));
                }
                sent[count++] = row;
            } catch (BadRowException e) {
                for (List<@Nullable Object> column : columns) {
                    column.subList(count, column.size()).clear();
                }
                out.bad(row, e.message());
            }
        }
        if (count > 0) {
            record(pipe.ask(Wire.write(Map.of("function", function, "columns", columns))), sent, out);
        }
    }

    @Override
    public void score(Totals totals, Scores out) {
        out.score(totals.get(0) / totals.rows());
    }

    private void record(Call answer, int[] sent, Stats out) {
        if (answer.members.has("error")) {
            throw new UsageException(answer.members.text("error"));
        }
        DoubleBuffer scores = ByteBuffer.wrap(answer.nextPart())
                .order(ByteOrder.nativeOrder())
                .asDoubleBuffer();
        Map<?, ?> problems = answer.members.object("problems").values();
        for (int i = 0; i < scores.limit(); i++) {
            if (!Double.isNaN(scores.get(i))) {
                out.set(sent[i], 0, scores.get(i));
            } else if (problems.get(Integer.toString(i)) instanceof String problem) {
                out.bad(sent[i], problem);
            } else {
                out.undefined(sent[i], "undefined-row", undefined);
            }
        }
    }
}
