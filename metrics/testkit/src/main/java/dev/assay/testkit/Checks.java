package dev.assay.testkit;

import dev.assay.api.Counts;
import dev.assay.api.Descriptor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Phaser;

/** The body of each {@link Rule}. */
final class Checks {
    private static final int ROUNDS = 6;
    private static final int THREADS = 4;
    private static final int MOST_IN_FLIGHT = 1024;

    /** sacreBLEU's perfect score is 100.00000000000004, and metrics may equal their reference tools. */
    private static final double ROUNDING = 1e-9;

    private final Subject subject;
    private final double tolerance;

    Checks(Subject subject, double tolerance) {
        this.subject = subject;
        this.tolerance = tolerance;
    }

    void splits() {
        List<double[]> whole = subject.measureAll();
        double[] corpus = subject.score(whole);
        if (whole.stream().noneMatch(Subject::isDefined)) {
            throw new AssertionError("every row is undefined. Override row() to give the metric its fields.");
        }
        Counts counts = subject.count(List.of(subject.rows()));
        Map<Class<?>, Object> scratch = new HashMap<>();
        for (int seed = 0; seed < ROUNDS; seed++) {
            List<List<Integer>> batches = split(seed);
            if (!subject.count(batches).asMap().equals(counts.asMap())) {
                throw new AssertionError("the pre-pass counted otherwise in the batches " + batches);
            }
            requireSameRows(whole, batches, scratch, "in another batch");
            requireSame(corpus, subject.score(whole), "the score of the same totals, after more rows were measured");
        }
    }

    void threads() {
        List<double[]> whole = subject.measureAll();
        List<double[]> scores = whole.stream().map(subject::scoreRow).toList();
        if (subject.rowsInFlight() < 0 || subject.rowsInFlight() > MOST_IN_FLIGHT) {
            throw new AssertionError(
                    "rowsInFlight() is " + subject.rowsInFlight() + ", outside 0 to " + MOST_IN_FLIGHT);
        }
        int threads = Math.max(THREADS, subject.rowsInFlight());
        Phaser start = new Phaser(threads);
        CompletableFuture<?>[] workers = new CompletableFuture<?>[threads];
        for (int t = 0; t < threads; t++) {
            List<List<Integer>> batches = split(t);
            Runnable work = () -> {
                start.arriveAndAwaitAdvance();
                requireSameRows(whole, batches, new HashMap<>(), "beside other threads");
                for (int row : subject.rows()) {
                    requireSame(scores.get(row), subject.scoreRow(whole.get(row)), "a score beside other threads");
                }
            };
            workers[t] = CompletableFuture.runAsync(work, task -> new Thread(task).start());
        }
        try {
            CompletableFuture.allOf(workers).join();
        } catch (CompletionException e) {
            throw new AssertionError(e.getCause() + ". Keep changing state in Batch.scratch.", e);
        }
    }

    void signature() {
        Map<String, String> signature = subject.signature();
        try (Subject again = subject.reopen(signature)) {
            if (!again.signature().equals(signature)) {
                throw new AssertionError(signature + " came back as " + again.signature());
            }
            List<double[]> expected = subject.measureAll();
            List<double[]> actual = again.measureAll();
            for (int row : subject.rows()) {
                requireSame(
                        subject.scoreRow(expected.get(row)),
                        again.scoreRow(actual.get(row)),
                        "the score of " + subject.describe(row) + " under " + signature);
            }
            requireSame(subject.score(expected), again.score(actual), "the corpus score under " + signature);
        }
    }

    void range() {
        List<double[]> rows = subject.measureAll();
        for (int row : subject.rows()) {
            if (Subject.isDefined(rows.get(row))) {
                requireInRange(subject.scoreRow(rows.get(row))[0], subject.describe(row));
                requireInRange(subject.score(rows.subList(row, row + 1))[0], "a corpus of " + subject.describe(row));
                requireInRange(subject.score(rows.subList(0, row + 1))[0], "the first " + (row + 1) + " rows");
            }
        }
    }

