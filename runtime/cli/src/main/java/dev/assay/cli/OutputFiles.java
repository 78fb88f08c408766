package dev.assay.cli;

import dev.assay.api.UsageException;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The files that one command writes. Each is written beside its place, and moved there only when all is done. */
final class OutputFiles implements Closeable {
    private final List<Path> inputs;
    private final List<OutputFile> pending = new ArrayList<>();

    OutputFiles(List<Path> inputs) {
        this.inputs = inputs;
    }

    OutputStream create(Path path) throws IOException {
        Path target = Files.isRegularFile(path)
                ? path.toRealPath()
                : path.toAbsolutePath().normalize();
        check(path, target);
        OutputFile file = new OutputFile(path, target);
        pending.add(file);
        return file;
    }

    void commit() {
        for (OutputFile file : pending) {
            file.finish();
        }
        for (OutputFile file : pending) {
            file.publish();
        }
        pending.clear();
    }

    @Override
    public void close() throws IOException {
        for (OutputFile file : pending) {
            file.discard();
        }
    }

    private void check(Path path, Path target) throws IOException {
        if (Files.isDirectory(target) || !Files.isDirectory(Objects.requireNonNull(target.getParent()))) {
            throw new UsageException(path + " cannot be written: name a file in a folder that exists.");
        }
        for (Path input : inputs) {
            if (Files.isDirectory(input) && isReadFrom(input, target)) {
                throw new UsageException(path + " is in the folder " + input
                        + ", and would be read as rows. Put it elsewhere, or start its name with _.");
            }
            if (Files.exists(target) && Files.isSameFile(input, target)) {
                throw new UsageException(path + " is also an input, and would be overwritten. Choose another name.");
            }
        }
        for (OutputFile file : pending) {
            if (file.target.equals(target)) {
                throw new UsageException(path + " is named for two outputs. Give each its own name.");
            }
        }
    }

    private static boolean isReadFrom(Path folder, Path target) throws IOException {
        Path real = Objects.requireNonNull(target.getParent()).toRealPath().resolve(target.getFileName());
        // A path that leads out of the folder starts with dots too.
        for (Path name : folder.toRealPath().relativize(real)) {
            if (name.toString().startsWith("_") || name.toString().startsWith(".")) {
                return false;
            }
        }
        return true;
    }
}
