package dev.assay.cli;

import dev.assay.Request;
import dev.assay.api.UsageException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of every command that runs metrics. */
final class RunOptions {
    private static final int MOST_THREADS = 1024;

    @Option(
            names = {"-m", "--metric"},
            paramLabel = "SPEC",
            description =
                    "Metrics with their options, such as bleu,rougeL:stem=true or mrr@10. Without this, the rows' fields decide.")
    List<String> specs = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "table (the default), json, csv, markdown or latex.")
    OutputFormat format = OutputFormat.TABLE;

    @Option(
            names = "--column",
            paramLabel = "FIELD=NAME",
            description = "Where a field is. A path such as outputs[0].text reaches into nested JSON.")
    List<String> columns = new ArrayList<>();

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "The encoding of text files that are not Unicode, such as windows-1252.")
    @Nullable
    String encoding;

    @Option(
            names = "--sheet",
            paramLabel = "NAME",
            description = "Which sheet of a workbook, or which array of a JSON object, if several hold rows.")
    @Nullable
    String sheet;

    @Option(
            names = "--input-format",
            paramLabel = "FORMAT",
            description = "Settles a doubt: jsonl, json, csv, tsv, tsv-raw, text, document, kaldi or trn.")
    @Nullable
    String inputFormat;

    @Option(
            names = "--unanswered",
            paramLabel = "ACTION",
            description = "What a reference without a prediction does: skip (the default), blank, or fail.")
    Request.Unanswered unanswered = Request.Unanswered.SKIP;

    @Option(
            names = "--extract",
            paramLabel = "RULE",
            description =
                    "Scores only the answer in each prediction: after-think, boxed, last-number, choice or regex:PATTERN. Repeat it to apply several in order.")
    List<String> extract = new ArrayList<>();

    @Option(names = "--extract-references", paramLabel = "RULE", description = "The same for each reference.")
    List<String> extractReferences = new ArrayList<>();

    @Option(
            names = "--on-error",
            paramLabel = "ACTION",
            description = "What a bad row does: fail (the default), or skip, which counts and names it.")
    Request.Action onError = Request.Action.FAIL;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "Workers; one for each core by default. The report is the same for any number.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Mixin
    PluginOptions plugins = new PluginOptions();

    Request.Builder request() {
        if (threads < 1 || threads > MOST_THREADS) {
            throw new UsageException("--threads takes a number from 1 to " + MOST_THREADS + ".");
        }
        Request.Builder request = Request.builder()
                .metrics(specs.toArray(new String[0]))
                .encoding(encoding)
                .sheet(sheet)
                .inputFormat(inputFormat == null ? null : inputFormat(inputFormat))
                .unanswered(unanswered)
                .extract(extract.toArray(new String[0]))
                .extractReferences(extractReferences.toArray(new String[0]))
                .onError(onError)
                .threads(threads);
        for (Map.Entry<String, String> column : chosenColumns().entrySet()) {
            request.column(column.getKey(), column.getValue());
        }
        return request;
    }

    private static Request.InputFormat inputFormat(String name) {
        try {
            return Request.InputFormat.valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
        } catch (IllegalArgumentException e) {
            throw new UsageException("--input-format cannot be \"" + name
                    + "\". Use jsonl, json, csv, tsv, tsv-raw, text, document, kaldi or trn.");
        }
    }

    private Map<String, String> chosenColumns() {
        Map<String, String> chosen = new LinkedHashMap<>();
        for (String column : columns) {
            String[] parts = column.split("=", 2);
            if (parts.length < 2) {
                throw new UsageException("--column takes FIELD=NAME, as in --column prediction=" + column + ".");
            }
            if (chosen.put(parts[0], parts[1]) != null) {
                throw new UsageException("two columns are named for \"" + parts[0]
                        + "\". Keep one; for several references, write --column 'references=[A,B]'.");
            }
        }
        return chosen;
    }
}
