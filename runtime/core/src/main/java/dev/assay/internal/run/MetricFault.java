package dev.assay.internal.run;

import dev.assay.InputException;
import dev.assay.api.Cancellation;
import dev.assay.api.EnvironmentException;
import dev.assay.api.UsageException;
import dev.assay.internal.spec.OpenMetric;

/** An exception from a metric's code, on its way to being pinned on one row. */
final class MetricFault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final transient OpenMetric metric;
    final Throwable fault;

    MetricFault(OpenMetric metric, Throwable fault) {
        super(fault);
        this.metric = metric;
        this.fault = fault;
    }

    /** Runs a metric's code. An exception that needs no row, such as a full disk, passes through. */
    static void guard(OpenMetric metric, Runnable work) {
        try {
            work.run();
        } catch (EnvironmentException | UsageException | InputException e) {
            throw e;
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            // A cancelled run is no fault of the metric's.
            Cancellation.check();
            throw new MetricFault(metric, e);
        }
    }
}
