package dev.assay.cli;

import dev.assay.Input;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The files that one command reads. */
final class Sources {
    private static final Path STANDARD_INPUT = Path.of("/dev/stdin");

    private final Console console;
    private final List<Path> paths = new ArrayList<>();
    private boolean tookStandardInput;

    Sources(Console console) {
        this.console = console;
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

    /** The shell may have opened a file there, which no output may replace. The link is gone once it has been read. */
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
