package dev.assay.internal.run;

import dev.assay.api.BadRowException;
import dev.assay.internal.fields.BoundRow;
import java.util.List;
import java.util.function.Function;

/** Does some work on a whole batch, and if a metric throws, finds the rows at fault by trying each alone. */
final class Isolation {
    private Isolation() {}

    /** The probe does the same work for one system's version of one row. */
    static <T> T run(ParsedBatch batch, int systems, Function<List<BoundRow>, T> work, Function<BoundRow, ?> probe) {
        T result;
        try {
            result = work.apply(batch.rows);
        } catch (MetricFault fault) {
            result = retry(batch, systems, work, probe, fault);
        }
        if (batch.failure != null) {
            throw batch.failure;
        }
        return result;
    }

    private static <T> T retry(
            ParsedBatch batch,
            int systems,
            Function<List<BoundRow>, T> work,
            Function<BoundRow, ?> probe,
            MetricFault first) {
        long firstRow = batch.rows.get(0).number();
        String where = "on the batch that starts at row " + firstRow + " (" + batch.place(firstRow, 0) + ")";
        int before = batch.rows.size();
        for (int i = 0; i < batch.rows.size(); i++) {
            BoundRow row = batch.rows.get(i);
            try {
                var unused = probe.apply(row);
            } catch (MetricFault fault) {
                if (!(fault.fault instanceof BadRowException bad)) {
                    throw fault.metric
                            .installed()
                            .failure(
                                    "on row " + row.number() + " (" + batch.place(row.number(), i % systems) + ")",
                                    fault.fault);
                }
                batch.reject(row.number(), i % systems, bad);
                if (batch.failure != null) {
                    throw batch.failure;
                }
                batch.remove(i / systems, i / systems + 1);
                i -= i % systems + 1;
            }
        }
        if (batch.rows.size() == before) {
            throw first.metric.installed().failure(where, first.fault);
        }
        try {
            return work.apply(batch.rows);
        } catch (MetricFault fault) {
            throw fault.metric.installed().failure(where, fault.fault);
        }
    }
}
