package dev.assay.internal.page;

import dev.assay.internal.results.ComparedSystems;
import dev.assay.internal.results.Contender;
import dev.assay.internal.results.Difference;
import dev.assay.internal.results.Leaderboard;
import dev.assay.internal.results.Standing;
import dev.assay.internal.table.Leaderboards;
import dev.assay.internal.table.Tables;
import dev.assay.internal.table.TokenText;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The sentence that a comparison or a ranking opens with, and those that qualify it. */
record Headline(String sentence, List<String> details) {
    private static final int MOST_NAMED = 4;
    private static final int LONGEST_NAME = 80;

    private enum Verdict {
        BETTER("beats", "beat"),
        WORSE("loses to", "lose to"),
        UNCLEAR("shows no clear difference from", "show no clear difference from"),
        UNTESTABLE("cannot be tested against", "cannot be tested against");

        final String ofOne;
        final String ofSeveral;

        Verdict(String ofOne, String ofSeveral) {
            this.ofOne = ofOne;
            this.ofSeveral = ofSeveral;
        }

        static Verdict of(Contender system, String key) {
            Difference difference = system.difference(key);
            if (difference.isRegression()) {
                return WORSE;
            }
            return difference.isSignificant() ? BETTER : Double.isNaN(difference.pAdjusted()) ? UNTESTABLE : UNCLEAR;
        }
    }

    static Headline of(ComparedSystems comparison) {
        Standing corpus = comparison.corpus();
        List<String> details = new ArrayList<>();
        String sentence = corpus.others().size() == 1 ? ofTwo(corpus, details) : ofSeveral(corpus, details);
        // A win on the whole can hide a loss in one group.
        List<String> losses = IntStream.range(1, corpus.systems().size())
                .mapToObj(system -> lossesInGroups(comparison, system))
                .flatMap(Optional::stream)
                .toList();
        losses.stream().limit(MOST_NAMED).forEach(details::add);
        if (losses.size() > MOST_NAMED) {
            details.add("Other systems are worse in some groups too.");
        }
        return new Headline(sentence, details);
    }

    static Headline of(Leaderboard board) {
        String key = Leaderboards.firstMetric(board);
        Contender first = board.systems().get(0);
        if (Double.isNaN(first.result(key).score())) {
            return new Headline("No system has a score on " + key + ".", List.of());
        }
        BitSet beaten = Leaderboards.beaten(board, 0);
        List<String> rivals = IntStream.range(1, board.systems().size())
                .filter(place -> !beaten.get(place))
                .mapToObj(place -> name(board.systems().get(place)))
                .toList();
        String others = board.systems().size() == 2 ? name(board.systems().get(1)) : "every other system";
        return new Headline(
                rivals.isEmpty()
                        ? name(first) + " beats " + others + " on " + key + "."
                        : name(first) + " comes first on " + key + ", but does not clearly beat " + list(rivals, "or")
                                + ".",
                List.of());
    }

    private static String ofTwo(Standing corpus, List<String> details) {
        Contender system = corpus.others().get(0);
        Function<Verdict, List<String>> metrics = verdict -> system.metrics().keySet().stream()
                .filter(key -> Verdict.of(system, key) == verdict)
                .toList();
        List<String> won = metrics.apply(Verdict.BETTER);
        List<String> lost = metrics.apply(Verdict.WORSE);
        List<String> unclear = metrics.apply(Verdict.UNCLEAR);
        List<String> untestable = metrics.apply(Verdict.UNTESTABLE);
        boolean decided = !won.isEmpty() || !lost.isEmpty();
        if (decided && !unclear.isEmpty()) {
            details.add("There is no clear difference on " + list(unclear, "or") + ".");
        }
        if (!untestable.isEmpty()) {
            details.add("No test is possible on " + list(untestable, "or") + ".");
        }
        String baseline = name(corpus.baseline());
        if (!decided) {
            return name(system) + " " + (unclear.isEmpty() ? Verdict.UNTESTABLE : Verdict.UNCLEAR).ofOne + " "
                    + baseline + ".";
        }
        if (won.isEmpty()) {
            return name(system) + " loses to " + baseline + " on " + list(lost, "and") + ".";
        }
        return name(system) + " beats " + baseline + " on " + list(won, "and")
                + (lost.isEmpty() ? "." : ", but loses on " + list(lost, "and") + ".");
    }

    /** One sentence cannot hold many systems and many metrics, so it speaks of the first metric. */
    private static String ofSeveral(Standing corpus, List<String> details) {
        List<String> keys = List.copyOf(corpus.baseline().metrics().keySet());
        String first = keys.get(0);
        List<String> clauses = new ArrayList<>();
        for (Verdict verdict : Verdict.values()) {
            List<String> names = corpus.others().stream()
                    .filter(system -> Verdict.of(system, first) == verdict)
                    .sorted(Comparator.comparingDouble(
                            system -> system.difference(first).drop()))
                    .map(Headline::name)
                    .toList();
            if (!names.isEmpty()) {
                clauses.add(list(names, "and") + " " + (names.size() == 1 ? verdict.ofOne : verdict.ofSeveral) + " "
                        + (clauses.isEmpty() ? name(corpus.baseline()) : "it"));
            }
            if (verdict == Verdict.BETTER && names.size() > 1) {
                details.add(names.get(0) + " gains most.");
            }
        }
        List<String> dissenting = keys.stream()
                .filter(key -> corpus.others().stream()
                        .anyMatch(system -> Verdict.of(system, key) != Verdict.of(system, first)))
                .toList();
        if (keys.size() > 1) {
            details.add(
                    dissenting.isEmpty()
                            ? "Every metric gives the same verdicts."
                            : "Some verdicts differ on " + list(dissenting, "and") + ".");
        }
        return "On " + first + ", " + String.join("; ", clauses) + ".";
    }

    private static Optional<String> lossesInGroups(ComparedSystems comparison, int index) {
        List<String> losses = new ArrayList<>();
        comparison.groups().forEach((group, standing) -> {
            Contender system = standing.systems().get(index);
            List<String> keys = system.metrics().keySet().stream()
                    .filter(key -> Verdict.of(system, key) == Verdict.WORSE)
                    .toList();
            if (!keys.isEmpty()) {
                losses.add(TokenText.shorten(Tables.groupName(group), LONGEST_NAME) + " (" + list(keys, "and") + ")");
            }
        });
        return losses.isEmpty()
                ? Optional.empty()
                : Optional.of("By " + comparison.overview().by() + ", "
                        + name(comparison.corpus().systems().get(index)) + " is worse in " + list(losses, "and") + ".");
    }

    private static String name(Contender system) {
        return TokenText.shorten(system.label(), LONGEST_NAME);
    }

    private static String list(List<String> items, String conjunction) {
        int named = Math.min(items.size(), MOST_NAMED) - 1;
        String last = items.size() > MOST_NAMED ? (items.size() - named) + " more" : items.get(named);
        return named == 0 ? last : String.join(", ", items.subList(0, named)) + " " + conjunction + " " + last;
    }
}
