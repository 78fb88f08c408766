package dev.assay.cli;

import dev.assay.Format;
import dev.assay.Input;
import dev.assay.Outcome;
import dev.assay.Request;
import dev.assay.RowListener;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@code assay score}. */
final class ScoreCommand implements Subcommand {
    private final Console console;
    private final InputOptions input;
    private final RunOptions options;
    private final ReportOptions report;
    private final Flags.One<Path> rows;
    private final Flags.Several<String> keep;

    ScoreCommand(Console console, Flags flags) {
        this.console = console;
        flags.describe("Score one system's output.")
                .customSynopsis(
                        "assay score FILE...|FOLDER|- [--references FILE]... [-m SPEC]... [FLAGS]",
                        "       assay score --predictions FILE [--references FILE]... [-m SPEC]... [FLAGS]",
                        "       assay score --run FILE --qrels FILE [-m SPEC]... [FLAGS]")
                .footer(
                        "",
                        "Examples:",
                        "  assay score answers.jsonl -m bleu,rougeL:stem=true --by topic",
                        "  assay score --predictions hyp.txt --references ref.txt -m bleu,chrf --ci",
                        "  assay score --run run.txt --qrels qrels.txt -m mrr@10,ndcg@10 --format json");
        input = new InputOptions(flags);
        options = new RunOptions(flags);
        report = new ReportOptions(flags);
        rows = flags.one(
                Path.class,
                "--rows",
                "OUT",
                "Write each row's scores: CSV if the name ends in .csv, else JSON Lines. With -, print them in place of the report.");
        keep = flags.several(String.class, "--keep", "FIELD", "Copy a column of the input to --rows.");
    }

    @Override
    public int run() throws IOException {
        if (rows.value() == null && !keep.values().isEmpty()) {
            throw new UsageException("--keep copies a column to each row's scores, so add --rows OUT.");
        }
        Request request = report.addTo(options.request())
                .keep(keep.values().toArray(new String[0]))
                .build();
        Sources sources = new Sources(console);
        Input scored = input.open(sources);
        Outcome outcome = Reporting.run(
                console,
                options,
                request,
                sources,
                report.html(),
                (evaluator, outputs) -> evaluator.score(scored, rowWriter(outputs)));
        return printsRows() ? console.remarks(outcome) : console.report(outcome, options.format());
    }

    private boolean printsRows() {
        return Path.of("-").equals(rows.value());
    }

    private @Nullable RowListener rowWriter(OutputFiles outputs) throws IOException {
        Path file = rows.value();
        if (file == null) {
            return null;
        }
        if (printsRows()) {
            return RowListener.writing(console.rows(), options.format() == OutputFormat.CSV ? Format.CSV : Format.JSON);
        }
        boolean csv = file.toString().toLowerCase(Locale.ROOT).endsWith(".csv");
        return RowListener.writing(outputs.create(file), csv ? Format.CSV : Format.JSON);
    }
}
