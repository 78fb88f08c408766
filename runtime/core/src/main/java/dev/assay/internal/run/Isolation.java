package dev.assay.internal.run;

import dev.assay.api.AssayException;
import dev.assay.api.BadRowException;
import java.util.BitSet;
import java.util.function.IntConsumer;

/** After a metric threw on a batch, finds the rows at fault by giving it each alone. */
final class Isolation {
    private Isolation() {}

    /**
     * Returns the rows to drop: those that are skipped, or else the one that ends the run and all after it.
     *
     * @param work does the metric's work for the version at an index of {@code batch.rows}
     */
    static BitSet findBadRows(ParsedBatch batch, IntConsumer work) {
        BitSet dropped = new BitSet();
        AssayException later = batch.failure;
        batch.failure = null;
        for (int i = 0; i < batch.rows.size() && batch.failure == null; i++) {
            try {
                work.accept(i);
            } catch (MetricFault fault) {
                blame(batch, i, fault);
                dropped.set(i / batch.systems, batch.failure == null ? i / batch.systems + 1 : batch.size());
            }
        }
        batch.failure = batch.failure == null ? later : batch.failure;
        return dropped;
    }

    /** As above, after a fault on the whole batch, which stands if no row is to blame. */
    static BitSet findBadRows(ParsedBatch batch, MetricFault onBatch, IntConsumer work) {
        BitSet dropped = findBadRows(batch, work);
        if (dropped.isEmpty()) {
            long first = batch.rows.get(0).number();
            throw onBatch.metric
                    .installed()
                    .failure(
                            "on the batch that starts at row " + first + " (" + batch.place(first, 0) + ")",
                            onBatch.fault);
        }
        return dropped;
    }

    private static void blame(ParsedBatch batch, int index, MetricFault fault) {
        long row = batch.rows.get(index).number();
        int system = index % batch.systems;
        if (fault.fault instanceof BadRowException bad) {
            batch.reject(row, system, batch.labels.get(index / batch.systems).groups(), bad);
        } else {
            batch.failure = fault.metric
                    .installed()
                    .failure("on row " + row + " (" + batch.place(row, system) + ")", fault.fault);
        }
    }
}
