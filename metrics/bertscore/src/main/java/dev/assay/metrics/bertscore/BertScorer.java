package dev.assay.metrics.bertscore;

import static java.util.Objects.requireNonNull;

import dev.assay.api.Batch;
import dev.assay.api.Counts;
import dev.assay.api.Encoder;
import dev.assay.api.Explanation;
import dev.assay.api.Layout;
import dev.assay.api.Pairwise;
import dev.assay.api.Prepass;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** BERTScore with one model and one choice of options. */
final class BertScorer implements Scorer {
    private static final Layout LAYOUT =
            Layout.statistics("precision", "recall", "f1").withValues("precision", "recall");

    /** The vectors that a thread holds at once, however long the texts and however many the references. */
    private static final int MAX_HELD_TOKENS = 4096;

    private final Encoder encoder;
    private final Matching matching;
    private final Match baseline;
    private final boolean needsIdf;
    private final TokenWeights weights;

    private record Pair(int row, Tokens prediction, Tokens reference) {}

    BertScorer(Encoder encoder, Matching matching, Match baseline, boolean needsIdf, TokenWeights weights) {
        this.encoder = encoder;
        this.matching = matching;
        this.baseline = baseline;
        this.needsIdf = needsIdf;
        this.weights = weights;
    }

    @Override
    public Layout layout() {
        return LAYOUT;
    }

    @Override
    public int batchRows() {
        return 32;
    }

    @Override
    public Optional<Prepass> prepass() {
        return needsIdf ? Optional.of(new DocumentFrequencies()) : Optional.empty();
    }

    @Override
    public void measure(Batch rows, Stats out) {
        Map<Integer, Match> best = new HashMap<>();
        BitSet truncated = new BitSet();
        BitSet weightless = new BitSet();
        align(pairs(rows), (pair, alignment) -> {
            best.merge(pair.row(), alignment.match(), Match::best);
            if (pair.prediction().isTruncated() || pair.reference().isTruncated()) {
                truncated.set(pair.row());
            }
            if (alignment.isWeightless()) {
                weightless.set(pair.row());
            }
        });
        best.forEach((row, match) -> write(row, match, out));
        truncated.stream().forEach(row -> out.warn(row, "truncated", truncationWarning()));
        weightless.stream()
                .forEach(row -> out.warn(
                        row,
                        "no-weight",
                        "No token of a text has any weight, so BERTScore's F1 is 0. With idf=true, a token that is in"
                                + " every reference weighs nothing; score more rows together, or drop idf."));
    }

    /** Holds the references' vectors, unless they would crowd the heap. Rows embed a few texts at a time. */
    @Override
    public Optional<Pairwise> pairwise(List<String> candidates, List<String> references) {
        Map<String, Tokens> distinct = new LinkedHashMap<>();
        references.forEach(text -> distinct.computeIfAbsent(text, this::tokenize));
        long tokens = distinct.values().stream().mapToLong(Tokens::size).sum();
        if (tokens * encoder.width() * Float.BYTES > Runtime.getRuntime().maxMemory() / 4) {
            return Optional.empty();
        }
        List<float[]> vectors = embed(distinct.values());
        Map<String, Embedded> held = new HashMap<>();
        distinct.forEach((text, its) -> held.put(text, new Embedded(its, vectors.get(held.size()))));
        return Optional.of((candidate, rows, out) -> {
            Embedded prediction = held.get(candidates.get(candidate));
            if (prediction == null) {
                Tokens its = tokenize(candidates.get(candidate));
                prediction = new Embedded(its, embed(List.of(its)).get(0));
            }
            for (int r = 0; r < references.size(); r++) {
                write(
                        r,
                        align(prediction, requireNonNull(held.get(references.get(r))))
                                .match(),
                        out);
            }
        });
    }

    private void write(int row, Match raw, Stats out) {
        Match match = raw.rescale(baseline);
        out.set(row, 0, match.precision());
        out.set(row, 1, match.recall());
        out.set(row, 2, match.f1());
    }

    @Override
    public void score(Totals totals, Scores out) {
        out.score(totals.get(2) / totals.rows());
        out.value(0, totals.get(0) / totals.rows());
        out.value(1, totals.get(1) / totals.rows());
    }

