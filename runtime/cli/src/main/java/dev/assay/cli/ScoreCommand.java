package dev.assay.cli;

import dev.assay.Format;
import dev.assay.Input;
import dev.assay.Outcome;
import dev.assay.Request;
import dev.assay.RowListener;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code assay score}. */
@Command(
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = "Score one system's output.",
        customSynopsis = {
            "assay score FILE...|FOLDER|- [--references FILE]... [-m SPEC]... [FLAGS]",
            "       assay score --predictions FILE [--references FILE]... [-m SPEC]... [FLAGS]",
            "       assay score --run FILE --qrels FILE [-m SPEC]... [FLAGS]"
        },
        footer = {
            "",
            "Examples:",
            "  assay score answers.jsonl -m bleu,rougeL:stem=true --by topic",
            "  assay score --predictions hyp.txt --references ref.txt -m bleu,chrf --ci",
            "  assay score --run run.txt --qrels qrels.txt -m mrr@10,ndcg@10 --format json"
        })
final class ScoreCommand implements Subcommand {
    private final Console console;

    @Mixin
    InputOptions input = new InputOptions();

    @Mixin
    RunOptions options = new RunOptions();

    @Mixin
    ReportOptions report = new ReportOptions();

    @Option(
            names = "--rows",
            paramLabel = "OUT",
            description =
                    "Write each row's scores: CSV if the name ends in .csv, else JSON Lines. With -, print them in place of the report.")
    @Nullable
    Path rows;

    @Option(names = "--keep", paramLabel = "FIELD", description = "Copy a column of the input to --rows.")
    List<String> keep = new ArrayList<>();

    ScoreCommand(Console console) {
        this.console = console;
    }

    @Override
    public int run() throws IOException {
        if (rows == null && !keep.isEmpty()) {
            throw new UsageException("--keep copies a column to each row's scores, so add --rows OUT.");
        }
        Request request = report.addTo(options.request())
                .keep(keep.toArray(new String[0]))
                .build();
        Sources sources = new Sources(console);
        Input scored = input.open(sources);
        Outcome outcome = Reporting.run(
                console,
                options,
                request,
                sources,
                report.html,
                (evaluator, outputs) -> evaluator.score(scored, rowWriter(outputs)));
        return printsRows() ? console.remarks(outcome) : console.report(outcome, options.format);
    }

    private boolean printsRows() {
        return rows != null && rows.toString().equals("-");
    }

    private @Nullable RowListener rowWriter(OutputFiles outputs) throws IOException {
        if (rows == null) {
            return null;
        }
        if (printsRows()) {
            return RowListener.writing(console.rows(), options.format == OutputFormat.CSV ? Format.CSV : Format.JSON);
        }
        boolean csv = rows.toString().toLowerCase(Locale.ROOT).endsWith(".csv");
        return RowListener.writing(outputs.create(rows), csv ? Format.CSV : Format.JSON);
    }
}
