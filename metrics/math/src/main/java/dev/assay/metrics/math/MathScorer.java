package dev.assay.metrics.math;

import dev.assay.api.Batch;
import dev.assay.api.Cancellation;
import dev.assay.api.Explanation;
import dev.assay.api.Layout;
import dev.assay.api.Row;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import java.util.ArrayList;
import java.util.List;

/** Holds each prediction's final answer against those of its references. */
final class MathScorer implements Scorer {
    private static final Layout LAYOUT = Layout.statistics("matches").withTexts("answer");

    /**
     * @param expected the references' answers, up to the first that matches
     * @param failure why a pair that could be read could not be compared, or an empty text
     */
    private record Verdict(Answer predicted, List<Answer> expected, boolean matches, String failure) {}

    @Override
    public Layout layout() {
        return LAYOUT;
    }

    @Override
    public void measure(Batch rows, Stats out) {
        AnswerReader reader = new AnswerReader();
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.row(i);
            Verdict verdict = judge(row, reader);
            out.set(i, 0, verdict.matches() ? 1 : 0);
            out.text(i, 0, verdict.predicted().found());
            if (verdict.predicted().found().isEmpty()) {
                if (!verdict.matches() && !row.prediction().isEmpty()) {
                    out.warn(
                            i,
                            "math-no-answer",
                            "A prediction gives no one final answer, so math counts it as wrong. Check whether the output was cut short.");
                }
            } else if (!verdict.predicted().isRead() || !verdict.failure().isEmpty()) {
                out.warn(
                        i,
                        "math-unread-answer",
                        "math could not read an answer or work out its value, so it matches only the same text. Explain the row to see why.");
            }
            for (Answer expected : verdict.expected()) {
                if (!expected.isRead() && !expected.found().isEmpty()) {
                    out.warn(
                            i,
                            "math-unread-reference",
                            "math could not read a reference's answer, so it matches only the same text. Explain the row to see why.");
                    break;
                }
            }
        }
    }

    @Override
    public void score(Totals totals, Scores out) {
        out.score(totals.get(0) / totals.rows());
    }

    @Override
    public void explain(Batch batch, Explanation out) {
        Verdict verdict = judge(batch.row(0), new AnswerReader());
        List<List<Object>> answers = new ArrayList<>();
        answers.add(describe("prediction", verdict.predicted()));
        for (Answer expected : verdict.expected()) {
            answers.add(describe("reference " + answers.size(), expected));
        }
        out.table("Final answers", List.of("text", "found", "read as"), answers);
        if (verdict.matches()) {
            out.note("The prediction matches reference " + verdict.expected().size() + ".");
        } else if (verdict.failure().isEmpty()) {
            out.note("The prediction matches no reference.");
        } else {
            out.note("The texts differ, and their values could not be compared: " + verdict.failure() + ".");
        }
    }

    private static Verdict judge(Row row, AnswerReader reader) {
        Budget budget = reader.startRow();
        Answer predicted = reader.prediction(row.prediction());
        List<Answer> expected = new ArrayList<>();
        String failure = "";
        for (String reference : row.references()) {
            Cancellation.check();
            Answer answer = reader.reference(reference);
            expected.add(answer);
            try {
                if (predicted.matches(answer, budget)) {
                    return new Verdict(predicted, expected, true, "");
                }
            } catch (Unreadable | NoValue e) {
                failure = String.valueOf(e.getMessage());
            }
        }
        return new Verdict(predicted, expected, false, failure);
    }

    private static List<Object> describe(String name, Answer answer) {
        return List.of(name, answer.found().isEmpty() ? "(nothing)" : answer.found(), answer.describe());
    }
}
