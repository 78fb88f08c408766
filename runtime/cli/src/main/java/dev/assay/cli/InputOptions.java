package dev.assay.cli;

import dev.assay.Input;
import dev.assay.api.UsageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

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
        return open(sources, List.of()).get(0);
    }

    /** Returns the system's rows after those of any baseline, each with the same right answers. */
    List<Input> open(Sources sources, List<Path> baseline) {
        List<Path> own = new ArrayList<>(files.values());
        Path predictions = this.predictions.value();
        Path run = this.run.value();
        if ((own.isEmpty() ? 0 : 1) + (predictions == null ? 0 : 1) + (run == null ? 0 : 1) != 1
                || (qrels.value() != null
                        && (run == null || !references.values().isEmpty()))) {
            throw notOneInput();
        }
        if (own.isEmpty()) {
            own.add(predictions != null ? predictions : Objects.requireNonNull(run));
        }
        List<Input> systems = new ArrayList<>();
        for (Path path : baseline) {
            systems.add(sources.open(path).named(path.toString()));
        }
        systems.add(Input.concat(List.of(sources.open(own))));
        Sources.Gold gold = sources.gold(references.values(), qrels.value());
        if (run != null && gold.qrels().isEmpty()) {
            throw notOneInput();
        }
        for (int i = 0; i < systems.size(); i++) {
            // Predictions without references are still read as predictions, which may be a text on each line.
            boolean alone = predictions != null && gold.references().isEmpty();
            systems.set(i, alone ? systems.get(i).withReferences() : gold.beside(systems.get(i)));
        }
        return systems;
    }

    private static UsageException notOneInput() {
        return new UsageException(
                "name one input: a FILE of rows, or --predictions with --references, or --run with --qrels.");
    }
}
