package dev.assay.metrics.meteor;

import dev.assay.api.Batch;
import dev.assay.api.Explanation;
import dev.assay.api.Layout;
import dev.assay.api.Pairwise;
import dev.assay.api.Row;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import dev.assay.metrics.text.internal.SubwordMarks;
import dev.assay.metrics.text.internal.WholeClauses;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Scores each row against its best reference, the first on a tie, and averages the rows. */
final class MeteorScorer implements Scorer {
    private static final Layout LAYOUT = Layout.statistics("score");

    private record Best(int reference, Alignment alignment, double score) {}

    private final Tokenize tokenize;
    private final Formula formula;
    private final WordNet wordNet;
    private final WholeClauses clauses;

    MeteorScorer(Tokenize tokenize, Formula formula, WordNet wordNet, WholeClauses clauses) {
        this.clauses = clauses;
        this.tokenize = tokenize;
        this.formula = formula;
        this.wordNet = wordNet;
    }

    @Override
    public Layout layout() {
        return LAYOUT;
    }

    @Override
    public void measure(Batch rows, Stats out) {
        SubwordMarks.warn(rows, out);
        Aligner aligner = rows.scratch(Aligner.class, () -> new Aligner(wordNet));
        for (int i = 0; i < rows.size(); i++) {
            out.set(i, 0, best(rows.row(i), aligner).score());
        }
        clauses.check(rows, out);
    }

    @Override
    public Optional<Pairwise> pairwise(List<String> candidates, List<String> references) {
        List<List<String>> expected = references.stream().map(tokenize::tokens).toList();
        return Optional.of((candidate, rows, out) -> {
            clauses.check(rows, out);
            Aligner aligner = rows.scratch(Aligner.class, () -> new Aligner(wordNet));
            aligner.startRow();
            Aligner.Word[] prediction = aligner.words(tokenize.tokens(candidates.get(candidate)));
            for (int r = 0; r < expected.size(); r++) {
                out.set(r, 0, formula.score(aligner.align(prediction, aligner.words(expected.get(r)))));
            }
        });
    }

    @Override
    public void score(Totals totals, Scores out) {
        out.score(totals.get(0) / totals.rows());
    }

    @Override
    public void explain(Batch batch, Explanation out) {
        Row row = batch.row(0);
        Best best = best(row, new Aligner(wordNet));
        out.bestReference(best.reference());
        if (row.references().size() > 1) {
            out.note("Reference " + (best.reference() + 1) + " scores highest, so it is the one that counts.");
        }
        explainWords(
                best.alignment(),
                tokenize.tokens(row.prediction()),
                tokenize.tokens(row.references().get(best.reference())),
                out);
        explainScore(best.alignment(), out);
    }

    private Best best(Row row, Aligner aligner) {
        aligner.startRow();
        Aligner.Word[] prediction = aligner.words(tokenize.tokens(row.prediction()));
        Best best = against(prediction, row, 0, aligner);
        for (int r = 1; r < row.references().size(); r++) {
            Best other = against(prediction, row, r, aligner);
            best = other.score() > best.score() ? other : best;
        }
        return best;
    }

    private Best against(Aligner.Word[] prediction, Row row, int reference, Aligner aligner) {
        Alignment alignment = aligner.align(
                prediction, aligner.words(tokenize.tokens(row.references().get(reference))));
        return new Best(reference, alignment, formula.score(alignment));
    }

    private static void explainWords(
            Alignment alignment, List<String> prediction, List<String> reference, Explanation out) {
        boolean[] inPrediction = new boolean[prediction.size()];
        boolean[] inReference = new boolean[reference.size()];
        List<List<Object>> inexact = new ArrayList<>();
        for (int i = 0; i < inPrediction.length; i++) {
            int partner = alignment.partners[i];
            if (partner != Alignment.NONE) {
                inPrediction[i] = true;
                inReference[partner] = true;
                Alignment.Stage stage = alignment.stages[partner];
                if (stage != Alignment.Stage.EXACT) {
                    inexact.add(List.of(
                            prediction.get(i),
                            reference.get(partner),
                            stage == Alignment.Stage.STEM ? "stem" : "synonym"));
                }
            }
        }
        out.matches("Prediction", prediction, inPrediction);
        out.matches("Reference", reference, inReference);
        if (!inexact.isEmpty()) {
            out.table("Matches of different words", List.of("in prediction", "in reference", "by"), inexact);
        }
    }

    private void explainScore(Alignment alignment, Explanation out) {
        if (alignment.matches() == 0) {
            out.note("No word matches, so the score is 0.");
            return;
        }
        out.note(String.format(
                Locale.ROOT,
                "P = %1$d / %2$d and R = %1$d / %3$d, so F = P R / (alpha P + (1 - alpha) R) = %4$.4f.",
                alignment.matches(),
                alignment.partners.length,
                alignment.stages.length,
                formula.mean(alignment)));
        out.note(String.format(
                Locale.ROOT,
                "Penalty = gamma (unbroken runs / matches)^beta = %s (%d / %d)^%s = %.4f.",
                formula.gamma(),
                alignment.chunks(),
                alignment.matches(),
                formula.beta(),
                formula.penalty(alignment)));
        out.note(String.format(Locale.ROOT, "METEOR = (1 - penalty) F = %.4f.", formula.score(alignment)));
    }
}
