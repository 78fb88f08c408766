package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.assay.Comparison;
import dev.assay.Difference;
import dev.assay.Engine;
import dev.assay.Evaluator;
import dev.assay.Input;
import dev.assay.InputException;
import dev.assay.Partial;
import dev.assay.Report;
import dev.assay.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each answer has four words, of which one may be wrong, so its word error rate is 0 or 0.25. */
class AssayTest {
    private static final Engine ENGINE = Engine.builder().build();
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path folder;

    @AfterAll
    static void close() {
        ENGINE.close();
    }

    @Test
    void thisProjectsOwnJacksonIsInUse() {
        assertEquals(15, JSON.getFactory().version().getMinorVersion());
    }

    @Test
    void streamsTheScoresOfAFilesRows() throws IOException {
        Path file = folder.resolve("answers.json");
        JSON.writeValue(file.toFile(), answers(0, 4, 2));
        List<Double> scores = new ArrayList<>();

        try (Evaluator evaluator = ENGINE.open(Request.fromJson("{\"metrics\": [\"wer\"]}"))) {
            Report report = evaluator.score(Input.file(file), row -> scores.add(row.score("wer")));

            assertEquals(List.of(0.25, 0.0, 0.25, 0.0), scores);
            assertEquals(
                    0.125,
                    JSON.readTree(report.toJson()).at("/metrics/wer/score").asDouble());
        }
    }

    @Test
    void namesABadRow() throws IOException {
        Path file = Files.writeString(
                folder.resolve("answers.jsonl"),
                JSON.writeValueAsString(answers(0, 1, 1).get(0)) + "\n{\"prediction\": ]\n");

        try (Evaluator evaluator = ENGINE.open(Request.builder().metrics("wer").build())) {
            assertEquals(
                    2,
                    assertThrows(InputException.class, () -> evaluator.score(Input.file(file)))
                            .row()
                            .orElseThrow());
        }
    }

    @Test
    void failsAGateOnARegression() {
        try (Evaluator evaluator = ENGINE.open(
                Request.builder().metrics("wer").failOnRegression(true).build())) {
            Comparison comparison =
                    evaluator.compare(List.of(Input.rows(answers(0, 40, 2)), Input.rows(answers(0, 40, 1))));
            Difference difference = comparison.systems().get(1).differences().get("wer");

            assertEquals(0.125, difference.delta());
            assertTrue(difference.isWorse());
            assertFalse(comparison.passed());
        }
    }

    @Test
    void mergesPartsIntoTheSingleRunsReport() {
        try (Evaluator evaluator =
                ENGINE.open(Request.builder().metrics("wer", "bleu").ci(true).build())) {
            Partial first = evaluator.tally(Input.rows(answers(0, 25, 3)));
            byte[] second = evaluator.tally(Input.rows(answers(25, 60, 3))).toBytes();

            assertEquals(
                    evaluator.score(Input.rows(answers(0, 60, 3))).toJson(),
                    evaluator.report(first.plus(Partial.fromBytes(second))).toJson());
        }
    }

    private static List<Map<String, String>> answers(int from, int to, int wrongEvery) {
        return IntStream.range(from, to)
                .mapToObj(i -> Map.of(
                        "prediction",
                        i % wrongEvery == 0 ? "it leaves at ten" : "it leaves at nine",
                        "reference",
                        "it leaves at nine"))
                .toList();
    }
}
