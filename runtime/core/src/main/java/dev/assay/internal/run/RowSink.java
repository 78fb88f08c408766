package dev.assay.internal.run;

import dev.assay.internal.tally.Tally;
import java.io.IOException;
import java.util.List;

/** Receives every scored batch. */
public interface RowSink {
    /** Does the costly part on the batch's own thread, and returns the rest, which runs in input order, one at a time. */
    Step stage(ScoredBatch batch);

    /** Adds to the run's tally whatever this sink has gathered, after the last batch. */
    default void finish(Tally tally) {}

    interface Step {
        void run() throws IOException;

        static Step inTurn(List<Step> steps) {
            return () -> {
                for (Step step : steps) {
                    step.run();
                }
            };
        }
    }
}
