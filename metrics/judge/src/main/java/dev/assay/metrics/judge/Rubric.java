package dev.assay.metrics.judge;

import dev.assay.api.Field;
import dev.assay.api.Row;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the judge is to grade, and the parts of a row that it sees.
 *
 * @param basis the field that the prediction is judged by, if the rubric depends on one
 */
record Rubric(String name, @Nullable Field<?> basis, String wording) {
    static final Field<String> PROMPT = Field.text("prompt");
    static final Field<List<String>> CONTEXT = Field.texts("context");

    static final String NAMES = "correctness|faithfulness|relevance|preference";

    static final Rubric CORRECTNESS = new Rubric("correctness", Field.REFERENCES, """
            Grade whether the prediction is correct. Each of the references is a correct answer, and agreeing with one \
            is enough. Meaning counts; wording, length and style do not.
            5: it says all that a reference says, and nothing that conflicts with it.
            4: it has the main point right, but a detail is missing or wrong.
            3: it is about half right.
            2: it has the main point wrong, but something is right.
            1: it is wrong, or gives no answer.""");

    private static final Rubric FAITHFULNESS = new Rubric("faithfulness", CONTEXT, """
            Grade whether the context supports what the prediction claims. Use the context alone, not what you know. \
            Leaving something out is no fault.
            5: every claim is supported.
            4: one minor claim is not supported.
            3: about half of the claims are supported.
            2: few claims are supported.
            1: the main claim is made up, or conflicts with the context.""");

    private static final Rubric RELEVANCE = new Rubric("relevance", PROMPT, """
            Grade whether the prediction responds to the prompt. Whether it is true does not count.
            5: it responds to all of the prompt, and keeps to the point.
            4: it responds to the prompt, with a small gap or digression.
            3: it responds to a part of the prompt.
            2: it is on the topic, but does not respond.
            1: it is about something else, or is empty.""");

    private static final Rubric PREFERENCE = new Rubric("preference", Field.REFERENCES, """
            Decide which answer serves the person who asked better. Being right counts most, and then being helpful and \
            clear. The order of the answers does not count, and nor does length for its own sake.
            5: answer_a is better.
            3: they are equally good, or equally bad.
            1: answer_b is better.""");

    static Rubric named(String name) {
        return Stream.of(CORRECTNESS, FAITHFULNESS, RELEVANCE, PREFERENCE)
                .filter(rubric -> rubric.name.equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(IllegalArgumentException::new);
    }

    static Rubric of(String criteria) {
        return new Rubric("criteria", null, "Grade the prediction by these criteria:\n" + criteria + """

                5: it meets them fully.
                3: it meets about half of them.
                1: it does not meet them.""");
    }

    /** Returns what the judge sees of a row, by field. A field that is blank is left out, unless it is the prediction. */
    Map<String, Object> read(Row row) {
        Map<String, Object> seen = new LinkedHashMap<>();
        if (wants(PROMPT, true, row) && !row.get(PROMPT).isBlank()) {
            seen.put(PROMPT.name(), row.get(PROMPT));
        }
        for (Field<List<String>> field : List.of(CONTEXT, Field.REFERENCES)) {
            List<String> texts = wants(field, basis == null || isPreference(), row)
                    ? row.get(field).stream().filter(text -> !text.isBlank()).toList()
                    : List.of();
            if (!texts.isEmpty()) {
                seen.put(field.name(), texts);
            }
        }
        seen.put(Field.PREDICTION.name(), row.prediction());
        return seen;
    }

    boolean isPreference() {
        return equals(PREFERENCE);
    }

    boolean canJudge(Map<String, Object> seen) {
        return basis == null || seen.containsKey(basis.name());
    }

    private boolean wants(Field<?> field, boolean welcome, Row row) {
        return field.equals(basis) || (welcome && row.has(field));
    }
}
