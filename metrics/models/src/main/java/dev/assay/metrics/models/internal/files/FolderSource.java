package dev.assay.metrics.models.internal.files;

import dev.assay.api.AssayException;
import dev.assay.api.EnvironmentException;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeSet;

/** A model in a user's folder, identified by a digest of the files that are read. */
final class FolderSource implements Source {
    private static final int DIGEST_LENGTH = 16;

    private final Path folder;
    private final Checksums checksums;

    FolderSource(Path folder, Environment environment) {
        this.folder = folder;
        this.checksums = new Checksums(environment);
    }

    @Override
    public Path folder() {
        return folder;
    }

    @Override
    public boolean fetch(String file) {
        return Files.isRegularFile(folder.resolve(file));
    }

    @Override
    public AssayException missing(String file, String advice) {
        return new UsageException("the model folder " + folder + " has no " + file + ". " + advice);
    }

    @Override
    public String repairAdvice() {
        return "Copy or save the model again.";
    }

    @Override
    public String pin(List<String> files) {
        StringBuilder listing = new StringBuilder();
        for (String file : new TreeSet<>(files)) {
            try {
                listing.append(checksums.sha256(folder.resolve(file)) + "  " + file + "\n");
            } catch (IOException e) {
                throw new EnvironmentException("cannot read " + folder.resolve(file) + " (" + e + ").", e);
            }
        }
        return Checksums.sha256(listing.toString()).substring(0, DIGEST_LENGTH);
    }
}
