package dev.assay.internal.spec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.api.UsageException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SpecFuzzTest {
    private static final List<String> PIECES = List.of(
            "bleu", "k", "as", ",", ":", "@", "=", "\"", "\"\"", " ", "10", "-", ".", "é", "\0", "😀", "x:k=", ",y=");

    @Test
    void parsesNoiseOrRefusesItCleanly() {
        Random random = new Random(3);
        int refused = 0;
        for (int trial = 0; trial < 30_000; trial++) {
            try {
                assertThat(new SpecParser(noise(random)).parse())
                        .isNotEmpty()
                        .noneMatch(spec -> spec.id().isEmpty());
            } catch (UsageException e) {
                assertThat(e.getMessage()).startsWith("in the metric spec").endsWith(".");
                refused++;
            }
        }
        assertThat(refused).isBetween(1000, 29_000);
    }

    @Test
    void readsBackAnyQuotedValue() {
        Random random = new Random(4);
        for (int trial = 0; trial < 5000; trial++) {
            String value = noise(random);

            List<Spec> specs = new SpecParser("a:b=\"" + value.replace("\"", "\"\"") + "\",c").parse();

            assertThat(specs).extracting(Spec::options).containsExactly(Map.of("b", value), Map.of());
            assertThat(Spec.parse(specs.stream().map(Spec::text).toList())).isEqualTo(specs);
        }
    }

    private static String noise(Random random) {
        StringBuilder text = new StringBuilder();
        for (int count = random.nextInt(10); count > 0; count--) {
            text.append(PIECES.get(random.nextInt(PIECES.size())));
        }
        return text.toString();
    }
}
