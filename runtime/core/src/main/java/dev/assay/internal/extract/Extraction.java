package dev.assay.internal.extract;

import dev.assay.api.BadRowException;
import dev.assay.api.Message;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** What is done to a row's texts before any metric sees them. */
public record Extraction(Rules prediction, Rules references) {
    /** Leaves every text as it was given, reasoning included. */
    public static final Extraction NONE = new Extraction(new Rules(List.of(Rule.NONE)), Rules.NONE);

    /**
     * The references as metrics see them.
     *
     * @param missed whether the rules found no answer in one of them
     */
    public record References(List<String> texts, boolean missed) {}

    /** Returns these rules without the default one, which leaves out reasoning. */
    public Extraction keepingReasoning() {
        List<String> names = new ArrayList<>(prediction.names());
        names.add(0, Rule.NONE);
        return prediction.decideOnReasoning() ? this : new Extraction(new Rules(names), references);
    }

    /** Returns the rules as a report records them, under their names in a request. A side with none is left out. */
    public Map<String, List<String>> byMember() {
        Map<String, List<String>> members = new LinkedHashMap<>();
        if (!prediction.isEmpty()) {
            members.put("extract", prediction.names());
        }
        if (!references.isEmpty()) {
            members.put("extract_references", references.names());
        }
        return members;
    }

    /**
     * Returns a prediction less its reasoning, which comes before any rule. If the references have reasoning too, it is
     * part of what is being scored, and stays.
     */
    public String withoutReasoning(String given, Supplier<String> referencesAsGiven) {
        if (prediction.decideOnReasoning()) {
            return given;
        }
        String answer = Reasoning.after(given);
        return answer.length() == given.length() || (references.isEmpty() && Reasoning.hasTag(referencesAsGiven.get()))
                ? given
                : answer;
    }

    /** Returns false if {@link #ofReferences} would leave any references as they are. */
    public boolean changesReferences() {
        return !references.isEmpty() || !prediction.letterRule().isEmpty();
    }

    /** Applies the rules for references. If they have none, they follow the predictions' {@code choice} or {@code choices}. */
    public References ofReferences(List<String> given) {
        String letterRule = prediction.letterRule().isEmpty() ? references.letterRule() : prediction.letterRule();
        if (!changesReferences() || given.get(0).isEmpty()) {
            return new References(given, false);
        }
        List<String> answers = new ArrayList<>();
        boolean missed = false;
        for (String reference : given) {
            String answer = references.isEmpty()
                    ? Rule.named(letterRule).apply(reference)
                    : references.applyThoseThatFind(reference);
            missed |= answer.isEmpty();
            answers.add(answer.isEmpty() ? reference : answer);
        }
        boolean oneSet = letterRule.equals(Rule.CHOICES) && areLetters(answers);
        return new References(oneSet ? List.of(Choice.all(String.join(",", answers))) : List.copyOf(answers), missed);
    }

    /** A list of references means "any of these", so it would fail the whole answer "b,d" and pass its half. */
    public void refuseListsOfLetters(String predicted, List<String> expected) {
        if (expected.size() > 1
                && prediction.isEmpty()
                && areLetters(expected)
                && Choice.all(String.join(",", expected)).length() > 1
                && Choice.all(predicted).length() > 1) {
            throw new BadRowException(Message.of(
                    "the references are a list of letters, and the prediction names several. If all are required, use ",
                    Message.setting("extract", Rule.CHOICES),
                    ". If any one is right, use ",
                    Message.setting("extract", Rule.CHOICE),
                    "."));
        }
    }

    private static boolean areLetters(List<String> texts) {
        for (String text : texts) {
            if (text.length() != 1 || Letters.bit(text.charAt(0)) == 0) {
                return false;
            }
        }
        return true;
    }
}
