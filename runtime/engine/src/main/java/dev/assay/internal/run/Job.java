package dev.assay.internal.run;

import dev.assay.api.UsageException;
import dev.assay.internal.fields.ChosenColumns;
import dev.assay.internal.rows.PeekedRows;
import dev.assay.internal.rows.RowSource;
import dev.assay.internal.spec.Host;
import dev.assay.internal.spec.MetricSet;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.spec.Registry;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** An input with its metrics open: those named, or else the ones that suit its rows. */
public final class Job implements Closeable {
    private final PeekedRows input;
    private final MetricSet metrics;
    private final Evaluation evaluation;

    private Job(PeekedRows input, MetricSet metrics, Evaluation evaluation) {
        this.input = input;
        this.metrics = metrics;
        this.evaluation = evaluation;
    }

    public static Job open(Registry registry, List<String> specs, RowSource input, Settings settings, Host host)
            throws IOException {
        return open(registry, specs, input, 1, settings, host);
    }

    public static Job open(
            Registry registry, List<String> specs, RowSource input, int systems, Settings settings, Host host)
            throws IOException {
        PeekedRows peeked = new PeekedRows(input);
        try {
            MetricSet metrics =
                    MetricSet.open(registry, specs.isEmpty() ? DefaultMetrics.choose(peeked, settings) : specs, host);
            try {
                ChosenColumns.check(
                        settings.columns(),
                        settings.by(),
                        metrics.metrics().stream().map(OpenMetric::descriptor).toList());
            } catch (UsageException e) {
                metrics.close();
                throw e;
            }
            return new Job(peeked, metrics, new Evaluation(metrics, systems, settings, host));
        } catch (IOException | RuntimeException e) {
            peeked.close();
            throw e;
        }
    }

    public Evaluation evaluation() {
        return evaluation;
    }

    public RowSource input() {
        return input;
    }

    public Tally score(List<RowSink> sinks) throws IOException {
        return evaluation.score(input, sinks);
    }

    @Override
    public void close() throws IOException {
        try (input) {
            metrics.close();
        }
    }
}
