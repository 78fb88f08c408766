package dev.assay.server.plugin;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.MeanScorer;
import dev.assay.api.Metric;
import dev.assay.api.Row;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A plugin that waits for a file when a prediction is "wait", and otherwise fails, quoting the prediction. */
public final class Scripted implements Metric {
    @Override
    public Descriptor describe() {
        return Descriptor.builder(API_LEVEL, "scripted", "Does as its row says")
                .requires(Field.PREDICTION)
                .build();
    }

    @Override
    public Scorer open(Setup setup) {
        return new MeanScorer() {
            @Override
            protected double scoreOf(Row row) {
                if (!row.prediction().equals("wait")) {
                    throw new IllegalStateException(row.prediction());
                }
                while (!Files.exists(Path.of(System.getProperty("scripted.release")))) {
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
                }
                return 1;
            }
        };
    }
}
