package dev.assay.cli;

import dev.assay.api.UsageException;
import dev.assay.internal.formats.FileFormats;
import dev.assay.internal.formats.ParallelTextInput;
import dev.assay.internal.formats.TrecInput;
import dev.assay.internal.rows.ReadOptions;
import dev.assay.internal.rows.RowSource;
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

    RowSource open(Sources sources, ReadOptions options) {
        boolean text = predictions != null || !references.isEmpty();
        boolean trec = run != null || qrels != null;
        if (file != null && !text && !trec) {
            return new FileFormats().rows(sources.open(file), options);
        }
        if (predictions != null && file == null && !trec) {
            return new ParallelTextInput(sources.open(predictions), sources.open(references), options);
        }
        if (run != null && qrels != null && file == null && !text) {
            return new TrecInput(sources.open(run), sources.open(qrels), options, /* judgedOnly= */ false);
        }
        throw new UsageException(
                "name one input: a FILE of rows, or --predictions with --references, or --run with --qrels.");
    }
}