    @Override
    public void explain(Batch row, Explanation out) {
        List<Pair> pairs = pairs(row);
        List<Match> matches = new ArrayList<>();
        align(pairs, (pair, alignment) -> matches.add(alignment.match()));
        int shown = matches.indexOf(Collections.max(matches, Comparator.comparingDouble(Match::f1)));
        out.bestReference(shown);
        if (matches.size() > 1) {
            List<List<Object>> table = new ArrayList<>();
            matches.forEach(
                    match -> table.add(List.of(table.size() + 1, match.precision(), match.recall(), match.f1())));
            out.table("Against each reference", List.of("reference", "precision", "recall", "F1"), table);
            out.note("The row takes the highest of each column. Reference " + (shown + 1) + " is shown.");
        }
        align(pairs.subList(shown, shown + 1), (pair, alignment) -> {
            if (pair.prediction().isTruncated() || pair.reference().isTruncated()) {
                out.note(truncationWarning());
            }
            alignment.explain(encoder, out);
        });
        if (!baseline.equals(Match.NONE)) {
            Match match = matches.get(shown);
            out.note(String.format(
                    Locale.ROOT,
                    "Rescaled, F1 = (%1$.4f - %2$.4f) / (1 - %2$.4f) = %3$.4f",
                    match.f1(),
                    baseline.f1(),
                    match.rescale(baseline).f1()));
        }
    }

    @Override
    public void close() {
        encoder.close();
    }

    private String truncationWarning() {
        return "A text is longer than the model's " + encoder.maxTokens() + " tokens, and BERTScore ignored the rest."
                + " Split long texts to have all of them scored.";
    }

    private Tokens tokenize(String text) {
        return new Tokens(encoder, text);
    }

    private List<Pair> pairs(Batch rows) {
        Map<String, Tokens> seen = new HashMap<>();
        List<Pair> pairs = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            Tokens prediction = seen.computeIfAbsent(rows.row(i).prediction(), this::tokenize);
            for (String reference : rows.row(i).references()) {
                pairs.add(new Pair(i, prediction, seen.computeIfAbsent(reference, this::tokenize)));
            }
        }
        return pairs;
    }

    /** Aligns the pairs in order, embedding the texts of as many at a time as memory allows. */
    private void align(List<Pair> pairs, BiConsumer<Pair, Alignment> out) {
        for (int start = 0, end = 0; start < pairs.size(); start = end) {
            Map<Tokens, Integer> places = new LinkedHashMap<>();
            for (int held = 0; end < pairs.size() && held < MAX_HELD_TOKENS; end++) {
                for (Tokens text :
                        List.of(pairs.get(end).prediction(), pairs.get(end).reference())) {
                    held += places.putIfAbsent(text, places.size()) == null ? text.size() : 0;
                }
            }
            List<float[]> vectors = embed(places.keySet());
            Function<Tokens, Embedded> embedded =
                    text -> new Embedded(text, vectors.get(requireNonNull(places.get(text))));
            for (Pair pair : pairs.subList(start, end)) {
                out.accept(pair, align(embedded.apply(pair.prediction()), embedded.apply(pair.reference())));
            }
        }
    }

    private Alignment align(Embedded predicted, Embedded expected) {
        Similarities cosines = Similarities.between(predicted.vectors, expected.vectors, encoder.width());
        Side prediction = new Side(predicted.tokens, weights);
        Side reference = new Side(expected.tokens, weights);
        matching.pair(cosines, prediction, reference);
        return new Alignment(cosines, prediction, reference);
    }

    private List<float[]> embed(Collection<Tokens> texts) {
        List<float[]> vectors = encoder.embed(texts.stream().map(Tokens::ids).toList());
        vectors.forEach(text -> Similarities.normalize(text, encoder.width()));
        return vectors;
    }

    /** A text with a unit vector for each token. */
    private static final class Embedded {
        final Tokens tokens;
        final float[] vectors;

        Embedded(Tokens tokens, float[] vectors) {
            this.tokens = tokens;
            this.vectors = vectors;
        }
    }

    private final class DocumentFrequencies implements Prepass {
        @Override
        public void count(Batch rows, Counts out) {
            for (int i = 0; i < rows.size(); i++) {
                for (String reference : rows.row(i).references()) {
                    TokenWeights.count(tokenize(reference), out);
                }
            }
        }

        @Override
        public Scorer finish(Counts totals) {
            return new BertScorer(encoder, matching, baseline, false, TokenWeights.inverseDocumentFrequency(totals));
        }
    }
}
