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
        List<String> tied = board.stream()
                .filter(system -> system.cluster() == first.cluster())
                .map(Headline::name)
                .toList();
        String others = board.size() == 2 ? name(board.get(1)) : "every other system";
        return tied.size() == 1
                ? name(first) + " beats " + others + " on " + key + "."
                : list(tied, "and") + " are tied for first on " + key + ".";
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

    /**
     * One sentence cannot hold many systems and many metrics. So the headline speaks of the first metric with a clear
     * result, and of the next that has a clear result of its own. Other metrics that disagree follow as details.
     */
    private static String ofSeveral(List<Comparison.Entry> corpus, List<String> details) {
        List<String> keys = List.copyOf(corpus.get(0).metrics().keySet());
        String lead = keys.stream()
                .filter(key -> findings(corpus, key).stream().anyMatch(Headline::isClear))
                .findFirst()
                .orElse(keys.get(0));
        List<Finding> leading = findings(corpus, lead);
        List<String> winners = namesWith(Finding.BETTER, corpus, lead);
        if (winners.size() > 1) {
            details.add(winners.get(0) + " gains most" + (keys.size() > 1 ? " on " + lead : "") + ".");
        }
        List<String> sentences = new ArrayList<>(List.of(verdicts(corpus, lead)));
        List<String> dissenting = keys.stream()
                .filter(key -> !findings(corpus, key).equals(leading))
                .toList();
        for (String key : dissenting) {
            List<Finding> own = findings(corpus, key);
            boolean isNews =
                    IntStream.range(0, own.size()).anyMatch(i -> isClear(own.get(i)) && own.get(i) != leading.get(i));
            (isNews && sentences.size() == 1 ? sentences : details).add(verdicts(corpus, key));
        }
        if (keys.size() > 1 && dissenting.isEmpty()) {
            details.add("Every metric gives the same verdicts.");
        }
        return String.join(" ", sentences);
    }

    private static String verdicts(List<Comparison.Entry> corpus, String key) {
        List<String> clauses = new ArrayList<>();
        for (Finding verdict : Finding.values()) {
            List<String> names = namesWith(verdict, corpus, key);
            if (!names.isEmpty()) {
                clauses.add(list(names, "and") + " " + (names.size() == 1 ? verdict.ofOne : verdict.ofSeveral) + " "
                        + (clauses.isEmpty() ? name(corpus.get(0)) : "it"));
            }
        }
        return "On " + key + ", " + String.join("; ", clauses) + ".";
    }

    /** Returns the systems that have a verdict, the best first. */
    private static List<String> namesWith(Finding verdict, List<Comparison.Entry> corpus, String key) {
        return corpus.stream()
                .skip(1)
                .filter(system -> system.difference(key).finding() == verdict)
                .sorted(Comparator.comparingDouble(
                        system -> system.difference(key).drop()))
                .map(Headline::name)
                .toList();
    }

    private static List<Finding> findings(List<Comparison.Entry> corpus, String key) {
        return corpus.stream()
                .skip(1)
                .map(system -> system.difference(key).finding())
                .toList();
    }

    private static boolean isClear(Finding finding) {
        return finding == Finding.BETTER || finding == Finding.WORSE;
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
