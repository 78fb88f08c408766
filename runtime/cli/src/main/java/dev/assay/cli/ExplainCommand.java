package dev.assay.cli;

import dev.assay.api.UsageException;
import dev.assay.internal.explain.RowExplanation;
import dev.assay.internal.json.Json;
import dev.assay.internal.rows.ListedRows;
import dev.assay.internal.rows.RowSource;
import dev.assay.internal.run.Job;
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
        if (options.format != Format.TABLE && options.format != Format.JSON) {
            throw new UsageException("assay explain prints a table or json, not " + options.format + ".");
        }
        RowExplanation explanation;
        try (Sources sources = new Sources(console);
                Job job = Job.open(
                        options.plugins.registry(),
                        options.specs,
                        open(sources),
                        options.settings(null, false, false),
                        options.host(console))) {
            explanation = RowExplanation.of(job, Math.max(1, row));
        }
        console.print(
                options.format == Format.JSON
                        ? Json.toPrettyString(explanation.toTree()) + "\n"
                        : ExplanationView.render(explanation, console.style()));
        console.remarks(explanation.columns(), explanation.warnings());
        return 0;
    }

    private RowSource open(Sources sources) {
        if (prediction != null && input.isEmpty() && row == 0) {
            Map<String, ?> texts = references.isEmpty()
                    ? Map.of("prediction", prediction)
                    : Map.of("prediction", prediction, "references", references);
            return new ListedRows("the command line", List.of(texts));
        }
        if (prediction == null && references.isEmpty() && row >= 1) {
            return input.open(sources, options.reading());
        }
        throw new UsageException(
                "give --prediction TEXT with --reference TEXT, or a FILE with --row N, counting from 1.");
    }
}
