package dev.assay.cli;

import dev.assay.Input;
import dev.assay.api.UsageException;
import java.nio.file.Path;
import java.util.List;

/** The three ways of naming one system's rows. */
final class InputOptions {
    private final Flags.Several<Path> files;
    private final Flags.One<Path> predictions;
    private final Flags.Several<Path> references;
    private final Flags.One<Path> run;
    private final Flags.One<Path> qrels;

    InputOptions(Flags flags) {
        files = flags.operands(Path.class, "FILE", "Files or folders of rows, as one corpus; - is standard input.");
        predictions = flags.one(Path.class, "--predictions", "FILE", "Predictions: a table, or a text on each line.");
        references = flags.several(
                Path.class,
                "--references",
                "FILE",
                "References, joined by id or else by order. Repeat the flag for several.");
        run = flags.one(Path.class, "--run", "FILE", "Search results: TREC or MS MARCO lines, JSON, or a table.");
        qrels = flags.one(Path.class, "--qrels", "FILE", "Judgments of the results, in the same forms.");
    }

    boolean isEmpty() {
        return files.values().isEmpty()
                && predictions.value() == null
                && references.values().isEmpty()
                && run.value() == null
                && qrels.value() == null;
    }

    Input open(Sources sources) {
        List<Path> files = this.files.values();
        List<Path> references = this.references.values();
        Path predictions = this.predictions.value();
        Path run = this.run.value();
        Path qrels = this.qrels.value();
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
