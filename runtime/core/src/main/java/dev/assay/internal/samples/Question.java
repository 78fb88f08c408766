package dev.assay.internal.samples;

import dev.assay.InputException;
import dev.assay.api.Message;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/**
 * The samples of one id that have been seen so far.
 *
 * @param cluster the key of the cluster that it is resampled with
 * @param gold a hash of its references
 * @param bySlot the samples under each metric of the first system, then under those of the next
 */
public record Question(String id, long firstRow, long cluster, long gold, List<Samples> bySlot) {
    /** Returns the question with its rows' numbers raised. */
    Question shifted(long shift) {
        return shift == 0
                ? this
                : new Question(
                        id,
                        firstRow + shift,
                        cluster,
                        gold,
                        bySlot.stream()
                                .map(samples -> Samples.NONE.plus(samples, shift))
                                .toList());
    }

    Question plus(Question other) {
        if (gold != other.gold) {
            throw new InputException(Message.of(
                    rowsWith(other) + ", but different references, so they are not samples of one question."
                            + " Name the columns that tell questions apart, as in ",
                    Message.setting("column", "id", "[split,id]"),
                    "."));
        }
        if (cluster != other.cluster) {
            throw new InputException(Message.of(
                    rowsWith(other) + ", but lie in different clusters. Give ",
                    Message.setting("cluster"),
                    " a field that a question's samples share, or leave it out."));
        }
        Samples[] sums = new Samples[bySlot.size()];
        Arrays.setAll(sums, slot -> bySlot.get(slot).plus(other.bySlot.get(slot), 0));
        return new Question(id, Math.min(firstRow, other.firstRow), cluster, gold, List.of(sums));
    }

    long answerCharacters() {
        long characters = 0;
        for (int slot = 0; slot < bySlot.size(); slot++) {
            characters += bySlot.get(slot).answerCharacters();
        }
        return characters;
    }

    List<String> store() {
        List<String> stored = new ArrayList<>(List.of(firstRow + " " + cluster + " " + gold));
        bySlot.forEach(samples -> stored.addAll(samples.store()));
        return stored;
    }

    static Question load(String id, List<String> texts) {
        long[] numbers = Arrays.stream(texts.get(0).split(" ", -1))
                .mapToLong(Long::parseLong)
                .toArray();
        Deque<String> rest = new ArrayDeque<>(texts.subList(1, texts.size()));
        List<Samples> bySlot = new ArrayList<>();
        while (!rest.isEmpty()) {
            bySlot.add(Samples.load(rest));
        }
        return new Question(id, numbers[0], numbers[1], numbers[2], List.copyOf(bySlot));
    }

    private String rowsWith(Question other) {
        return "rows " + Math.min(firstRow, other.firstRow) + " and " + Math.max(firstRow, other.firstRow)
                + " have the id " + id;
    }
}
