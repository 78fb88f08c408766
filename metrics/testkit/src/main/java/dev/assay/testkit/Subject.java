package dev.assay.testkit;

import dev.assay.api.Batch;
import dev.assay.api.Counts;
import dev.assay.api.Descriptor;
import dev.assay.api.Explanation;
import dev.assay.api.Metric;
import dev.assay.api.Pairwise;
import dev.assay.api.Row;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Totals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * An open metric with its rows, driven as the engine drives it. A row's statistics are followed by its category's
 * number, or 0 for none, and then by a 1. They are all 0 if the row is undefined.
 */
final class Subject implements AutoCloseable {
    private final Metric metric;
    private final Descriptor descriptor;
    private final List<Map<String, ?>> rows;
    private final GivenSetup setup;
    private final Map<String, String> secrets;
    private final Set<String> said = ConcurrentHashMap.newKeySet();
    private final List<String> categories = new CopyOnWriteArrayList<>();
    private final Scorer opened;
    private final Scorer scorer;
    private final int width;

    Subject(Metric metric, Map<String, String> options, Map<String, String> secrets, List<Map<String, ?>> rows) {
        this.secrets = secrets;
        this.metric = metric;
        this.descriptor = metric.describe();
        this.rows = rows;
        this.setup = new GivenSetup(descriptor, options, secrets);
        this.opened = metric.open(setup);
        this.width = opened.layout().statisticNames().size();
        this.scorer = opened.prepass()
                .map(prepass -> prepass.finish(count(List.of(rows()))))
                .orElse(opened);
    }

    static boolean isDefined(double[] statistics) {
        return statistics[statistics.length - 1] > 0;
    }

    Subject reopen(Map<String, String> options) {
        return new Subject(metric, options, secrets, rows);
    }

    Descriptor descriptor() {
        return descriptor;
    }

    Map<String, String> signature() {
        return setup.signature();
    }

    Map<String, String> secretsRead() {
        return setup.secretsRead();
    }

    /** Returns the warnings and texts that the metric has given so far. */
    Set<String> said() {
        return said;
    }

    int rowsInFlight() {
        return scorer.rowsInFlight();
    }

    List<Integer> rows() {
        return IntStream.range(0, rows.size()).boxed().toList();
    }

    String describe(int row) {
        return "the row " + new TreeMap<>(rows.get(row));
    }

    Counts count(List<List<Integer>> batches) {
        Counts total = new Counts();
        for (List<Integer> batch : batches) {
            Counts share = new Counts();
            opened.prepass().ifPresent(prepass -> prepass.count(batch(batch, new HashMap<>()), share));
            share.asMap().forEach(total::add);
        }
        return total;
    }

    List<double[]> measureAll() {
        return measure(rows(), new HashMap<>());
    }

    List<double[]> measure(List<Integer> batch, Map<Class<?>, Object> scratch) {
        List<double[]> statistics = new ArrayList<>();
        record(batch, scratch).forEach(part -> statistics.addAll(part.rows()));
        return statistics;
    }

    /** Returns each row's texts. */
    List<List<String>> texts(List<Integer> batch) {
        return record(batch, new HashMap<>()).stream()
                .flatMap(part -> part.texts().stream())
                .toList();
    }

    private List<RecordedStats> record(List<Integer> batch, Map<Class<?>, Object> scratch) {
        List<RecordedStats> parts = new ArrayList<>();
        int most = rowsInFlight() > 0 ? 1 : Math.min(batch.size(), scorer.batchRows());
        for (int start = 0; start < batch.size(); start += most) {
            List<Integer> part = batch.subList(start, Math.min(batch.size(), start + most));
            RecordedStats out =
                    new RecordedStats(part.size(), opened.layout(), categories, i -> describe(part.get(i)), said::add);
            scorer.measure(batch(part, scratch), out);
            parts.add(out);
        }
        return parts;
    }

    interface PairCheck {
        void accept(String pair, double[] asRow, double[] prepared);
    }

    /** If the metric has its own way for pairs, measures every prediction against every first reference both ways. */
    void measurePairs(PairCheck check) {
        if (!descriptor.requiredFields().stream()
                .allMatch(field -> Set.of("prediction", "references").contains(field.name()))) {
            return;
        }
        List<String> candidates =
                Samples.ALL.stream().map(texts -> texts.get(0)).toList();
        List<String> references =
                Samples.ALL.stream().map(texts -> texts.get(1)).toList();
        Optional<Pairwise> pairwise = scorer.pairwise(candidates, references);
        Map<Class<?>, Object> scratch = new HashMap<>();
        for (int c = 0; pairwise.isPresent() && c < candidates.size(); c++) {
            String candidate = candidates.get(c);
            IntFunction<String> name = r -> '"' + candidate + "\" against \"" + references.get(r) + '"';
            List<Row> pairs = references.stream()
                    .<Row>map(reference ->
                            new MapRow(descriptor, Map.of("prediction", candidate, "references", reference)))
                    .toList();
            RecordedStats asRows = new RecordedStats(pairs.size(), opened.layout(), categories, name, said::add);
            RecordedStats prepared = new RecordedStats(pairs.size(), opened.layout(), categories, name, said::add);
            scorer.measure(new ListBatch(pairs, scratch), asRows);
            pairwise.get().measure(c, new ListBatch(pairs, scratch), prepared);
            for (int r = 0; r < pairs.size(); r++) {
                check.accept(
                        name.apply(r), asRows.rows().get(r), prepared.rows().get(r));
            }
        }
    }

    /** Returns the score of some rows together, and then its values. */
    double[] score(List<double[]> statistics) {
        Map<String, Long> counts = countCategories(statistics).asMap();
        Map<String, int[]> positions = counts.isEmpty() ? Map.of() : opened.statisticsOf(counts.keySet());
        int last = positions.values().stream().flatMapToInt(Arrays::stream).reduce(width - 1, Math::max);
        double[] sums = new double[last + 2];
        for (double[] row : statistics) {
            for (int i = 0; i < width; i++) {
                sums[i] += row[i];
            }
            sums[last + 1] += row[width + 1];
        }
        positions.forEach((category, each) ->
                Arrays.stream(each).forEach(position -> sums[position] += counts.getOrDefault(category, 0L)));
        return score(sums, opened::score);
    }

    double[] scoreRow(double[] statistics) {
        double[] row = Arrays.copyOf(statistics, width + 1);
        row[width] = statistics[width + 1];
        return score(row, opened::scoreRow);
    }

    void summarize(Explanation out) {
        Counts counts = countCategories(measureAll());
        if (!counts.asMap().isEmpty()) {
            opened.summarize(counts, out);
        }
    }

    void explain(int row, Explanation out) {
        scorer.explain(batch(List.of(row), new HashMap<>()), out);
    }

    @Override
    public void close() {
        opened.close();
    }

    private double[] score(double[] sums, BiConsumer<Totals, Scores> method) {
        RecordedScores scores = new RecordedScores(sums, opened.layout(), said::add);
        if (isDefined(sums)) {
            method.accept(scores, scores);
        }
        return scores.scoreAndValues();
    }

    private Counts countCategories(List<double[]> statistics) {
        Counts counts = new Counts();
        statistics.stream()
                .filter(row -> row[width] > 0)
                .forEach(row -> counts.add(categories.get((int) row[width] - 1), 1));
        return counts;
    }

    private Batch batch(List<Integer> indexes, Map<Class<?>, Object> scratch) {
        return new ListBatch(
                indexes.stream()
                        .<Row>map(index -> new MapRow(descriptor, rows.get(index)))
                        .toList(),
                scratch);
    }
}
