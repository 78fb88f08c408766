package dev.assay.metrics.models.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.assay.api.CausalModel;
import dev.assay.api.Encoder;
import dev.assay.api.Model;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Models as a plugin gets them. */
class ModelServiceTest {
    private static final Path BERT = Path.of("../bertscore/src/test/resources/tiny/bert");

    @ParameterizedTest
    @ValueSource(strings = {"012", "210", "201", "120"})
    void aLayerGivesTheSameVectorsWhicheverOthersAreOpen(String order) {
        List<float[]> alone = new ArrayList<>();
        for (int layer = 0; layer <= 2; layer++) {
            try (Encoder encoder = new Given(BERT).model().encoder(layer, false)) {
                alone.add(embed(encoder, "The ferry"));
            }
        }
        int[] layers = order.chars().map(digit -> digit - '0').toArray();
        List<Encoder> open = Arrays.stream(layers)
                .mapToObj(layer -> new Given(BERT).model().encoder(layer, false))
                .toList();

        for (int i = 0; i < layers.length; i++) {
            assertThat(embed(open.get(i), "The ferry")).containsExactly(alone.get(layers[i]), within(1e-6f));
            open.get(i).close();
        }
        assertThat(alone.get(1)).isNotEqualTo(alone.get(2));
    }

    @Test
    void aRunGoesOnWhileAnotherMetricAsksForALowerLayer() {
        try (Encoder deep = new Given(BERT).model().encoder()) {
            CompletableFuture<Void> lower = CompletableFuture.runAsync(() -> {
                new Given(BERT).model().encoder(1, false).close();
                new Given(BERT).model().encoder(0, false).close();
            });
            for (int i = 0; !lower.isDone(); i++) {
                assertThat(embed(deep, "a ".repeat(i % 50) + "e ".repeat(i / 50 % 50)))
                        .isNotEmpty();
            }
            assertThat(lower).isCompleted();
        }
    }

    @Test
    void aMetricCannotSpoilAnothersVectors() {
        try (Encoder one = new Given(BERT).model().encoder();
                Encoder other = new Given(BERT).model().encoder()) {
            float[] vectors = embed(one, "rain");
            float[] before = vectors.clone();
            Arrays.fill(vectors, 0);

            assertThat(embed(other, "rain")).containsExactly(before);
        }
    }

    @Test
    void theAllowListIsAskedEvenInABuildWithoutModels() {
        Given refusing = new Given(Path.of("nothing")) {
            @Override
            public void checkModel(String model) {
                throw new UsageException(model + " is not listed");
            }

            @Override
            public <T> Optional<T> service(Class<T> type) {
                return Optional.empty();
            }
        };

        assertThatThrownBy(refusing::model).hasMessage("nothing is not listed");
    }

    @Test
    void theDigestCoversTheFilesThatAMetricRead(@TempDir Path folder) throws IOException {
        Variant.of("bert").saveIn(folder);
        Files.writeString(Files.createDirectory(folder.resolve("own")).resolve("a.json"), "[{\"k\": true}]");
        Given reading = new Given(folder);
        Given plain = new Given(folder);
        Model model = reading.model();

        assertThat(model.json("own/a.json")).contains(List.of(Map.of("k", true)));
        assertThat(model.json("absent.json")).isEmpty();
        assertThatIllegalArgumentException().isThrownBy(() -> model.json("../a.json"));
        model.encoder().close();
        plain.model().encoder().close();

        assertThat(reading.values.get("digest")).hasSize(16).isNotEqualTo(plain.values.get("digest"));
        assertThatIllegalStateException().isThrownBy(() -> model.json("own/a.json"));
    }

    @Test
    void refusesMoreTokensThanTheContext() {
        try (Encoder encoder = new Given(BERT).model().encoder();
                CausalModel causal = new Given(Path.of("src/test/resources/tiny/qwen2"))
                        .model()
                        .causalModel()) {
            assertThat(encoder.truncate(new int[500], 400)).hasSize(160);
            assertThatIllegalArgumentException().isThrownBy(() -> encoder.embed(List.of(new int[161])));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> causal.logProbabilities(List.of(new CausalModel.Window(new int[161], 1))));
        }
    }

    private static float[] embed(Encoder encoder, String text) {
        return encoder.embed(List.of(encoder.tokenize(text))).get(0);
    }
}
