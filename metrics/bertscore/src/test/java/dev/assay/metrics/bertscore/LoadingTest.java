package dev.assay.metrics.bertscore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.InstanceOfAssertFactories.DOUBLE;

import dev.assay.Engine;
import dev.assay.Evaluator;
import dev.assay.Input;
import dev.assay.Request;
import dev.assay.api.Descriptor;
import dev.assay.api.Metric;
import dev.assay.api.Option;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import dev.assay.metrics.support.Golden;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When an engine loads a model, and who has to wait for it. */
class LoadingTest {
    private static final String BERT = "src/test/resources/tiny/bert";
    private static final String ROBERTA = "src/test/resources/tiny/roberta";
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @Test
    void twentyOneRowCallsLoadTheModelOnce(@TempDir Path folder) throws IOException {
        for (File file : new File(BERT).listFiles()) {
            Files.copy(file.toPath(), folder.resolve(file.getName()));
        }
        Golden golden = golden(BERT);

        try (Engine engine = Engine.builder().build();
                Evaluator evaluator = engine.open(request("bertscore", folder.toString()))) {
            // From here on, a second load would fail.
            Files.delete(folder.resolve("config.json"));
            assertThatThrownBy(() -> engine.open(request("bertscore", folder.toString())))
                    .hasMessageContaining("config.json");

            for (int call = 0; call < 20; call++) {
                int place = call % golden.rows().size();
                Map<String, Object> row = golden.rows().get(place);
                double score = call < 10
                        ? evaluator.scoreRow(row).score("bertscore")
                        : evaluator.score(Input.rows(List.of(row))).score("bertscore");
                assertThat(score).isCloseTo(golden.scores().get("").get(place).doubleValue(), within(1e-5));
            }
        }
    }

    @Test
    void aRequestIsServedWhileAnotherModelLoads() throws IOException {
        Golden golden = golden(BERT);
        Stalling stalling = new Stalling();
        ExecutorService threads = Executors.newCachedThreadPool();
        try (Engine engine = Engine.builder().metric(stalling).build()) {
            Future<Evaluator> slow = threads.submit(() -> engine.open(request("stalling", ROBERTA)));
            try {
                assertThat(stalling.started).succeedsWithin(PATIENCE);
                Future<Double> quick = threads.submit(() -> {
                    try (Evaluator evaluator = engine.open(request("bertscore", BERT))) {
                        return evaluator.scoreRow(golden.rows().get(0)).score("bertscore");
                    }
                });

                assertThat(quick)
                        .succeedsWithin(PATIENCE, DOUBLE)
                        .isCloseTo(golden.scores().get("").get(0).doubleValue(), within(1e-5));
                assertThat(slow).isNotDone();
            } finally {
                stalling.mayFinish.complete(true);
            }
            assertThat(slow).succeedsWithin(PATIENCE);
        } finally {
            threads.shutdown();
        }
    }

    private static Request request(String metric, String model) {
        return Request.builder().metrics(metric + ":layer=2,model=" + model).build();
    }

    private static Golden golden(String model) throws IOException {
        return Golden.all()
                .filter(golden -> golden.options().equals("model=" + model + ",layer=2"))
                .findFirst()
                .orElseThrow();
    }

    /** BERTScore under another name, which does not finish opening until it is told to. */
    private static final class Stalling implements Metric {
        final CompletableFuture<Boolean> started = new CompletableFuture<>();
        final CompletableFuture<Boolean> mayFinish = new CompletableFuture<>();
        private final BertScore metric = new BertScore();

        @Override
        public Descriptor describe() {
            return Descriptor.builder(API_LEVEL, "stalling", "A test")
                    .options(metric.describe().options().toArray(new Option<?>[0]))
                    .build();
        }

        @Override
        public Scorer open(Setup setup) {
            Scorer scorer = metric.open(setup);
            started.complete(true);
            mayFinish.join();
            return scorer;
        }
    }
}
