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
import java.util.Locale;
import java.util.stream.IntStream;

/** The score of one label of one model. */
final class ClassificationScorer implements Scorer {
    private static final Layout LAYOUT = Layout.statistics("score");
    private static final int SHOWN_LABELS = 20;

    private final Classifier classifier;
    private final List<String> labels;
    private final int label;
    private final Classifier.Output output;
    private final Pair pair;
    private final String blankPair;

    /** What the model says of a row. Of several pairs, it is the one in which the label scores highest. */
    private final class Verdict {
        double[] scores = {};
        int place;
        boolean truncated;

        void ask(Questions questions, Classifier.Input input, int inputPlace) {
            truncated |= input.truncated();
            questions.ask(input, answer -> {
                if (scores.length == 0 || answer[label] > scores[label]) {
                    scores = answer;
                    place = inputPlace;
                }
            });
        }
    }

    ClassificationScorer(Classifier classifier, List<String> labels, int label, Classifier.Output output, Pair pair) {
        this.classifier = classifier;
        this.labels = labels;
        this.label = label;
        this.output = output;
        this.pair = pair;
        blankPair = "A row has no classifier score, because the field " + spell(pair) + " is blank there.";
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
    public void measure(Batch rows, Stats out) {
        List<Verdict> verdicts = classify(rows);
        for (int i = 0; i < rows.size(); i++) {
            Verdict verdict = verdicts.get(i);
            if (verdict.scores.length > 0) {
                out.set(i, 0, verdict.scores[label]);
            } else if (pair == Pair.REFERENCES) {
                out.noGold(i, "undefined-row", blankPair);
            } else {
                out.undefined(i, "undefined-row", blankPair);
            }
            if (verdict.truncated) {
                out.warn(
                        i,
                        "classifier-truncated",
                        "A text is longer than the model reads, and classifier ignored the rest. Split long texts. To"
                                + " check a prediction against a long context, use entailment, which reads all of it.");
            }
        }
    }

    @Override
    public void score(Totals totals, Scores out) {
        out.score(totals.get(0) / totals.rows());
    }

    @Override
    public void explain(Batch row, Explanation out) {
        Verdict verdict = classify(row).get(0);
        if (verdict.scores.length == 0) {
            out.note(blankPair);
            return;
        }
        out.table(
                "The model's labels, highest first",
                List.of("label", spell(output)),
                IntStream.range(0, labels.size())
                        .boxed()
                        .sorted(Comparator.comparingDouble(i -> -verdict.scores[i]))
                        .limit(SHOWN_LABELS)
                        .map(i -> List.<Object>of(labels.get(i), verdict.scores[i]))
                        .toList());
        out.note("The score is that of the label " + labels.get(label) + ".");
        if (pair.textsOf(row.row(0)).size() > 1) {
            out.note("It is highest with text " + (verdict.place + 1) + " of the " + spell(pair) + ", as shown here.");
        }
        if (pair == Pair.REFERENCES) {
            out.bestReference(verdict.place);
        }
        if (verdict.truncated) {
            out.note("A text is longer than the model reads, and the rest was ignored.");
        }
    }

    @Override
    public void close() {
        classifier.close();
    }

    static String spell(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT);
    }

    private List<Verdict> classify(Batch rows) {
        Questions questions = new Questions(classifier, output);
        List<Verdict> verdicts = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.row(i);
            Verdict verdict = new Verdict();
            if (pair == Pair.NONE) {
                verdict.ask(questions, classifier.encode(row.prediction()), 0);
            }
            List<String> texts = pair.textsOf(row);
            for (int place = 0; place < texts.size(); place++) {
                if (!Parts.isBlank(texts.get(place))) {
                    verdict.ask(questions, classifier.encode(texts.get(place), row.prediction()), place);
                }
            }
            verdicts.add(verdict);
        }
        questions.finish();
        return verdicts;
    }
}
