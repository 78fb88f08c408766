package dev.assay.cli;

import dev.assay.api.UsageException;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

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

    /**
     * Returns a file's extension in lower case, and refuses one that promises another format. A name may have none, as a
     * device or a temporary file does.
     */
    static String extension(Path file, String written, String... fitting) {
        Matcher ending = Pattern.compile("[^/\\\\]\\.([a-z][a-z0-9]{0,7})$")
                .matcher(file.toString().toLowerCase(Locale.ROOT));
        String extension = ending.find() ? ending.group(1) : "";
        if (!extension.isEmpty() && !List.of(fitting).contains(extension)) {
            throw new UsageException(written + ", which " + file + " is not the name of. End the name in ."
                    + String.join(" or .", fitting) + ".");
        }
        return extension;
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
            checkAgainst(input, path, target);
        }
        for (OutputFile file : pending) {
            if (file.target.equals(target)) {
                throw new UsageException(path + " is named for two outputs. Give each its own name.");
            }
        }
    }

    /** Looks at everything that is read from a folder, because a link in it may lead to a file anywhere. */
    private static void checkAgainst(Path input, Path path, Path target) throws IOException {
        if (!Files.isDirectory(input)) {
            if (Files.exists(target) && Files.isSameFile(input, target)) {
                throw new UsageException(path + " is also an input, and would be overwritten. Choose another name.");
            }
            return;
        }
        if (isRead(target) && Files.isSameFile(input, Objects.requireNonNull(target.getParent()))) {
            throw new UsageException(path + " is in the folder " + input
                    + ", and would be read as rows. Put it elsewhere, or start its name with _.");
        }
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(input, OutputFiles::isRead)) {
            for (Path entry : entries) {
                checkAgainst(entry, path, target);
            }
        }
    }

    private static boolean isRead(Path entry) {
        String name = String.valueOf(entry.getFileName());
        return !name.startsWith("_") && !name.startsWith(".");
    }
}
