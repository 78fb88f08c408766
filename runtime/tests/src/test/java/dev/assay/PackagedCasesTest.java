package dev.assay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.api.Descriptor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** A native image silently lacks a metric whose jar has no metadata, so the packages' tests must try every metric. */
class PackagedCasesTest {
    private static final Path PACKAGED = Path.of("src/test/resources/packaged");

    @Test
    void theCasesScoreEveryMetric() throws IOException {
        Set<String> scored = new HashSet<>(Set.of("judge")); // Each package has a test of its own for the judge.
        Pattern.compile("[ ,](\\w+):")
                .matcher(Files.readString(PACKAGED.resolve("models.txt")))
                .results()
                .forEach(metric -> scored.add(metric.group(1)));
        for (String line : Files.readAllLines(PACKAGED.resolve("cases.txt"))) {
            // MeCab's dictionaries may not be installed.
            if (!line.startsWith("#") && !line.contains("mecab")) {
                String[] rowsAndSpecs = line.split(" ", 2);
                Report report = Assay.metrics(rowsAndSpecs[1]).score(PACKAGED.resolve(rowsAndSpecs[0]));
                report.metrics()
                        .values()
                        .forEach(result -> scored.add(result.signature().split("[:@]", 2)[0]));
            }
        }

        try (Engine engine = Engine.builder().build()) {
            List<String> installed =
                    engine.catalogue().metrics().stream().map(Descriptor::id).toList();
            assertThat(scored).as("the metrics in cases.txt and models.txt").containsAll(installed);
        }
    }
}
