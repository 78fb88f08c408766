package dev.assay.internal.samples;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/**
 * What one metric found in some samples of one question.
 *
 * @param given how many samples there are
 * @param scored how many of them the metric could score
 * @param rows how many rows those lie in
 * @param voters how many votes are kept, which is 0 unless a majority decides
 * @param votes the first samples that were scored, in the corpus's order
 */
public record Samples(int given, int scored, int right, int rows, int voters, List<Vote> votes) {
    public static final Samples NONE = new Samples(0, 0, 0, 0, 0, List.of());

    /** A sample's answer, which is empty if it gives none. */
    public record Vote(long row, String answer, boolean right) {}

    /** Returns these samples as lost, as they are for every system if one has no score for their row. */
    public Samples unscored() {
        return new Samples(given, 0, 0, 0, voters, List.of());
    }

    /** Adds other samples, whose rows' numbers rise by {@code shift}. */
    Samples plus(Samples other, long shift) {
        if (other.given == 0 || (given == 0 && shift == 0)) {
            return other.given == 0 ? this : other;
        }
        return new Samples(
                given + other.given,
                scored + other.scored,
                right + other.right,
                rows + other.rows,
                other.voters,
                firstVotes(other, shift));
    }

    long answerCharacters() {
        long characters = 0;
        for (int i = 0; i < votes.size(); i++) {
            characters += votes.get(i).answer().length();
        }
        return characters;
    }

    /** Returns the counts as one text, and then each vote as one. */
    List<String> store() {
        List<String> stored = new ArrayList<>(List.of(given + " " + scored + " " + right + " " + rows + " " + voters));
        votes.forEach(vote -> stored.add(vote.row() + (vote.right() ? " 1 " : " 0 ") + vote.answer()));
        return stored;
    }

    /** Takes from the front of a queue what {@link #store} returned. */
    static Samples load(Deque<String> stored) {
        int[] counts = Arrays.stream(stored.remove().split(" ", -1))
                .mapToInt(Integer::parseInt)
                .toArray();
        List<Vote> votes = new ArrayList<>();
        while (votes.size() < Math.min(counts[1], counts[4])) {
            String[] vote = stored.remove().split(" ", 3);
            votes.add(new Vote(Long.parseLong(vote[0]), vote[2], vote[1].equals("1")));
        }
        return new Samples(counts[0], counts[1], counts[2], counts[3], counts[4], List.copyOf(votes));
    }

    private List<Vote> firstVotes(Samples other, long shift) {
        if (other.votes.isEmpty()
                || (votes.size() == voters
                        && voters > 0
                        && votes.get(voters - 1).row() < other.votes.get(0).row() + shift)) {
            return votes;
        }
        List<Vote> all = new ArrayList<>(votes);
        for (Vote vote : other.votes) {
            all.add(new Vote(vote.row() + shift, known(vote.answer()), vote.right()));
        }
        // The sort is stable, so the samples of one row keep their order.
        all.sort(Comparator.comparingLong(Vote::row));
        return List.copyOf(all.subList(0, Math.min(other.voters, all.size())));
    }

    /** Most of a question's answers are the same few, so one copy of each is kept. */
    private String known(String answer) {
        for (Vote vote : votes) {
            if (vote.answer().equals(answer)) {
                return vote.answer();
            }
        }
        return answer;
    }
}
