package dev.assay.cli;

import dev.assay.Input;
import dev.assay.Request;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code assay compare}. */
@Command(
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = "Test whether systems are better or worse than a baseline.",
        customSynopsis = {
            "assay compare BASELINE OTHER... [--references FILE | --qrels FILE] [-m SPEC]... [FLAGS]",
            "       assay compare FILE --systems-from FIELD [-m SPEC]... [FLAGS]"
        },
        footer = {
            "",
            "The first system is the baseline. Rows pair by id where there is one, else by order. Examples:",
            "  assay compare old.jsonl new.jsonl -m rougeL --fail-on-regression",
            "  assay compare a.txt b.txt c.txt --references ref.txt -m bleu,chrf --html compare.html"
        })
final class CompareCommand implements Subcommand {
    private final Console console;

    @Mixin
    SystemOptions systems = new SystemOptions();

    @Mixin
    RunOptions options = new RunOptions();

    @Mixin
    ReportOptions report = new ReportOptions();

    @Option(names = "--fail-on-regression", description = "Exit 1 if any system is significantly worse on any metric.")
    boolean failOnRegression;

    @Option(
            names = "--ignore-drop",
            paramLabel = "KEY=X",
            description = "Have --fail-on-regression pass over a drop of X or less.")
    List<String> ignoredDrops = new ArrayList<>();

    @Option(
            names = "--max-drop",
            paramLabel = "KEY=X",
            description = "Exit 1 if a system is worse by more than X, significantly or not.")
    List<String> maxDrops = new ArrayList<>();

    CompareCommand(Console console) {
        this.console = console;
    }

    @Override
    public int run() throws IOException {
        Request.Builder request = systems.addTo(report.addTo(options.request())).failOnRegression(failOnRegression);
        GateOptions.thresholds("--ignore-drop", ignoredDrops, request::ignoreDrop);
        GateOptions.thresholds("--max-drop", maxDrops, request::maxDrop);
        Sources sources = new Sources(console);
        List<Input> inputs = systems.open(sources);
        return console.report(
                Reporting.run(
                        console,
                        options,
                        request.build(),
                        sources,
                        report.html,
                        (evaluator, outputs) -> evaluator.compare(inputs)),
                options.format);
    }
}
