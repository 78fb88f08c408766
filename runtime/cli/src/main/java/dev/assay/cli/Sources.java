package dev.assay.cli;

import dev.assay.api.UsageException;
import dev.assay.internal.rows.ByteSource;
import dev.assay.internal.rows.FileSource;
import dev.assay.internal.rows.StreamSource;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The files that one command reads. Closing this deletes whatever was spooled. */
final class Sources implements Closeable {
    private static final Path STANDARD_INPUT = Path.of("/dev/stdin");

    private final Console console;
    private final List<ByteSource> opened = new ArrayList<>();
    private final List<Path> paths = new ArrayList<>();
    private boolean tookStandardInput;

    Sources(Console console) {
        this.console = console;
    }

    /** A lone hyphen is standard input. */
    ByteSource open(Path path) {
        ByteSource source;
        if (path.toString().equals("-")) {
            if (tookStandardInput) {
                throw new UsageException("standard input (-) can be only one of the files.");
            }
            tookStandardInput = true;
            source = new StreamSource("standard input", -1, false, console::in);
            noteFileOnStandardInput();
        } else {
            source = FileSource.of(path);
            paths.add(path);
        }
        opened.add(source);
        return source;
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

    List<ByteSource> open(List<Path> several) {
        List<ByteSource> sources = new ArrayList<>();
        for (Path path : several) {
            sources.add(open(path));
        }
        return sources;
    }

    List<Path> paths() {
        return paths;
    }

    @Override
    public void close() throws IOException {
        for (ByteSource source : opened) {
            source.close();
        }
    }
}
