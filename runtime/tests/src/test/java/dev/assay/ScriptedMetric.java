package dev.assay;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.MeanScorer;
import dev.assay.api.Metric;
import dev.assay.api.Row;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Scores a row with its field "x", after doing whatever a test asks. */
final class ScriptedMetric implements Metric {
    static final Field<Double> X = Field.number("x");

    final AtomicInteger measured = new AtomicInteger();
    final AtomicInteger closed = new AtomicInteger();
    DoubleConsumer onRow = x -> {};
    Runnable onClose = () -> {};

    private final String id;

    ScriptedMetric(String id) {
        this.id = id;
    }

    /** Returns rows whose "x" counts from 1. */
    static List<Map<String, Object>> rows(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(x -> Map.<String, Object>of("x", x))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    @Override
    public Descriptor describe() {
        return Descriptor.builder(API_LEVEL, id, "A row's x").requires(X).build();
    }

    @Override
    public Scorer open(Setup setup) {
        return new MeanScorer() {
            @Override
            protected double scoreOf(Row row) {
                measured.incrementAndGet();
                onRow.accept(row.get(X));
                return row.get(X);
            }

            @Override
            public int batchRows() {
                return 10;
            }

            @Override
            public void close() {
                closed.incrementAndGet();
                onClose.run();
            }
        };
    }
}
