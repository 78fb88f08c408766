package dev.assay.cli;

import dev.assay.Request;
import dev.assay.api.UsageException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The flags of every command that runs metrics. */
final class RunOptions {
    private static final int MOST_THREADS = 1024;
    private final Flags.Several<String> specs;
    private final Flags.One<OutputFormat> format;
    private final Flags.Several<String> columns;
    private final Flags.One<String> encoding;
    private final Flags.One<String> sheet;
    private final Flags.One<String> inputFormat;
    private final Flags.One<Request.Unanswered> unanswered;
    private final Flags.One<Request.Match> match;
    private final Flags.Several<String> where;
    private final Flags.Several<String> extract;
    private final Flags.Several<String> extractReferences;
    private final Flags.One<Request.Action> onError;
    private final Flags.One<Integer> threads;
    final PluginOptions plugins;

    RunOptions(Flags flags) {
        specs = flags.several(
                String.class,
                "-m --metric",
                "SPEC",
                "Metrics with their options, such as bleu,rougeL:stem=true or mrr@10. Without this, the rows' fields decide.");
        format = flags.one(
                OutputFormat.class, "--format", "FORMAT", "table (the default), json, csv, markdown or latex.");
        columns = flags.several(
                String.class,
                "--column",
                "FIELD=NAME",
                "Where a field is. A path such as outputs[0].text reaches into nested JSON.");
        encoding = flags.one(
                String.class,
                "--encoding",
                "NAME",
                "The encoding of text files that are not Unicode, such as windows-1252.");
        sheet = flags.one(
                String.class,
                "--sheet",
                "NAME",
                "Which sheet of a workbook, or which array of a JSON object, if several hold rows.");
        inputFormat = flags.one(
                String.class,
                "--input-format",
                "FORMAT",
                "The format of text files, if Assay cannot tell: jsonl, json, csv, tsv, tsv-raw, text, document, kaldi or trn.");
        unanswered = flags.one(
                Request.Unanswered.class,
                "--unanswered",
                "ACTION",
                "What a reference without a prediction does: skip (the default), blank, or fail.");
        match = flags.one(Request.Match.class, "--match", "HOW", "How files' rows meet: auto (the default), or order.");
        where = flags.several(String.class, "--where", "FIELD=VALUE", "Score only the rows that have this value.");
        extract = flags.several(
                String.class,
                "--extract",
                "RULE",
                "Scores only the answer in each prediction: after-think, boxed, last-number, choice or regex:PATTERN. Repeat it to apply several in order.");
        extractReferences = flags.several(String.class, "--extract-references", "RULE", "The same for each reference.");
        onError = flags.one(
                Request.Action.class,
                "--on-error",
                "ACTION",
                "What a bad row does: fail (the default), or skip, which counts and names it.");
        threads = flags.one(
                Integer.class,
                "--threads",
                "N",
                "Workers; one for each core by default. The report is the same for any number.");
        plugins = new PluginOptions(flags);
    }

    OutputFormat format() {
        return format.or(OutputFormat.TABLE);
    }

    Request.Builder request() {
        int workers = threads.or(Runtime.getRuntime().availableProcessors());
        if (workers < 1 || workers > MOST_THREADS) {
            throw new UsageException("--threads takes a number from 1 to " + MOST_THREADS + ".");
        }
        Request.Builder request = Request.builder()
                .metrics(specs.values().toArray(new String[0]))
                .encoding(encoding.value())
                .sheet(sheet.value())
                .inputFormat(inputFormat(inputFormat.value()))
                .unanswered(unanswered.or(Request.Unanswered.SKIP))
                .match(match.or(Request.Match.AUTO))
                .extract(extract.values().toArray(new String[0]))
                .extractReferences(extractReferences.values().toArray(new String[0]))
                .onError(onError.or(Request.Action.FAIL))
                .threads(workers);
        for (Map.Entry<String, String> column : chosenColumns().entrySet()) {
            request.column(column.getKey(), column.getValue());
        }
        for (String condition : where.values()) {
            String[] parts = condition.split("=", 2);
            if (parts.length < 2) {
                throw new UsageException("--where takes FIELD=VALUE, as in --where split=test.");
            }
            request.where(parts[0], parts[1]);
        }
        return request;
    }

    private static Request.@Nullable InputFormat inputFormat(@Nullable String name) {
        try {
            return name == null
                    ? null
                    : Request.InputFormat.valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
        } catch (IllegalArgumentException e) {
            throw new UsageException("--input-format cannot be \"" + name
                    + "\". Use jsonl, json, csv, tsv, tsv-raw, text, document, kaldi or trn.");
        }
    }

    private Map<String, String> chosenColumns() {
        Map<String, String> chosen = new LinkedHashMap<>();
        for (String column : columns.values()) {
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
