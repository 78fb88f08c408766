package dev.assay.cli;

import dev.assay.Input;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code assay explain}. */
@Command(
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = "Show the working for one row, to check by hand.",
        customSynopsis = {
            "assay explain --prediction TEXT [--reference TEXT]... [-m SPEC]...",
            "       assay explain FILE --row N [-m SPEC]..."
        })
final class ExplainCommand implements Subcommand {
    private final Console console;

    @Option(names = "--prediction", paramLabel = "TEXT", description = "The text to score.")
    @Nullable
    String prediction;

    @Option(
            names = "--reference",
            paramLabel = "TEXT",
            description = "What it is judged against. Repeat the flag for several.")
    List<String> references = new ArrayList<>();

    @Option(names = "--row", paramLabel = "N", description = "The row of the input to explain, counting from 1.")
    long row;

    @Mixin
    InputOptions input = new InputOptions();

    @Mixin
    RunOptions options = new RunOptions();

    ExplainCommand(Console console) {
        this.console = console;
    }

    @Override
    public int run() throws IOException {
        options.format.requireTableOrJson("explain");
        Sources sources = new Sources(console);
        Input rows = open(sources);
        return console.report(
                Reporting.run(
                        console,
                        options,
                        options.request().build(),
                        sources,
                        null,
                        (evaluator, outputs) -> evaluator.explain(rows, Math.max(1, row))),
                options.format);
    }

    private Input open(Sources sources) {
        if (prediction != null && input.isEmpty() && row == 0) {
            Map<String, ?> texts = references.isEmpty()
                    ? Map.of("prediction", prediction)
                    : Map.of("prediction", prediction, "references", references);
            return Input.rows(List.of(texts)).named("the command line");
        }
        if (prediction == null && references.isEmpty() && row >= 1) {
            return input.open(sources);
        }
        throw new UsageException(
                "give --prediction TEXT with --reference TEXT, or a FILE with --row N, counting from 1.");
    }
}
