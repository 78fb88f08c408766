package dev.assay.metrics.math;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the answers of one batch. A question's samples share a reference and most answers, so each is read once. */
final class AnswerReader {
    private record Known(Answer answer, long steps) {}

    private final Map<String, Known> known = new HashMap<>();
    private Budget budget = new Budget();

    /** Returns the new row's budget. */
    Budget startRow() {
        budget = new Budget();
        return budget;
    }

    Answer prediction(String text) {
        String visible = afterReasoning(text);
        Answer answer = FinalAnswer.in(visible, this);
        // With no answer in it, a sentence still matches a reference that is that very sentence.
        return answer == null ? new Answer("", whole(visible).key(), List.of(), "it gives no answer") : answer;
    }

    /** A reference in which no answer is found stays whole. */
    Answer reference(String text) {
        String visible = afterReasoning(text);
        Answer answer = FinalAnswer.in(visible, this);
        return answer == null ? whole(visible) : answer;
    }

    /** A known answer costs the steps that it did at first, or a row's score could depend on the rows before it. */
    Answer whole(String text) {
        long before = budget.left();
        Known earlier = known.get(text);
        if (earlier != null && earlier.steps <= before) {
            budget.spend(earlier.steps);
            return earlier.answer;
        }
        Answer answer = Answer.read(text, budget);
        if (budget.left() >= 0) {
            known.put(text, new Known(answer, before - budget.left()));
        }
        return answer;
    }

    /**
     * Reasoning that never ends leaves nothing. The engine cuts it too, but not from references, nor from a prediction
     * whose references have some.
     */
    private static String afterReasoning(String text) {
        if (text.indexOf('>') < 0) {
            return text.strip();
        }
        int close = text.lastIndexOf("</think>");
        return text.indexOf("<think>", close) >= 0
                ? ""
                : text.substring(close < 0 ? 0 : close + "</think>".length()).strip();
    }
}
