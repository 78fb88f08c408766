package dev.assay;

import dev.assay.Difference.Finding;
import dev.assay.spi.render.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The sentence that a comparison or a ranking opens with, and those that qualify it. */
record Headline(String sentence, List<String> details) {
    private static final int MOST_NAMED = 4;
    private static final int LONGEST_NAME = 80;

    static Headline of(Comparison comparison) {
        List<Comparison.Entry> corpus = comparison.systems();
        List<String> details = new ArrayList<>();
        String sentence = corpus.size() == 2 ? ofTwo(corpus, details) : ofSeveral(corpus, details);
        // A win on the whole can hide a loss in one group.
        List<String> losses = IntStream.range(1, corpus.size())
                .mapToObj(system -> lossesInGroups(comparison, system))
                .flatMap(Optional::stream)
                .toList();
        losses.stream().limit(MOST_NAMED).forEach(details::add);
        if (losses.size() > MOST_NAMED) {
            details.add("Other systems are worse in some groups too.");
        }
        return new Headline(sentence, details);
    }

    /** Says who leads a leaderboard, which is sorted by the metric {@code key}. */
    static String of(List<Ranking.Entry> board, String key) {
        Ranking.Entry first = board.get(0);
        if (Double.isNaN(first.result(key).score())) {
            return "No system has a score on " + key + ".";
        }
        List<String> rivals = IntStream.range(1, board.size())
                .filter(place -> !first.beaten.get(place))
                .mapToObj(place -> name(board.get(place)))
                .toList();
        String others = board.size() == 2 ? name(board.get(1)) : "every other system";
        return rivals.isEmpty()
                ? name(first) + " beats " + others + " on " + key + "."
                : name(first) + " comes first on " + key + ", but does not clearly beat " + list(rivals, "or") + ".";
    }

    private static String ofTwo(List<Comparison.Entry> corpus, List<String> details) {
        Comparison.Entry system = corpus.get(1);
        Function<Finding, List<String>> metrics = verdict -> system.metrics().keySet().stream()
                .filter(key -> system.difference(key).finding() == verdict)
                .toList();
        List<String> won = metrics.apply(Finding.BETTER);
        List<String> lost = metrics.apply(Finding.WORSE);
        List<String> unclear = metrics.apply(Finding.UNCLEAR);
        List<String> untestable = metrics.apply(Finding.UNTESTABLE);
        boolean decided = !won.isEmpty() || !lost.isEmpty();
        if (decided && !unclear.isEmpty()) {
            details.add("There is no clear difference on " + list(unclear, "or") + ".");
        }
        if (!untestable.isEmpty()) {
            details.add("No test is possible on " + list(untestable, "or") + ".");
        }
        String baseline = name(corpus.get(0));
        if (!decided) {
            return name(system) + " " + (unclear.isEmpty() ? Finding.UNTESTABLE : Finding.UNCLEAR).ofOne + " "
                    + baseline + ".";
        }
        if (won.isEmpty()) {
            return name(system) + " loses to " + baseline + " on " + list(lost, "and") + ".";
        }
        return name(system) + " beats " + baseline + " on " + list(won, "and")
                + (lost.isEmpty() ? "." : ", but loses on " + list(lost, "and") + ".");
    }

    /** One sentence cannot hold many systems and many metrics, so it speaks of the first metric. */
    private static String ofSeveral(List<Comparison.Entry> corpus, List<String> details) {
        List<String> keys = List.copyOf(corpus.get(0).metrics().keySet());
        String first = keys.get(0);
        List<String> clauses = new ArrayList<>();
        for (Finding verdict : Finding.values()) {
            List<String> names = corpus.stream()
                    .skip(1)
                    .filter(system -> system.difference(first).finding() == verdict)
                    .sorted(Comparator.comparingDouble(
                            system -> system.difference(first).drop()))
                    .map(Headline::name)
                    .toList();
            if (!names.isEmpty()) {
                clauses.add(list(names, "and") + " " + (names.size() == 1 ? verdict.ofOne : verdict.ofSeveral) + " "
                        + (clauses.isEmpty() ? name(corpus.get(0)) : "it"));
            }
            if (verdict == Finding.BETTER && names.size() > 1) {
                details.add(names.get(0) + " gains most.");
            }
        }
        List<String> dissenting = keys.stream()
                .filter(key -> corpus.stream()
                        .skip(1)
                        .anyMatch(system -> system.difference(key).finding()
                                != system.difference(first).finding()))
                .toList();
        if (keys.size() > 1) {
            details.add(
                    dissenting.isEmpty()
                            ? "Every metric gives the same verdicts."
                            : "Some verdicts differ on " + list(dissenting, "and") + ".");
        }
        return "On " + first + ", " + String.join("; ", clauses) + ".";
    }

    private static Optional<String> lossesInGroups(Comparison comparison, int index) {
        List<String> losses = new ArrayList<>();
        comparison.groups().forEach((group, standing) -> {
            Comparison.Entry system = standing.get(index);
            List<String> keys = system.metrics().keySet().stream()
                    .filter(key -> system.difference(key).finding() == Finding.WORSE)
                    .toList();
            if (!keys.isEmpty()) {
                losses.add(Texts.shorten(Texts.orBlank(group), LONGEST_NAME) + " (" + list(keys, "and") + ")");
            }
        });
        return losses.isEmpty()
                ? Optional.empty()
                : Optional.of("By " + comparison.by + ", "
                        + name(comparison.systems().get(index)) + " is worse in " + list(losses, "and") + ".");
    }

    private static String name(Contender system) {
        return Texts.shorten(system.label, LONGEST_NAME);
    }

    private static String list(List<String> items, String conjunction) {
        int named = Math.min(items.size(), MOST_NAMED) - 1;
        String last = items.size() > MOST_NAMED ? (items.size() - named) + " more" : items.get(named);
        return named == 0 ? last : String.join(", ", items.subList(0, named)) + " " + conjunction + " " + last;
    }
}
