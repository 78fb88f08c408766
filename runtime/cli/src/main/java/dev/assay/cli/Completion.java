package dev.assay.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;

/** Writes the archive's completion script, for bash and zsh, to the file that it is given. */
public final class Completion {
    private Completion() {}

    public static void main(String[] args) throws IOException {
        Files.writeString(
                Path.of(args[0]), AutoComplete.bash("assay", new Commands(new String[0], Console.system()).parser));
    }
}
