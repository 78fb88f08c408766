package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.api.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A plugin in a folder gets Assay's own encoder. */
@EnabledOnOs(OS.LINUX)
class ModelPluginTest {
    private static final Path TINY = Path.of("../../metrics/bertscore/src/test/resources/tiny/bert");

    /** Embeds the row, and scores the number of times that the process has mapped the weights into memory. */
    private static final String PLUGIN = """
            import dev.assay.api.*;
            import java.nio.file.*;
            import java.util.List;
            public class Mapped implements Metric {
                static final Option<String> MODEL = Option.text("model", "");
                static final Option<String> REVISION = Option.text("revision", "");
                static final Option<String> DIGEST = Option.text("digest", "");
                public Descriptor describe() {
                    return Descriptor.builder(API_LEVEL, "mapped", "A test").requires(Field.PREDICTION)
                            .options(MODEL, REVISION, DIGEST).range(0, 1000).build();
                }
                public Scorer open(Setup setup) {
                    Encoder encoder = Model.find(setup, MODEL, REVISION, DIGEST).encoder();
                    String folder = setup.get(MODEL);
                    return new MeanScorer() {
                        protected double scoreOf(Row row) {
                            encoder.embed(List.of(encoder.tokenize(row.prediction())));
                            try {
                                return Files.readAllLines(Path.of("/proc/self/maps")).stream()
                                        .filter(line -> line.contains(folder)).count();
                            } catch (java.io.IOException e) {
                                throw new java.io.UncheckedIOException(e);
                            }
                        }
                        public void close() { encoder.close(); }
                    };
                }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void sharesOneCopyOfTheWeightsWithBertScore() throws IOException {
        PluginJars.write(
                folder.resolve("plugins/mapped.jar"),
                "Mapped",
                PLUGIN,
                Map.of("META-INF/services/" + Metric.class.getName(), "Mapped"));
        Files.writeString(folder.resolve("rows.jsonl"), "{\"prediction\": \"rain\", \"reference\": \"tea\"}\n");

        double alone = mappings("alone", "bleu");

        assertThat(alone).isPositive();
        assertThat(mappings("same", "bertscore:layer=2,model=MODEL")).isEqualTo(alone);
        assertThat(mappings("lower", "bertscore:layer=1,model=MODEL")).isEqualTo(alone);
        assertThat(mappings("sentences", "similarity:model=MODEL")).isEqualTo(alone);
        // Quantised weights are another copy, which shows that one would be counted.
        assertThat(mappings("int8", "bertscore:layer=2,quantize=int8,model=MODEL"))
                .isGreaterThan(alone);
    }

    /** Runs the plugin beside another metric, on a copy of the model that no earlier run can have left in memory. */
    private double mappings(String copy, String other) throws IOException {
        Path model = Files.createDirectory(folder.resolve(copy)).toRealPath();
        for (String file : TINY.toFile().list()) {
            Files.copy(TINY.resolve(file), model.resolve(file));
        }
        Shell.Outcome outcome = new Shell(folder)
                .json(
                        "score",
                        folder.resolve("rows.jsonl").toString(),
                        "--plugins=" + folder.resolve("plugins"),
                        "--metric=" + other.replace("MODEL", model.toString()),
                        "--metric=mapped:model=" + model);
        return ((Number) outcome.at("metrics", "mapped", "score")).doubleValue();
    }
}
