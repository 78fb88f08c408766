package dev.assay.cli;

import dev.assay.Input;
import dev.assay.RequestFile;
import java.io.IOException;
import java.util.List;

/** {@code assay score}. */
final class ScoreCommand implements Subcommand {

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
        Sources sources = new Sources(console, options);
        // As with an upload to S3, a baseline in assay.json makes the report a comparison.
        List<Input> systems = input.open(sources, sources.configured(RequestFile.BASELINE));
        return Reporting.run(
                console,
                options,
                sources,
                (evaluator, rows) ->
                        systems.size() > 1 ? evaluator.compare(systems, rows) : evaluator.score(systems.get(0), rows));
    }
}