    void scoresOrUndefined() {
        for (int row : subject.rows()) {
            double[] statistics = subject.measure(List.of(row), new HashMap<>()).get(0);
            if (Subject.isDefined(statistics) && Double.isNaN(subject.scoreRow(statistics)[0])) {
                throw new AssertionError(subject.describe(row) + " has no score. Score it, or declare it undefined.");
            }
        }
    }

    void explanations() {
        for (int row : subject.rows()) {
            subject.explain(row, new CheckedExplanation(subject.said()::add));
        }
        subject.summarize(new CheckedExplanation(subject.said()::add));
    }

    void texts() {
        List<List<String>> whole = subject.texts(subject.rows());
        // A model whose numbers may vary between runs may word its reasons otherwise too.
        for (List<Integer> batch : tolerance == 0 ? split(2) : List.<List<Integer>>of()) {
            List<List<String>> texts = subject.texts(batch);
            for (int i = 0; i < batch.size(); i++) {
                if (!texts.get(i).equals(whole.get(batch.get(i)))) {
                    throw new AssertionError("the texts of " + subject.describe(batch.get(i)) + " changed from "
                            + whole.get(batch.get(i)) + " to " + texts.get(i) + " in another batch");
                }
            }
        }
    }

    void secrets() {
        subject.score(subject.measureAll());
        if (subject.secretsRead().isEmpty()) {
            return;
        }
        explanations();
        subject.secretsRead().forEach((variable, secret) -> {
            if (subject.signature().values().stream().anyMatch(value -> value.contains(secret))) {
                throw new AssertionError(variable + " is in the signature");
            }
            if (subject.said().stream().anyMatch(text -> text.contains(secret))) {
                throw new AssertionError(variable + " is in a warning, a text or an explanation");
            }
        });
    }

    void pairwise() {
        subject.measurePairs(
                (pair, asRow, prepared) -> requireSame(asRow, prepared, "in pairwise, the statistics of " + pair));
    }

    void cancellation() {
        LongRow.requireStop(subject);
    }

    /** Shuffles the rows and cuts them into batches, which for seed 0 hold one row each. */
    private List<List<Integer>> split(int seed) {
        Random random = new Random(seed);
        List<Integer> order = new ArrayList<>(subject.rows());
        Collections.shuffle(order, random);
        List<List<Integer>> batches = new ArrayList<>();
        for (int start = 0, end; start < order.size(); start = end) {
            end = Math.min(order.size(), start + 1 + random.nextInt(1 + 3 * seed));
            batches.add(order.subList(start, end));
        }
        return batches;
    }

    private void requireSameRows(
            List<double[]> expected, List<List<Integer>> batches, Map<Class<?>, Object> scratch, String when) {
        for (List<Integer> batch : batches) {
            List<double[]> actual = subject.measure(batch, scratch);
            for (int i = 0; i < batch.size(); i++) {
                int row = batch.get(i);
                requireSame(
                        expected.get(row), actual.get(i), "the statistics of " + subject.describe(row) + " " + when);
            }
        }
    }

    private void requireSame(double[] expected, double[] actual, String what) {
        boolean same = expected.length == actual.length;
        for (int i = 0; same && i < expected.length; i++) {
            same = Double.compare(expected[i], actual[i]) == 0
                    || Math.abs(expected[i] - actual[i]) / Math.max(1, Math.abs(expected[i])) <= tolerance;
        }
        if (!same) {
            throw new AssertionError(
                    what + " changed from " + Arrays.toString(expected) + " to " + Arrays.toString(actual));
        }
    }

    private void requireInRange(double score, String what) {
        Descriptor descriptor = subject.descriptor();
        double slack = Math.max(ROUNDING, tolerance);
        if (!(score >= descriptor.min() - slack && score <= descriptor.max() + slack)) {
            throw new AssertionError(
                    what + " scored " + score + ", outside " + descriptor.min() + " to " + descriptor.max());
        }
    }
}
