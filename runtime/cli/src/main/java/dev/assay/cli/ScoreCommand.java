package dev.assay.cli;

import dev.assay.Format;
import dev.assay.Input;
import dev.assay.Outcome;
import dev.assay.RowListener;
import dev.assay.Setting;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** {@code assay score}. */
final class ScoreCommand implements Subcommand {
    private static final Path STANDARD_OUTPUT = Path.of("-");

    private final Console console;
    private final InputOptions input;
    private final RunOptions options;

    ScoreCommand(Console console, Flags flags) {
        this.console = console;
        flags.describe("Score one system's output.")
                .customSynopsis(
                        "assay score FILE...|FOLDER|- [--references FILE]... [-m SPEC]... [FLAGS]",
                        "       assay score --predictions FILE [--references FILE]... [-m SPEC]... [FLAGS]",
                        "       assay score --run FILE --qrels FILE [-m SPEC]... [FLAGS]")
                .footer(
                        "",
                        "--rows writes CSV to a .csv file and JSON Lines to a .jsonl file; - prints them in place of the report.",
                        "",
                        "Examples:",
                        "  assay score answers.jsonl -m bleu,rougeL:stem=true --by topic",
                        "  assay score --predictions hyp.txt --references ref.txt -m bleu,chrf --ci",
                        "  assay score --run run.txt --qrels qrels.txt -m mrr@10,ndcg@10 --format json");
        input = new InputOptions(flags);
        options = new RunOptions(flags);
    }

    @Override
    public int run() throws IOException {
        Path rows = options.file(Setting.PER_ROW);
        if (rows == null && options.has(Setting.KEEP)) {
            throw new UsageException("--keep copies a column to each row's scores, so add --rows OUT.");
        }
        Sources sources = new Sources(console);
        Input scored = input.open(sources);
        Outcome outcome = Reporting.run(
                console,
                options,
                sources,
                (evaluator, outputs) -> evaluator.score(scored, rows == null ? null : rowWriter(rows, outputs)));
        return STANDARD_OUTPUT.equals(rows) ? console.remarks(outcome) : console.report(outcome, options.format());
    }

    private RowListener rowWriter(Path file, OutputFiles outputs) throws IOException {
        if (file.equals(STANDARD_OUTPUT)) {
            return RowListener.writing(console.rows(), options.format() == OutputFormat.CSV ? Format.CSV : Format.JSON);
        }
        OutputStream out = outputs.create(file);
        String extension = OutputFiles.extension(file, "--rows writes CSV or JSON Lines", "csv", "jsonl", "ndjson");
        return RowListener.writing(out, extension.equals("csv") ? Format.CSV : Format.JSON);
    }
}
