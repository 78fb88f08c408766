package dev.assay.metrics.bertscore;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.api.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The default models, tuned layers and baselines that bert-score 0.3.13 publishes. */
final class KnownModels {
    /** The hub's oldest models have since been given these owners. bert-score lists them without. */
    private static final Pattern OLD_OWNER =
            Pattern.compile("(?i)^(google-bert|distilbert|FacebookAI|openai-community)/");

    private KnownModels() {}

    static String modelFor(String lang) {
        return switch (lang) {
            case "en" -> "roberta-large";
            case "zh" -> "bert-base-chinese";
            case "tr" -> "dbmdz/bert-base-turkish-cased";
            case "en-sci" -> "allenai/scibert_scivocab_uncased";
            default -> "bert-base-multilingual-cased";
        };
    }

    static Optional<Integer> layerOf(String model) {
        return rowsOf("layers.tsv", model).stream().findFirst().map(row -> Integer.valueOf(row[1]));
    }

    /** Returns the mean scores of unrelated sentences. */
    static Match baseline(String model, String lang, int layer) {
        List<String[]> rows = rowsOf("baselines.tsv", model);
        for (String[] row : rows) {
            if (Integer.parseInt(row[1]) == layer && row[2].equals(lang)) {
                return new Match(Double.parseDouble(row[3]), Double.parseDouble(row[4]), Double.parseDouble(row[5]));
            }
        }
        String remedy = rows.isEmpty()
                ? "Drop rescale, or use a model that has one, such as roberta-large or bert-base-multilingual-cased."
                : "It has one at layer=" + rows.get(0)[1] + " for lang="
                        + rows.stream().map(row -> row[2]).collect(Collectors.joining("|"))
                        + "; use that, or drop rescale.";
        throw new UsageException(
                "rescale has no baseline for " + model + " at layer=" + layer + " with lang=" + lang + ". " + remedy);
    }

    private static List<String[]> rowsOf(String table, String model) {
        String name = OLD_OWNER.matcher(model).replaceFirst("");
        try (InputStream in = Objects.requireNonNull(KnownModels.class.getResourceAsStream(table), table)) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> line.split("\t", -1))
                    .filter(row -> row.length > 1 && row[0].equalsIgnoreCase(name))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
