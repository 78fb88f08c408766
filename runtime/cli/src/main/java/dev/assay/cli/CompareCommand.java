package dev.assay.cli;

import dev.assay.Input;
import java.io.IOException;
import java.util.List;

/** {@code assay compare}. */
final class CompareCommand implements Subcommand {
    private final Console console;
    private final SystemOptions systems;
    private final RunOptions options;

    CompareCommand(Console console, Flags flags) {
        this.console = console;
        flags.describe("Test whether systems are better or worse than a baseline.")
                .customSynopsis(
                        "assay compare BASELINE OTHER... [--references FILE | --qrels FILE] [-m SPEC]... [FLAGS]",
                        "       assay compare FILE (--systems-from FIELD | --models NAME=MODEL...) [-m SPEC]... [FLAGS]")
                .footer(
                        "",
                        "The first system is the baseline. Rows pair by id where there is one, else by order. Examples:",
                        "  assay compare old.jsonl new.jsonl -m rougeL --fail-on-regression",
                        "  assay compare a.txt b.txt c.txt --references ref.txt -m bleu,chrf --html compare.html");
        systems = new SystemOptions(flags);
        options = new RunOptions(flags);
    }

    @Override
    public int run() throws IOException {
        Sources sources = new Sources(console, options);
        List<Input> inputs = systems.open(sources, options);
        return Reporting.run(console, options, sources, (evaluator, rows) -> evaluator.compare(inputs, rows));
    }
}
