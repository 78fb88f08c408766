package dev.assay.metrics.ranking;

import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.api.Metric;
import dev.assay.api.MetricFamily;
import dev.assay.api.Option;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Provides {@code mrr}, {@code map}, {@code ndcg}, {@code precision}, {@code recall} and {@code success}. */
public final class RankingFamily implements MetricFamily {
    private enum Missing {
        ZERO,
        SKIP
    }

    private static final Option<Integer> K =
            Option.integer("k", "look at the first k results only; mrr@10 is short for mrr:k=10", 1, Integer.MAX_VALUE);
    private static final Option<Integer> MIN_GRADE = Option.integer(
                    "min_grade",
                    "the lowest grade that is relevant; nDCG gains the grade regardless",
                    0,
                    Integer.MAX_VALUE)
            .withDefault(1);
    private static final Option<Missing> MISSING =
            Option.choice("missing", "what a judged query without results counts as", Missing.ZERO);

    @Override
    public List<Metric> members() {
        List<Metric> members = new ArrayList<>();
        for (Measure measure : Measure.values()) {
            members.add(new Member(measure));
        }
        return members;
    }

    private record Member(Measure measure) implements Metric {
        @Override
        public Descriptor describe() {
            return Descriptor.builder(API_LEVEL, measure.name().toLowerCase(Locale.ROOT), measure.summary)
                    .reads(Query.RANKING, Query.SCORES, Query.RELEVANT, Field.REFERENCES)
                    .options(K, MIN_GRADE, MISSING)
                    .build();
        }

        @Override
        public Scorer open(Setup setup) {
            return new RankingScorer(
                    measure,
                    setup.find(K).orElse(Measure.NO_CUT),
                    setup.get(MIN_GRADE),
                    setup.get(MISSING) == Missing.SKIP);
        }
    }
}
