package dev.assay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SplitTest {
    private static final String ROW = "{\"prediction\": \"배 left at nine\", \"reference\": \"배 left at ten\"}\n";

    /** Scored alone, this row would call for perplexity too. */
    private static final String WITH_LOGPROBS = ROW.replace("}", ", \"logprobs\": [-1]}");

    private final Engine engine = Engine.builder().build();
    private final Request request =
            Request.builder().onError(Request.Action.SKIP).ci(true).build();

    @AfterEach
    void close() {
        engine.close();
    }

    /** Parts of 7 bytes are mostly empty. */
    @ParameterizedTest
    @ValueSource(ints = {7, 100, 333, 10_000})
    void thePartsInAnyOrderGiveTheWholeFilesReport(int bytes) {
        Source file =
                source("a.jsonl", "\uFEFF" + ROW + "\n\r\n" + WITH_LOGPROBS.repeat(9) + "{broken\n" + ROW.strip());
        Evaluator first = engine.open(request);
        List<Input> parts = first.split(file, bytes);
        List<Survey> surveys = parts.stream()
                .map(first::survey)
                .map(Survey::toBytes)
                .map(Survey::fromBytes)
                .toList();
        Evaluator second =
                engine.open(request, surveys.stream().reduce(Survey::plus).orElseThrow());

        List<Partial> partials = new ArrayList<>();
        long row = 1;
        long line = 1;
        for (int i = 0; i < parts.size(); i++) {
            partials.add(second.tally(parts.get(i), row, line, null));
            row += surveys.get(i).rows();
            line += surveys.get(i).lines();
        }
        Collections.reverse(partials);

        assertThat(parts).hasSize((int) Math.ceil((double) file.size() / bytes));
        assertThat(second.report(partials.stream().reduce(Partial::plus).orElseThrow())
                        .toJson())
                .contains("a.jsonl, line 13")
                .isEqualTo(first.score(Input.of(file)).toJson());
    }

    @Test
    void aFileWhoseRowsMaySpanLinesIsOnePart() {
        assertThat(engine.open(request).split(source("a.csv", "prediction,reference\n\"a\nb\",c\n"), 5))
                .hasSize(1);
    }

    private static Source source(String name, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return new Source() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public long size() {
                return bytes.length;
            }

            @Override
            public InputStream open(long start, long end) {
                return new ByteArrayInputStream(bytes, (int) start, (int) (end - start));
            }
        };
    }
}
