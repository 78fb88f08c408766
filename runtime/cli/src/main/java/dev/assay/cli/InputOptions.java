package dev.assay.cli;

import dev.assay.Input;
import dev.assay.api.UsageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The three ways of naming one system's rows. */
final class InputOptions {
    @Parameters(
            arity = "0..*",
            paramLabel = "FILE",
            description = "Files or folders of rows, as one corpus; - is standard input.")
    List<Path> files = new ArrayList<>();

    @Option(names = "--predictions", paramLabel = "FILE", description = "Predictions: a table, or a text on each line.")
    @Nullable
    Path predictions;

    @Option(
            names = "--references",
            paramLabel = "FILE",
            description = "References, joined by id or else by order. Repeat the flag for several.")
    List<Path> references = new ArrayList<>();

    @Option(
            names = "--run",
            paramLabel = "FILE",
            description = "Search results: TREC or MS MARCO lines, JSON, or a table.")
    @Nullable
    Path run;

    @Option(names = "--qrels", paramLabel = "FILE", description = "Judgments of the results, in the same forms.")
    @Nullable
    Path qrels;

    boolean isEmpty() {
        return files.isEmpty() && predictions == null && references.isEmpty() && run == null && qrels == null;
    }

    Input open(Sources sources) {
        boolean search = run != null || qrels != null;
        if (!files.isEmpty() && predictions == null && !search) {
            Input rows = Input.concat(List.of(sources.open(files)));
            return references.isEmpty() ? rows : rows.withReferences(sources.open(references));
        }
        if (predictions != null && files.isEmpty() && !search) {
            return sources.open(predictions).withReferences(sources.open(references));
        }
        if (run != null && qrels != null && files.isEmpty() && predictions == null && references.isEmpty()) {
            return sources.open(run).withQrels(sources.open(qrels));
        }
        throw new UsageException(
                "name one input: a FILE of rows, or --predictions with --references, or --run with --qrels.");
    }
}
