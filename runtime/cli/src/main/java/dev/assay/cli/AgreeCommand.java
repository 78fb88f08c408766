package dev.assay.cli;

import dev.assay.Input;
import java.io.IOException;

/** {@code assay agree}. */
final class AgreeCommand implements Subcommand {
    private final Console console;
    private final InputOptions input;
    private final RunOptions options;

    AgreeCommand(Console console, Flags flags) {
        this.console = console;
        flags.describe("Measure how well metrics agree with labels that people gave.")
                .customSynopsis("assay agree FILE...|FOLDER|- --human FIELD [-m SPEC]... [FLAGS]")
                .footer(
                        "",
                        "If only some rows have a label, it also estimates the mean label of all rows.",
                        "",
                        "Examples:",
                        "  assay agree rated.jsonl --human rating -m chrf,rougeL --html agreement.html",
                        "  assay agree rated.csv --human ok -m value:field=judge --systems-from model");
        input = new InputOptions(flags);
        options = new RunOptions(flags);
    }

    @Override
    public int run() throws IOException {
        Sources sources = new Sources(console, options);
        Input rated = input.open(sources);
        return Reporting.run(console, options, sources, (evaluator, rows) -> evaluator.agree(rated, rows));
    }
}
