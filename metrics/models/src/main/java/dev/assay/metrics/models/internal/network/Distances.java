package dev.assay.metrics.models.internal.network;

import dev.assay.metrics.models.internal.files.Settings;
import dev.assay.metrics.models.internal.network.Spans.Span;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * DeBERTa's disentangled attention. Each distance between two tokens has a key and a query of its own. A pair's score
 * gains the product of the token's query with that key ("c2p"), and of the other token's key with that query ("p2c").
 */
final class Distances {
    private static final String TERMS = "pos_att_type";
    private static final int MAX_CONTEXT = 1 << 16;

    private final int context;
    private final int farthest;
    private final int buckets;
    private final boolean relative;
    private final Set<String> terms;

    Distances(Settings config, boolean mayHaveBuckets) {
        context = config.size("max_position_embeddings");
        int declared = (int) config.number("max_relative_positions", -1);
        farthest = declared < 1 ? context : declared;
        buckets = mayHaveBuckets ? (int) config.number("position_buckets", -1) : -1;
        relative = config.flag("relative_attention", false);
        List<?> listed = config.get(TERMS) instanceof String text ? List.copyOf(words(text)) : config.list(TERMS);
        terms = listed.stream().map(String::valueOf).collect(Collectors.toSet());
        if (!Set.of("c2p", "p2c").containsAll(terms) || terms.size() != listed.size()) {
            throw Architecture.unsupported("a " + TERMS + " other than c2p and p2c");
        } else if (context > MAX_CONTEXT || (buckets > 0 && (buckets < 4 || farthest - 1 <= buckets / 2))) {
            throw config.fault("its relative positions do not fit together");
        }
    }

    /** Splits a setting such as {@code "c2p|p2c"}. */
    static Set<String> words(String text) {
        return Stream.of(text.toLowerCase(Locale.ROOT).split("\\|", -1))
                .map(String::strip)
                .collect(Collectors.toSet());
    }

    /** Returns the number of vectors that stand for distances. */
    long rows() {
        return 2L * (buckets > 0 ? buckets : farthest);
    }

    /** Each supplier writes a matrix with {@link #rows} rows, and is called only if its term is in use. */
    String attend(
            Layers layers,
            Attention.Inputs inputs,
            Attention.Heads heads,
            Supplier<String> distanceKeys,
            Supplier<String> distanceQueries) {
        Attention attention = layers.attention();
        double scale = 1 / Math.sqrt((double) heads.width() * (1 + terms.size()));
        if (!relative || terms.isEmpty()) {
            return attention.bothWays(inputs, heads, scale);
        }
        String keys = terms.contains("c2p") ? attention.byHead(distanceKeys.get(), heads, 1) : null;
        String queries = terms.contains("p2c") ? attention.byHead(distanceQueries.get(), heads, 1) : null;
        String rowByDistance = layers.graph()
                .integers(IntStream.range(1 - context, context)
                        .mapToLong(this::row)
                        .toArray());
        return attention.bothWays(
                inputs, heads, scale, (span, scores) -> addTerms(span, scores, rowByDistance, keys, queries, scale));
    }

    /** Adds the c2p and p2c terms to a span's scores. Only the distances that can occur in the span are multiplied. */
    private String addTerms(
            Span span,
            Attention.Scores scores,
            String rowByDistance,
            @Nullable String keys,
            @Nullable String queries,
            double scale) {
        Graph step = span.step();
        String one = step.integers(1);
        String zeroDistance = step.integers(context - 1L);
        String longest = step.op("Sub", step.op("Sub", span.end(), span.start()), one);
        String first = step.op("Gather", rowByDistance, step.op("Sub", zeroDistance, longest));
        String end = step.op("Add", step.op("Gather", rowByDistance, step.op("Add", zeroDistance, longest)), one);
        String axis = step.integers(Spans.TOKEN_AXIS);

        String places = step.op(
                "Range", step.op("Squeeze", span.start()), step.op("Squeeze", span.end()), step.op("Squeeze", one));
        String distances = step.op("Sub", step.op("Add", step.reshape(places, -1, 1), zeroDistance), places);
        String rows = step.op("Sub", step.op("Gather", rowByDistance, distances), first);
        String shape = step.op("Shape", scores.products());
        String rowOfPair = step.op("Expand", rows, shape);

        String sum = scores.products();
        if (keys != null) {
            String byQuery =
                    Attention.products(step, scores.queries(), step.op("Slice", keys, first, end, axis), scale);
            sum = step.op(
                    "Add",
                    sum,
                    step.node("GatherElements", byQuery, rowOfPair)
                            .with("axis", 3)
                            .add());
        }
        if (queries != null) {
            String byKey = Attention.products(step, step.op("Slice", queries, first, end, axis), scores.keys(), scale);
            sum = step.op(
                    "Add",
                    sum,
                    step.node("GatherElements", byKey, rowOfPair)
                            .with("axis", 2)
                            .add());
        }
        return sum;
    }

    /** Returns the row for a query that comes this many tokens after its key. */
    private long row(int distance) {
        return Math.max(0, Math.min(rows() - 1, rows() / 2 + bucket(distance)));
    }

    /** Near distances have a bucket each, and far ones share buckets that widen. In floats, to round as PyTorch does. */
    private long bucket(int distance) {
        int near = buckets / 2;
        if (buckets <= 0 || Math.abs(distance) <= near) {
            return distance;
        }
        float share = (float) Math.log(Math.abs(distance) / (float) near) / (float) Math.log((farthest - 1f) / near);
        return Integer.signum(distance) * (near + (long) Math.ceil(share * (near - 1)));
    }
}
