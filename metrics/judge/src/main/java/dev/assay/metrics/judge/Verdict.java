package dev.assay.metrics.judge;

import org.jspecify.annotations.Nullable;

/**
 * What an answer comes to: a grade from 1 to 5, or a flaw. No number is ever guessed from prose.
 *
 * @param reason the judge's own or, where there is a flaw, what it said in place of a grade
 */
record Verdict(double grade, String reason, @Nullable Flaw flaw) {
    private static final int LONGEST_REASON = 2000;

    /** Why a row has no score. */
    enum Flaw {
        REFUSED("judge-refused", "The judge, or a content filter, refused to grade a row."),
        CUT_SHORT(
                "judge-cut-short",
                "The judge's reply was cut short. Raise the endpoint's limit on tokens, and run again."),
        TOO_LARGE(
                "judge-too-large",
                "A row has more tokens than the account's rate limit allows. Raise that limit, and run again."),
        OUT_OF_RANGE("judge-out-of-range", "The judge gave a score outside 1 to 5."),
        UNREADABLE(
                "judge-unreadable",
                "The judge's reply did not hold exactly one JSON object with a number as its score.");

        final String code;
        final String message;

        Flaw(String code, String cause) {
            this.code = code;
            this.message = cause + " Such a row was left out; its reason holds what the judge said.";
        }
    }

    /** {@code row} is what the judge was shown. */
    static Verdict of(Answer answer, String row) {
        if (answer.isTooLarge()) {
            return flawed(Flaw.TOO_LARGE, answer.content());
        }
        if (answer.isRefusal()) {
            return flawed(Flaw.REFUSED, answer.refusal().isBlank() ? answer.content() : answer.refusal());
        }
        if (answer.isCutShort()) {
            return flawed(Flaw.CUT_SHORT, answer.content());
        }
        Tree reply = Grades.find(answer.content(), row);
        Tree score = reply.get("score");
        double grade = score.text().matches("[0-9]") ? Integer.parseInt(score.text()) : score.number();
        if (Double.isNaN(grade)) {
            return flawed(Flaw.UNREADABLE, answer.content());
        }
        return grade < 1 || grade > 5
                ? flawed(Flaw.OUT_OF_RANGE, answer.content())
                : new Verdict(grade, abridge(reply.get("reason").text()), null);
    }

    private static Verdict flawed(Flaw flaw, String said) {
        return new Verdict(Double.NaN, abridge(said), flaw);
    }

    private static String abridge(String text) {
        return text.codePointCount(0, text.length()) <= LONGEST_REASON
                ? text
                : text.substring(0, text.offsetByCodePoints(0, LONGEST_REASON)) + " ...";
    }
}
