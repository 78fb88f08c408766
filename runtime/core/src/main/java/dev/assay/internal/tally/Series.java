package dev.assay.internal.tally;

import dev.assay.api.Members;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** One metric's row scores or, in a comparison, one system's differences from the baseline. */
public final class Series {
    public static final int EXAMPLES = 5;

    private static final Comparator<Example> WORST_FIRST =
            Comparator.comparingDouble(Example::merit).thenComparingLong(Example::row);
    private static final Comparator<Example> BEST_FIRST =
            Comparator.comparingDouble(Example::merit).reversed().thenComparingLong(Example::row);

    private final Distribution distribution = new Distribution();
    private final List<Example> worst = new ArrayList<>();
    private final List<Example> best = new ArrayList<>();

    public Distribution distribution() {
        return distribution;
    }

    /** Returns the worst rows, or the largest regressions. */
    public List<Example> worst() {
        return worst;
    }

    /** Returns the largest gains, of which only a comparison has any. */
    public List<Example> best() {
        return best;
    }

    public void add(List<Example> moreWorst, List<Example> moreBest) {
        keep(worst, moreWorst, WORST_FIRST);
        keep(best, moreBest, BEST_FIRST);
    }

    /** Adds another series, whose rows' numbers rise by {@code shift}. */
    void add(Series other, long shift) {
        other.distribution.counts().forEach(distribution::add);
        add(
                other.worst.stream().map(example -> example.shifted(shift)).toList(),
                other.best.stream().map(example -> example.shifted(shift)).toList());
    }

    Map<String, Object> store() {
        SortedMap<Long, Long> counts = distribution.counts();
        return new TreeMap<>(Map.of(
                "bins",
                counts.keySet(),
                "counts",
                counts.values(),
                "worst",
                worst.stream().map(Example::store).toList(),
                "best",
                best.stream().map(Example::store).toList()));
    }

    void load(Members stored) {
        List<Long> bins = stored.counts("bins");
        List<Long> counts = stored.counts("counts");
        for (int i = 0; i < bins.size(); i++) {
            distribution.add(bins.get(i), counts.get(i));
        }
        add(
                stored.objects("worst").stream().map(Example::load).toList(),
                stored.objects("best").stream().map(Example::load).toList());
    }

    private static void keep(List<Example> kept, List<Example> more, Comparator<Example> order) {
        kept.addAll(more);
        kept.sort(order);
        kept.subList(Math.min(EXAMPLES, kept.size()), kept.size()).clear();
    }
}
