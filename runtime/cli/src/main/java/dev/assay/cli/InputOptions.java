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
    @Parameters(arity = "0..1", paramLabel = "FILE", description = "A file of rows, or - for standard input.")
    @Nullable
    Path file;

    @Option(names = "--predictions", paramLabel = "FILE", description = "Predictions, one on each line.")
    @Nullable
    Path predictions;

    @Option(
            names = "--references",
            paramLabel = "FILE",
            description = "References, one on each line. Repeat the flag for several.")
    List<Path> references = new ArrayList<>();

    @Option(names = "--run", paramLabel = "FILE", description = "A TREC run.")
    @Nullable
    Path run;

    @Option(names = "--qrels", paramLabel = "FILE", description = "TREC judgments.")
    @Nullable
    Path qrels;

    boolean isEmpty() {
        return file == null && predictions == null && references.isEmpty() && run == null && qrels == null;
    }

    Input open(Sources sources) {
        boolean text = predictions != null || !references.isEmpty();
        boolean trec = run != null || qrels != null;
        if (file != null && !text && !trec) {
            return sources.open(file);
        }
        if (predictions != null && file == null && !trec) {
            return sources.open(predictions).withReferences(sources.open(references));
        }
        if (run != null && qrels != null && file == null && !text) {
            return sources.open(run).withQrels(sources.open(qrels));
        }
        throw new UsageException(
                "name one input: a FILE of rows, or --predictions with --references, or --run with --qrels.");
    }
}
