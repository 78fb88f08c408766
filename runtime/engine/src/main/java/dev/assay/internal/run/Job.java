package dev.assay.internal.run;

import dev.assay.api.UsageException;
import dev.assay.internal.fields.ChosenColumns;
import dev.assay.internal.input.Input;
import dev.assay.internal.input.PeekedInput;
import dev.assay.internal.spec.Host;
import dev.assay.internal.spec.MetricSet;
import dev.assay.internal.spec.Registry;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** An input with its metrics open: those named, or else the ones that suit its rows. */
public final class Job implements Closeable {
    private final PeekedInput input;
    private final MetricSet metrics;
    private final Evaluation evaluation;

    private Job(PeekedInput input, MetricSet metrics, Evaluation evaluation) {
        this.input = input;
        this.metrics = metrics;
        this.evaluation = evaluation;
    }

    public static Job open(Registry registry, List<String> specs, Input input, Settings settings, Host host)
            throws IOException {
        return open(registry, specs, input, 1, settings, host);
    }

    public static Job open(
            Registry registry, List<String> specs, Input input, int systems, Settings settings, Host host)
            throws IOException {
        PeekedInput peeked = new PeekedInput(input);
        try {
            MetricSet metrics =
                    MetricSet.open(registry, specs.isEmpty() ? DefaultMetrics.choose(peeked, settings) : specs, host);
            try {
                ChosenColumns.check(settings.columns(), settings.by(), metrics.metrics());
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

    public Input input() {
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
