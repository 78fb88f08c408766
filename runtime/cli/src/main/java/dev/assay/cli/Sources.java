package dev.assay.cli;

import dev.assay.Input;
import dev.assay.RequestFile;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files that one command reads. */
final class Sources {
    private static final Path STANDARD_INPUT = Path.of("/dev/stdin");

    /** The references, or else the one file of judgments, that every system shares. Both may be empty. */
    record Gold(List<Input> references, List<Input> qrels) {
        Input beside(Input system) {
            if (!qrels.isEmpty()) {
                return system.withQrels(qrels.get(0));
            }
            return references.isEmpty() ? system : system.withReferences(references.toArray(new Input[0]));
        }
    }

    private final Console console;
    private final @Nullable RequestFile config;
    private final List<Path> paths = new ArrayList<>();
    private boolean tookStandardInput;

    Sources(Console console, RunOptions options) {
        this.console = console;
        this.config = options.config();
        if (config != null) {
            paths.addAll(config.files());
        }
    }

    /** Returns what any {@code --config} names under a member. */
    List<Path> configured(String member) {
        return config == null ? List.of() : config.paths(member);
    }

    /** Opens the right answers that the flags name, or else any that {@code --config} does. */
    Gold gold(List<Path> references, @Nullable Path qrels) {
        if (qrels != null && !references.isEmpty()) {
            throw new UsageException("give --references for texts or --qrels for runs, but not both.");
        }
        if (qrels == null && references.isEmpty()) {
            return new Gold(
                    List.of(open(configured(RequestFile.REFERENCES))), List.of(open(configured(RequestFile.QRELS))));
        }
        return new Gold(List.of(open(references)), qrels == null ? List.of() : List.of(open(qrels)));
    }

    /** A lone hyphen is standard input. */
    Input open(Path path) {
        if (!path.toString().equals("-")) {
            paths.add(path);
            return Input.file(path);
        }
        if (tookStandardInput) {
            throw new UsageException("standard input (-) can be only one of the files.");
        }
        tookStandardInput = true;
        noteFileOnStandardInput();
        return Input.stream("standard input", console.in());
    }

    Input[] open(List<Path> several) {
        Input[] inputs = new Input[several.size()];
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = open(several.get(i));
        }
        return inputs;
    }

    List<Path> paths() {
        return paths;
    }

    /** Notes a file that the shell redirected to standard input, so that no output replaces it. Call this before reading it. */
    private void noteFileOnStandardInput() {
        try {
            if (Files.isRegularFile(STANDARD_INPUT)) {
                paths.add(STANDARD_INPUT.toRealPath());
            }
        } catch (IOException e) {
            // A here-document has no name, so no output can replace it.
        }
    }
}
