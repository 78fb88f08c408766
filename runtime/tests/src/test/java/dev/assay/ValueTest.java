package dev.assay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.assay.api.AssayException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueTest {
    private final Engine engine = Engine.builder().build();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        engine.close();
    }

    @Test
    void cellsHoldNumbersBooleansAndLettersAndAMissingOneIsLost() throws IOException {
        Path file = Files.writeString(
                folder.resolve("marks.csv"),
                "n,\"mark, final\"\n1,C\n2,P\n3,I\n4,N\n5,TRUE\n6,False\n7, 2.5e0\n8,-1\n9,\n10,NaN\n");
        Evaluator evaluator = engine.open(Request.builder()
                .metrics("value:field=\"mark, final\"")
                .failUnder("mark, final", 0)
                .build());
        Report report = evaluator.report(
                Partial.fromBytes(evaluator.tally(Input.file(file)).toBytes()));

        assertThat(report.metrics().get("mark, final").score()).isEqualTo(0.5);
        assertThat(report.passed()).isFalse();
        assertThat(report.toJson()).contains("missing-value", "has no score for 2 of the 10 rows");
    }

    @ParameterizedTest
    @CsvSource({"value", "value:field=scores.f", "value:field=scores.match", "value:field=note"})
    void aMissingOrWrongFieldListsTheColumnsOfNumbers(String spec) {
        Map<String, ?> row = Map.of("note", "3d", "scores", Map.of("match", Map.of("value", "C")));

        assertThatThrownBy(() -> Assay.metrics(spec).score(List.of(row)))
                .isInstanceOf(AssayException.class)
                .hasMessageContaining("The columns that hold numbers are: scores.match.value.");
    }

    @Test
    void aColumnOfZerosAndOnesGetsWilsonsInterval() {
        List<Map<String, Boolean>> rows =
                IntStream.range(0, 20).mapToObj(i -> Map.of("ok", true)).toList();
        Report.Interval interval = Assay.metrics("value:field=ok")
                .withIntervals()
                .score(rows)
                .metrics()
                .get("ok")
                .ci95()
                .orElseThrow();

        assertThat(interval.low()).isCloseTo(20 / (20 + 1.959964 * 1.959964), within(1e-6));
        assertThat(interval.high()).isEqualTo(1);
    }

    @Test
    void aCostThatRisesIsARegression() {
        Request request = Request.builder()
                .metrics("value:field=cost,better=lower")
                .maxDrop("cost", 0.5)
                .build();
        Input cheap = Input.rows(List.of(Map.of("cost", 1), Map.of("cost", 2)));
        Input dear = Input.rows(List.of(Map.of("cost", 2), Map.of("cost", 3)));

        assertThat(engine.open(request).compare(List.of(cheap, dear)).passed()).isFalse();
        assertThat(engine.open(request).compare(List.of(dear, cheap)).passed()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"csv", "jsonl"})
    void eachRowsScoresAreReadBack(String extension) throws IOException {
        Path file = folder.resolve("rows." + extension);
        Input rows = Input.rows(List.of(
                Map.of("prediction", "red car", "reference", "red bus at nine"),
                Map.of("prediction", "blue", "reference", "blue")));
        try (OutputStream out = Files.newOutputStream(file)) {
            engine.open(Request.builder().metrics("rouge1").build())
                    .score(rows, new RowWriter(out, extension.equals("csv") ? Format.CSV : Format.JSON));
        }

        assertThat(Assay.metrics("value:field=rouge1.recall")
                        .score(file)
                        .metrics()
                        .get("rouge1.recall")
                        .score())
                .isEqualTo(0.625);
    }
}
