package dev.assay.internal.samples;

import dev.assay.api.Members;
import dev.assay.spi.format.support.Limits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;

/** The questions of a corpus or a group. More samples of any may still come, so none is scored until the report. */
public final class Questions {
    private static final long MOST_CHARACTERS = Limits.heldBytes();

    private final Map<String, Question> byId = new HashMap<>();
    private long answerCharacters;

    public void add(Question more) {
        Question known = byId.get(more.id());
        Question sum = known == null ? more : known.plus(more);
        byId.put(sum.id(), sum);
        answerCharacters += sum.answerCharacters() - (known == null ? 0 : known.answerCharacters());
        if (answerCharacters > MOST_CHARACTERS) {
            throw Limits.holdsTooMuch(
                    "the answers that wait to vote",
                    "Extract each prediction's final answer, or give Java more memory.");
        }
    }

    /** Adds other questions, whose rows' numbers rise by {@code shift}. */
    public void add(Questions others, long shift) {
        others.inOrder().forEach(question -> add(question.shifted(shift)));
    }

    public int size() {
        return byId.size();
    }

    public boolean isEmpty() {
        return byId.isEmpty();
    }

    /** Returns the questions in the order of their first rows, and forgets them. */
    public List<Question> drain() {
        List<Question> all = inOrder();
        byId.clear();
        answerCharacters = 0;
        return all;
    }

    public Map<String, List<String>> store() {
        Map<String, List<String>> stored = new LinkedHashMap<>();
        inOrder().forEach(question -> stored.put(question.id(), question.store()));
        return stored;
    }

    public void load(Members stored) {
        try {
            stored.names().forEach(id -> add(Question.load(id, stored.texts(id))));
        } catch (NoSuchElementException e) {
            throw new IllegalArgumentException("a question lacks some of its votes", e);
        }
    }

    private List<Question> inOrder() {
        List<Question> all = new ArrayList<>(byId.values());
        all.sort(Comparator.comparingLong(Question::firstRow));
        return all;
    }
}
