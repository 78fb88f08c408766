package dev.assay.internal.render;

import dev.assay.Engine;
import dev.assay.Evaluator;
import dev.assay.Format;
import dev.assay.Input;
import dev.assay.Outcome;
import dev.assay.Request;
import dev.assay.api.Batch;
import dev.assay.api.Descriptor;
import dev.assay.api.Explanation;
import dev.assay.api.Field;
import dev.assay.api.Layout;
import dev.assay.api.Metric;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Setup;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Real results of metrics that read a row's score off its text: "3 of 4" is 0.75 right, 0.25 wrong and 0.4 whole. */
final class Results {
    private Results() {}

    static String render(Format format, Request.Builder request, Function<Evaluator, Outcome> run) {
        try (Engine engine = Engine.builder()
                .metric(new Share("right", true))
                .metric(new Share("wrong", false))
                .metric(new Share("whole", true))
                .metric(new Share("paid", true))
                .build()) {
            return run.apply(engine.open(request.html(format == Format.HTML).build()))
                    .render(format);
        }
    }

    static Request.Builder metrics(String specs) {
        return Request.builder().metrics(specs);
    }

    /** The first ten rows are about fares, and the rest about times. */
    static Input system(String name, int rows, IntFunction<String> prediction) {
        return Input.rows(IntStream.range(0, rows)
                        .mapToObj(i -> Map.of("topic", i < 10 ? "fares" : "times", "prediction", prediction.apply(i)))
                        .toList())
                .named(name);
    }

    static Input system(String name, String prediction) {
        return system(name, 30, i -> prediction);
    }

    private record Share(String id, boolean right) implements Metric, Scorer {
        @Override
        public Descriptor describe() {
            Descriptor.Builder metric =
                    Descriptor.builder(1, id, "A share").range(0, 1).requires(Field.PREDICTION);
            return (right ? metric : metric.lowerIsBetter()).build();
        }

        @Override
        public Scorer open(Setup setup) {
            return this;
        }

        @Override
        public Layout layout() {
            return Layout.statistics("part", "whole");
        }

        @Override
        public void measure(Batch rows, Stats out) {
            for (int i = 0; i < rows.size(); i++) {
                List<String> words = List.of(rows.row(i).prediction().split(" ", -1));
                int part = Integer.parseInt(words.get(0));
                int whole = Integer.parseInt(words.get(2));
                out.set(i, 0, right ? part : whole - part);
                out.set(i, 1, whole);
            }
        }

        @Override
        public int rowsInFlight() {
            return id.equals("paid") ? 8 : 0;
        }

        @Override
        public void explain(Batch row, Explanation out) {
            out.note("The working of " + id);
        }

        @Override
        public void score(Totals totals, Scores out) {
            out.score(id.equals("whole") ? totals.get(1) / totals.rows() / 10 : totals.get(0) / totals.get(1));
        }
    }
}
