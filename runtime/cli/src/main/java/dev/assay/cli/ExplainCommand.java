package dev.assay.cli;

import dev.assay.Input;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** {@code assay explain}. */
final class ExplainCommand implements Subcommand {
    private final Console console;
    private final Flags.One<String> prediction;
    private final Flags.Several<String> references;
    private final Flags.One<Long> row;
    private final InputOptions input;
    private final RunOptions options;

    ExplainCommand(Console console, Flags flags) {
        this.console = console;
        flags.describe("Show how one row's score is worked out, to check by hand.")
                .customSynopsis(
                        "assay explain --prediction TEXT [--reference TEXT]... [-m SPEC]...",
                        "       assay explain FILE --row N [-m SPEC]...");
        prediction = flags.one(String.class, "--prediction", "TEXT", "The text to score.");
        references = flags.several(
                String.class, "--reference", "TEXT", "What it is judged against. Repeat the flag for several.");
        row = flags.one(Long.class, "--row", "N", "The row of the input to explain, counting from 1.");
        input = new InputOptions(flags);
        options = new RunOptions(flags);
    }

    @Override
    public int run() throws IOException {
        options.format().requireTableOrJson("explain");
        Sources sources = new Sources(console, options);
        Input rows = open(sources);
        return Reporting.run(
                console, options, sources, (evaluator, unused) -> evaluator.explain(rows, Math.max(1, row.or(0L))));
    }

    private Input open(Sources sources) {
        String text = prediction.value();
        if (text != null && input.isEmpty() && row.or(0L) == 0) {
            Map<String, ?> texts = references.values().isEmpty()
                    ? Map.of("prediction", text)
                    : Map.of("prediction", text, "references", references.values());
            return Input.rows(List.of(texts)).named("the command line");
        }
        if (text == null && references.values().isEmpty() && row.or(0L) >= 1) {
            return input.open(sources);
        }
        throw new UsageException(
                "give --prediction TEXT with --reference TEXT, or a FILE with --row N, counting from 1.");
    }
}
