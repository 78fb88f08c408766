package dev.assay.internal.extract;

import dev.assay.api.UsageException;
import dev.assay.api.Whitespace;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** The rules that find the answer in one side's texts, in the order that they apply. */
public final class Rules {
    public static final Rules NONE = new Rules(List.of());

    private static final int MOST_RULES = 16;

    private final List<String> names;
    private final List<UnaryOperator<String>> steps = new ArrayList<>();
    private final boolean decideOnReasoning;
    private final String letterRule;

    /** Throws {@link UsageException} for a rule that cannot work. */
    public Rules(List<String> names) {
        if (names.size() > MOST_RULES) {
            throw new UsageException(
                    "there are more extraction rules than the limit of " + MOST_RULES + ". Use fewer.");
        }
        this.names = List.copyOf(names);
        boolean decide = false;
        String last = "";
        for (String name : names) {
            steps.add(Rule.named(name));
            String lower = name.toLowerCase(Locale.ROOT);
            decide |= name.equals(Rule.NONE) || lower.contains("think") || lower.contains("reasoning>");
            last = name;
        }
        decideOnReasoning = decide;
        letterRule = last.equals(Rule.CHOICE) || last.equals(Rule.CHOICES) ? last : "";
    }

    public List<String> names() {
        return names;
    }

    public boolean isEmpty() {
        return names.isEmpty();
    }

    /** Returns the answer, which is empty if a rule finds none. */
    public String apply(String text) {
        String answer = text;
        for (int i = 0; i < steps.size() && !answer.isEmpty(); i++) {
            answer = steps.get(i).apply(answer);
        }
        return Whitespace.isBlank(answer) ? "" : answer;
    }

    /** Passes over each rule that finds nothing. The answer is empty if all do. */
    String applyThoseThatFind(String text) {
        String answer = "";
        for (UnaryOperator<String> step : steps) {
            String found = step.apply(answer.isEmpty() ? text : answer);
            answer = Whitespace.isBlank(found) ? answer : found;
        }
        return answer;
    }

    /** Returns whether the user has said what to do with reasoning: by none, after-think, or a pattern with its tag. */
    boolean decideOnReasoning() {
        return decideOnReasoning;
    }

    /** Returns the last rule if it is choice or choices, and else an empty text. */
    String letterRule() {
        return letterRule;
    }
}
