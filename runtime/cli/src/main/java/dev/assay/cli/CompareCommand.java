package dev.assay.cli;

import dev.assay.Input;
import dev.assay.Request;
import java.io.IOException;
import java.util.List;

/** {@code assay compare}. */
final class CompareCommand implements Subcommand {
    private final Console console;
    private final SystemOptions systems;
    private final RunOptions options;
    private final ReportOptions report;
    private final Flags.Switch failOnRegression;
    private final Flags.Several<String> ignoredDrops;
    private final Flags.Several<String> maxDrops;

    CompareCommand(Console console, Flags flags) {
        this.console = console;
        flags.describe("Test whether systems are better or worse than a baseline.")
                .customSynopsis(
                        "assay compare BASELINE OTHER... [--references FILE | --qrels FILE] [-m SPEC]... [FLAGS]",
                        "       assay compare FILE --systems-from FIELD [-m SPEC]... [FLAGS]")
                .footer(
                        "",
                        "The first system is the baseline. Rows pair by id where there is one, else by order. Examples:",
                        "  assay compare old.jsonl new.jsonl -m rougeL --fail-on-regression",
                        "  assay compare a.txt b.txt c.txt --references ref.txt -m bleu,chrf --html compare.html");
        systems = new SystemOptions(flags);
        options = new RunOptions(flags);
        report = new ReportOptions(flags);
        failOnRegression =
                flags.toggle("--fail-on-regression", "Exit 1 if any system is significantly worse on any metric.");
        ignoredDrops = flags.several(
                String.class, "--ignore-drop", "KEY=X", "Have --fail-on-regression pass over a drop of X or less.");
        maxDrops = flags.several(
                String.class,
                "--max-drop",
                "KEY=X",
                "Exit 1 if a system is worse by more than X, significantly or not.");
    }

    @Override
    public int run() throws IOException {
        Request.Builder request =
                systems.addTo(report.addTo(options.request())).failOnRegression(failOnRegression.isOn());
        GateOptions.thresholds("--ignore-drop", ignoredDrops.values(), request::ignoreDrop);
        GateOptions.thresholds("--max-drop", maxDrops.values(), request::maxDrop);
        Sources sources = new Sources(console);
        List<Input> inputs = systems.open(sources);
        return console.report(
                Reporting.run(
                        console,
                        options,
                        request.build(),
                        sources,
                        report.html(),
                        (evaluator, outputs) -> evaluator.compare(inputs)),
                options.format());
    }
}
