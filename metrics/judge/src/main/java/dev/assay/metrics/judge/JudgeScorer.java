package dev.assay.metrics.judge;

import dev.assay.api.BadRowException;
import dev.assay.api.Batch;
import dev.assay.api.Explanation;
import dev.assay.api.Field;
import dev.assay.api.Layout;
import dev.assay.api.Row;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Turns each row's answer into its statistics, reason and warnings. */
final class JudgeScorer implements Scorer {
    private static final Layout GRADES = Layout.statistics(
                    "score", "prompt_tokens", "completion_tokens", "rows_without_tokens")
            .withValues("prompt_tokens", "completion_tokens")
            .withTexts("reason");
    private static final Layout PREFERENCES = Layout.statistics(
                    "score", "prompt_tokens", "completion_tokens", "rows_without_tokens", "flipped")
            .withValues("prompt_tokens", "completion_tokens", "flipped")
            .withTexts("reason");
    private static final int SCORE = 0;
    private static final int PROMPT_TOKENS = 1;
    private static final int COMPLETION_TOKENS = 2;
    private static final int ROWS_WITHOUT_TOKENS = 3;
    private static final int FLIPPED = 4;

    private final Question question;
    private final Conversation conversation;
    private final AnswerCache cache;
    private final int concurrency;

    JudgeScorer(Question question, Conversation conversation, AnswerCache cache, int concurrency) {
        this.question = question;
        this.conversation = conversation;
        this.cache = cache;
        this.concurrency = concurrency;
    }

    @Override
    public Layout layout() {
        return question.rubric().isPreference() ? PREFERENCES : GRADES;
    }

    @Override
    public int rowsInFlight() {
        return concurrency;
    }

    @Override
    public void measure(Batch rows, Stats out) {
        for (int i = 0; i < rows.size(); i++) {
            try {
                measure(rows.row(i), i, out);
            } catch (BadRowException e) {
                // If this were rethrown, the engine would measure the row again, and so send it twice.
                out.bad(i, e.message());
            }
        }
    }

    @Override
    public void score(Totals totals, Scores out) {
        out.score(totals.get(SCORE) / totals.rows());
        if (totals.get(ROWS_WITHOUT_TOKENS) == 0) {
            out.value(0, totals.get(PROMPT_TOKENS));
            out.value(1, totals.get(COMPLETION_TOKENS));
        }
        if (question.rubric().isPreference()) {
            out.value(2, totals.get(FLIPPED) / totals.rows());
        }
    }

    @Override
    public void explain(Batch row, Explanation out) {
        out.note((question.rubric().isPreference()
                        ? "The prediction scores 1 if it wins in both orders, 0 if it loses in both, and else 0.5."
                        : "The score is (grade - 1) / 4.")
                + " The judge gets these instructions:");
        question.instructions().lines().filter(line -> !line.isEmpty()).forEach(out::note);
        for (Map<String, Object> shown : versions(question.rubric().read(row.row(0)))) {
            out.note("And this row: " + Question.material(shown));
        }
    }

    private void measure(Row row, int index, Stats out) {
        Map<String, Object> seen = question.rubric().read(row);
        if (!question.rubric().canJudge(seen)) {
            String why =
                    "A row was left out because the references, context or prompt that its rubric needs are blank.";
            // A blank context may mean that retrieval failed, so gates count that row as lost.
            if (Field.REFERENCES.equals(question.rubric().basis())) {
                out.noGold(index, "judge-no-basis", why);
            } else {
                out.undefined(index, "judge-no-basis", why);
            }
            return;
        }
        List<Answer> answers = new ArrayList<>();
        List<Verdict> verdicts = new ArrayList<>();
        for (Map<String, Object> shown : versions(seen)) {
            Map<String, Object> request = question.request(shown);
            Answer answer = cache.answer(request, () -> conversation.ask(request, question.model()));
            Verdict verdict = Verdict.of(answer, Question.materialOf(request));
            Verdict.Flaw flaw = verdict.flaw();
            if (flaw != null) {
                warnOfEndpoint(answer, index, out);
                out.text(index, 0, verdict.reason());
                out.undefined(index, flaw.code, flaw.message);
                return;
            }
            answers.add(answer);
            verdicts.add(verdict);
        }
        warnOfEndpoint(answers.get(0), index, out);
        countTokens(answers, index, out);
        if (question.rubric().isPreference()) {
            prefer(verdicts.get(0), verdicts.get(1), index, out);
        } else {
            out.text(index, 0, verdicts.get(0).reason());
            out.set(index, SCORE, (verdicts.get(0).grade() - 1) / 4);
        }
    }

    /** Returns each form in which the judge is shown a row. */
    private List<Map<String, Object>> versions(Map<String, Object> seen) {
        return question.rubric().isPreference() ? Preference.bothOrders(seen) : List.of(seen);
    }

    private static void prefer(Verdict asFirst, Verdict asSecond, int index, Stats out) {
        int lean = Preference.lean(asFirst.grade());
        boolean flipped = lean != -Preference.lean(asSecond.grade());
        out.text(index, 0, "As answer_a: " + asFirst.reason() + " As answer_b: " + asSecond.reason());
        out.set(index, SCORE, flipped ? Preference.TIE : (lean + 1) / 2.0);
        out.set(index, FLIPPED, flipped ? 1 : 0);
    }

    private static void countTokens(List<Answer> answers, int index, Stats out) {
        if (answers.stream().anyMatch(answer -> answer.promptTokens() < 0 || answer.completionTokens() < 0)) {
            out.set(index, ROWS_WITHOUT_TOKENS, 1);
        } else {
            out.set(
                    index,
                    PROMPT_TOKENS,
                    answers.stream().mapToDouble(Answer::promptTokens).sum());
            out.set(
                    index,
                    COMPLETION_TOKENS,
                    answers.stream().mapToDouble(Answer::completionTokens).sum());
        }
    }

    private void warnOfEndpoint(Answer answer, int index, Stats out) {
        if (!answer.refusedSettings().isEmpty()) {
            out.warn(
                    index,
                    "judge-setting-refused",
                    "The endpoint refused " + String.join(" and ", answer.refusedSettings())
                            + ", so the judge was asked without. Its grades may vary more.");
        }
        if (!answer.isBy(question.model())) {
            out.warn(
                    index,
                    "judge-other-model",
                    "The endpoint says that \"" + answer.model() + "\" answered for \"" + question.model()
                            + "\". That is right for an alias or a deployment; otherwise another model graded.");
        }
    }
}
