package dev.assay.metrics.similarity;

import dev.assay.api.Batch;
import dev.assay.api.Encoder;
import dev.assay.api.Explanation;
import dev.assay.api.Layout;
import dev.assay.api.Row;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Similarity with one model. */
final class SimilarityScorer implements Scorer {
    private static final Layout LAYOUT = Layout.statistics("cosine");

    /** The token vectors that a thread holds at once, however long the texts and however many the references. */
    private static final int MAX_HELD_TOKENS = 4096;

    private final Encoder encoder;
    private final Recipe recipe;
    private final int maxTokens;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Embedding(double[] unitVector, boolean truncated) {
        /** Rounding can take a vector's cosine with itself just past 1. */
        double cosine(Embedding other) {
            return Math.max(-1, Math.min(1, dot(unitVector, other.unitVector)));
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Text(String source, int[] ids, boolean truncated) {}

    SimilarityScorer(Encoder encoder, Recipe recipe) {
        this.encoder = encoder;
        this.recipe = recipe;
        this.maxTokens = recipe.maxTokens().orElse(encoder.maxTokens());
    }

    @Override
    public Layout layout() {
        return LAYOUT;
    }

    @Override
    public int batchRows() {
        return 32;
    }

    @Override
    public void measure(Batch rows, Stats out) {
        Map<String, Embedding> embeddings = embed(rows);
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.row(i);
            out.set(i, 0, Arrays.stream(cosines(row, embeddings)).max().orElseThrow());
            if (texts(row).anyMatch(text -> of(text, embeddings).truncated())) {
                out.warn(
                        i,
                        "similarity-truncated",
                        "A text is longer than the model reads, and similarity ignored the rest. Split long texts, or"
                                + " choose a model with a longer max_seq_length.");
            }
        }
    }

    @Override
    public void score(Totals totals, Scores out) {
        out.score(totals.get(0) / totals.rows());
        if (!recipe.declared()) {
            out.warn(
                    "no-sentence-model",
                    "The model has no modules.json, so its token vectors were averaged, as sentence-transformers does."
                            + " A model that was trained to embed sentences tells texts apart far better.");
        }
    }

    @Override
    public void explain(Batch row, Explanation out) {
        Map<String, Embedding> embeddings = embed(row);
        List<List<Object>> table = new ArrayList<>();
        double highest = Double.NEGATIVE_INFINITY;
        for (double cosine : cosines(row.row(0), embeddings)) {
            if (cosine > highest) {
                highest = cosine;
                out.bestReference(table.size());
            }
            table.add(List.of(table.size() + 1, cosine));
        }
        out.table("Cosine with each reference", List.of("reference", "cosine"), table);
        out.note("Each text's token vectors are pooled into one " + recipe.poolings()
                + ". The row takes the highest cosine.");
        if (embeddings.values().stream().anyMatch(Embedding::truncated)) {
            out.note("A text is longer than the model reads, and the rest was ignored.");
        }
    }

    @Override
    public void close() {
        encoder.close();
    }

    private Map<String, Embedding> embed(Batch rows) {
        Set<String> distinct = new LinkedHashSet<>();
        for (int i = 0; i < rows.size(); i++) {
            texts(rows.row(i)).forEach(distinct::add);
        }
        // With include_prompt=false, pooling skips the opening special token and the prompt's tokens.
        int unpooled = recipe.poolsPrompt() || recipe.prompt().isEmpty() ? 0 : tokenize("").ids.length - 1;
        Map<String, Embedding> embeddings = new HashMap<>();
        for (Iterator<String> left = distinct.iterator(); left.hasNext(); ) {
            List<Text> texts = new ArrayList<>();
            for (int held = 0; left.hasNext() && held < MAX_HELD_TOKENS; ) {
                Text text = tokenize(left.next());
                texts.add(text);
                held += text.ids.length;
            }
            Iterator<float[]> vectors =
                    encoder.embed(texts.stream().map(Text::ids).toList()).iterator();
            for (Text text : texts) {
                double[] pooled = pool(vectors.next(), Math.min(unpooled, text.ids.length - 1));
                embeddings.put(text.source, new Embedding(pooled, text.truncated));
            }
        }
        return embeddings;
    }

    private Text tokenize(String text) {
        int[] whole = encoder.tokenize(recipe.prepare(text));
        int[] ids = encoder.truncate(whole, maxTokens);
        return new Text(text, ids, ids.length < whole.length);
    }

    private double[] pool(float[] vectors, int first) {
        int width = encoder.width();
        double[] pooled = new double
                [Math.min(recipe.dimensions(), width * recipe.poolings().size())];
        Arrays.setAll(pooled, i -> recipe.poolings().get(i / width).pool(vectors, width, first, i % width));
        double length = Math.sqrt(dot(pooled, pooled));
        Arrays.setAll(pooled, i -> length == 0 ? 0 : pooled[i] / length);
        return pooled;
    }

    private static double[] cosines(Row row, Map<String, Embedding> embeddings) {
        Embedding prediction = of(row.prediction(), embeddings);
        return row.references().stream()
                .mapToDouble(reference -> prediction.cosine(of(reference, embeddings)))
                .toArray();
    }

    private static Stream<String> texts(Row row) {
        return Stream.concat(Stream.of(row.prediction()), row.references().stream());
    }

    private static Embedding of(String text, Map<String, Embedding> embeddings) {
        return Objects.requireNonNull(embeddings.get(text));
    }

    private static double dot(double[] one, double[] other) {
        double sum = 0;
        for (int i = 0; i < one.length; i++) {
            sum += one[i] * other[i];
        }
        return sum;
    }
}
