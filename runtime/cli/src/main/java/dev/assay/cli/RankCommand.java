package dev.assay.cli;

import dev.assay.Input;
import dev.assay.Request;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code assay rank}. */
@Command(
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = "Sort systems by the first metric, and test every pair.",
        customSynopsis = {
            "assay rank [NAME=]FILE... [--references FILE | --qrels FILE] [-m SPEC]... [FLAGS]",
            "       assay rank FILE --systems-from FIELD [-m SPEC]... [FLAGS]"
        },
        footer = {
            "",
            "A new cluster starts where every system above is significantly better than every one below. Example:",
            "  assay rank small=a.txt large=b.txt tuned=c.txt --references ref.txt -m chrf,bleu"
        })
final class RankCommand implements Subcommand {
    private final Console console;

    @Mixin
    SystemOptions systems = new SystemOptions();

    @Mixin
    RunOptions options = new RunOptions();

    @Mixin
    ReportOptions report = new ReportOptions();

    RankCommand(Console console) {
        this.console = console;
    }

    @Override
    public int run() throws IOException {
        Request request = systems.addTo(report.addTo(options.request())).build();
        Sources sources = new Sources(console);
        List<Input> inputs = systems.open(sources);
        return console.report(
                Reporting.run(
                        console,
                        options,
                        request,
                        sources,
                        report.html,
                        (evaluator, outputs) -> evaluator.rank(inputs)),
                options.format);
    }
}
