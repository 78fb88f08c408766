package dev.assay.metrics.classifier;

import dev.assay.api.Batch;
import dev.assay.api.Classifier;
import dev.assay.api.Explanation;
import dev.assay.api.Layout;
import dev.assay.api.Row;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Entailment with one model. */
final class EntailmentScorer implements Scorer {
    private static final Layout LAYOUT = Layout.statistics("support");
    private static final String NO_CONTEXT =
            "A row has no entailment score, because its context is empty. Check what was retrieved for it.";
    private static final String NO_SENTENCE =
            "A prediction has no sentence. Its entailment is 0, so that saying nothing cannot raise the score.";

    private final Classifier classifier;
    private final int label;

    /** The tokens that a sentence and a chunk may have together. A sentence is cut to at most half of them. */
    private final int room;

    private final Parts cutter;

    /** A sentence, with the chunk that supports it best so far. */
    private static final class Claim {
        final String sentence;
        double support = -1;
        String chunk = "";

        Claim(String sentence) {
            this.sentence = sentence;
        }

        void offer(String candidate, double probability) {
            if (probability > support) {
                support = probability;
                chunk = candidate;
            }
        }
    }

    EntailmentScorer(Classifier classifier, int label) {
        this.classifier = classifier;
        this.label = label;
        room = classifier.maxTokens() - classifier.encode("", "").tokens();
        cutter = new Parts(classifier::countTokens, room / 2);
    }

    @Override
    public Layout layout() {
        return LAYOUT;
    }

    @Override
    public int batchRows() {
        return 8;
    }

    @Override
    public void measure(Batch rows, Stats out) {
        List<List<Claim>> claims = check(rows);
        for (int i = 0; i < rows.size(); i++) {
            if (lacksContext(rows.row(i))) {
                out.undefined(i, "empty-context", NO_CONTEXT);
            } else if (claims.get(i).isEmpty()) {
                out.warn(i, "no-sentence", NO_SENTENCE);
            } else {
                out.set(
                        i,
                        0,
                        claims.get(i).stream()
                                .mapToDouble(claim -> claim.support)
                                .average()
                                .orElseThrow());
            }
        }
    }

    @Override
    public void score(Totals totals, Scores out) {
        out.score(totals.get(0) / totals.rows());
    }

    @Override
    public void explain(Batch row, Explanation out) {
        List<Claim> claims = check(row).get(0);
        if (claims.isEmpty()) {
            out.note(lacksContext(row.row(0)) ? NO_CONTEXT : NO_SENTENCE);
            return;
        }
        List<Claim> sorted = claims.stream()
                .sorted(Comparator.comparingDouble(claim -> claim.support))
                .toList();
        List<String> chunks =
                sorted.stream().map(claim -> claim.chunk).distinct().toList();
        out.table(
                "Sentences, least supported first",
                List.of("sentence", "entailment", "best passage"),
                sorted.stream()
                        .map(claim -> List.<Object>of(claim.sentence, claim.support, chunks.indexOf(claim.chunk) + 1))
                        .toList());
        // The passages stand outside the table, because the page cuts long cells short.
        for (int i = 0; i < chunks.size(); i++) {
            out.spans("Passage " + (i + 1), List.of(chunks.get(i)), new boolean[1]);
        }
        out.note("Each sentence takes the passage most likely to entail it. The score is the mean of the sentences.");
    }

    @Override
    public void close() {
        classifier.close();
    }

    /** Returns each row's claims. A row without a context has none. */
    private List<List<Claim>> check(Batch rows) {
        Questions questions = new Questions(classifier, classifier.usualOutput());
        List<List<Claim>> claims = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            claims.add(lacksContext(rows.row(i)) ? List.of() : ask(rows.row(i), questions));
        }
        questions.finish();
        return claims;
    }

    private List<Claim> ask(Row row, Questions questions) {
        List<Passage> passages = row.get(Pair.CONTEXT_FIELD).stream()
                .filter(text -> !Parts.isBlank(text))
                .map(text -> new Passage(text, classifier::countTokens, cutter))
                .toList();
        List<Claim> claims = new ArrayList<>();
        for (Parts.Part sentence : cutter.claims(row.prediction())) {
            Claim claim = new Claim(sentence.text());
            claims.add(claim);
            for (Passage passage : passages) {
                for (String chunk : passage.chunks(room - sentence.tokens())) {
                    questions.ask(
                            classifier.encode(chunk, claim.sentence), scores -> claim.offer(chunk, scores[label]));
                }
            }
        }
        return claims;
    }

    private static boolean lacksContext(Row row) {
        return row.get(Pair.CONTEXT_FIELD).stream().allMatch(Parts::isBlank);
    }
}
