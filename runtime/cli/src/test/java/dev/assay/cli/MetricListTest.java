package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher tells the core to read only this module's lists, so they must have every jar's metrics. */
class MetricListTest {
    @ParameterizedTest
    @ValueSource(strings = {"Metric", "MetricFamily"})
    void theFirstListJoinsAllTheOthers(String service) throws IOException {
        List<URL> lists = Collections.list(
                Main.class.getClassLoader().getResources("META-INF/services/dev.assay.api." + service));
        List<String> others = new ArrayList<>();
        for (URL list : lists.subList(1, lists.size())) {
            others.addAll(lines(list));
        }

        assertThat(lines(lists.get(0))).isNotEmpty().containsExactlyInAnyOrderElementsOf(others);
    }

    private static List<String> lines(URL list) throws IOException {
        try (InputStream in = list.openStream()) {
            return new String(in.readAllBytes(), UTF_8).lines().toList();
        }
    }
}
