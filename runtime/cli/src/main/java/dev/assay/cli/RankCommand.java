package dev.assay.cli;

import dev.assay.Input;
import java.io.IOException;
import java.util.List;

/** {@code assay rank}. */
final class RankCommand implements Subcommand {
    private final Console console;
    private final SystemOptions systems;
    private final RunOptions options;

    RankCommand(Console console, Flags flags) {
        this.console = console;
        flags.describe("Sort systems by the first metric, and test every pair.")
                .customSynopsis(
                        "assay rank [NAME=]FILE... [--references FILE | --qrels FILE] [-m SPEC]... [FLAGS]",
                        "       assay rank FILE (--systems-from FIELD | --models NAME=MODEL...) [-m SPEC]... [FLAGS]")
                .footer(
                        "",
                        "A new cluster starts where every system above is significantly better than every one below. Example:",
                        "  assay rank small=a.txt large=b.txt tuned=c.txt --references ref.txt -m chrf,bleu");
        systems = new SystemOptions(flags);
        options = new RunOptions(flags);
    }

    @Override
    public int run() throws IOException {
        Sources sources = new Sources(console, options);
        List<Input> inputs = systems.open(sources, options);
        return Reporting.run(console, options, sources, (evaluator, rows) -> evaluator.rank(inputs, rows));
    }
}
