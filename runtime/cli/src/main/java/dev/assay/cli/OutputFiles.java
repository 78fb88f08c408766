package dev.assay.cli;

import dev.assay.api.EnvironmentException;
import dev.assay.api.UsageException;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/** The files that one command writes. Each is written beside its place, and moved there only when all is done. */
final class OutputFiles implements Closeable {
    private record Pending(Path target, Path draft, OutputStream stream) {}

    private final List<Path> inputs;
    private final List<Pending> pending = new ArrayList<>();

    OutputFiles(List<Path> inputs) {
        this.inputs = inputs;
    }

    OutputStream create(Path path) throws IOException {
        Path target = Files.isRegularFile(path)
                ? path.toRealPath()
                : path.toAbsolutePath().normalize();
        check(path, target);
        // A device or a pipe cannot be replaced, and has no earlier content to damage.
        Path draft = Files.exists(target) && !Files.isRegularFile(target)
                ? target
                : target.resolveSibling(".assay-" + ProcessHandle.current().pid() + "-"
                        + Long.toHexString(System.nanoTime()) + ".part");
        if (!draft.equals(target)) {
            // Also covers Ctrl-C.
            draft.toFile().deleteOnExit();
        }
        try {
            OutputStream stream = new BufferedOutputStream(new FileOutputStream(draft.toFile()), 1 << 16);
            pending.add(new Pending(target, draft, stream));
            return stream;
        } catch (FileNotFoundException e) {
            throw new EnvironmentException(
                    path + " cannot be written. Check its folder's permissions and free space.", e);
        }
    }

    void commit() throws IOException {
        for (Pending file : pending) {
            file.stream().close();
        }
        for (Pending file : pending) {
            Files.move(file.draft(), file.target(), StandardCopyOption.ATOMIC_MOVE);
        }
        pending.clear();
    }

    @Override
    public void close() throws IOException {
        for (Pending file : pending) {
            if (!file.draft().equals(file.target())) {
                Files.deleteIfExists(file.draft());
            }
        }
        for (Pending file : pending) {
            file.stream().close();
        }
    }

    private void check(Path path, Path target) throws IOException {
        if (Files.isDirectory(target) || !Files.isDirectory(target.getParent())) {
            throw new UsageException(path + " cannot be written: name a file in a folder that exists.");
        }
        for (Path input : inputs) {
            if (Files.exists(target) && Files.isSameFile(input, target)) {
                throw new UsageException(path + " is also an input, and would be overwritten. Choose another name.");
            }
        }
        for (Pending file : pending) {
            if (file.target().equals(target)) {
                throw new UsageException(path + " is named for two outputs. Give each its own name.");
            }
        }
    }
}
