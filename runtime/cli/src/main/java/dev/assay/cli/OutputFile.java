package dev.assay.cli;

import dev.assay.api.EnvironmentException;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;

/** One output, which is written as a draft beside its place. Its failures name it as the user did. */
final class OutputFile extends OutputStream {
    final Path target;
    private final Path name;
    private final Path draft;
    private final FileOutputStream file;
    private final OutputStream buffer;

    OutputFile(Path name, Path target) {
        this.name = name;
        this.target = target;
        this.draft = isStream(name, target)
                ? target
                : target.resolveSibling(".assay-" + ProcessHandle.current().pid() + "-"
                        + Long.toHexString(System.nanoTime()) + ".part");
        if (isDraft()) {
            // Also covers Ctrl-C.
            draft.toFile().deleteOnExit();
        }
        try {
            this.file = new FileOutputStream(draft.toFile(), true);
            this.buffer = new BufferedOutputStream(file, 1 << 16);
            PosixFileAttributeView rights = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
            if (isDraft() && rights != null && Files.exists(target)) {
                rights.setPermissions(Files.getPosixFilePermissions(target));
            }
        } catch (IOException e) {
            throw new EnvironmentException(
                    name + " cannot be written. Check its folder's permissions and free space.", e);
        }
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            buffer.write(bytes, offset, length);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Writes what is left. A full disk may show only now. */
    void finish() {
        try (file) {
            buffer.flush();
            if (isDraft()) {
                file.getFD().sync();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    void publish() {
        try {
            if (isDraft()) {
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    void discard() throws IOException {
        file.close();
        if (isDraft()) {
            Files.deleteIfExists(draft);
        }
    }

    private boolean isDraft() {
        return !draft.equals(target);
    }

    /** A device or a pipe cannot be replaced; nor can a file that the shell holds open as {@code /dev/stdout}. */
    private static boolean isStream(Path name, Path target) {
        return (Files.exists(target) && !Files.isRegularFile(target))
                || name.toString().startsWith("/dev/std")
                || name.startsWith("/dev/fd");
    }

    private EnvironmentException failure(IOException cause) {
        if (!isDraft()) {
            ClosedPipe.throwIfCause(cause);
        }

        return new EnvironmentException(
                name + " could not be written: " + cause.getMessage() + ". Free some space, or name another place.",
                cause);
    }
}
