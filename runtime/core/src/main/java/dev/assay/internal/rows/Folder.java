package dev.assay.internal.rows;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The files that a path stands for. */
public final class Folder {
    /** Only a link that leads back up comes this far. */
    private static final int DEEPEST = 16;

    private Folder() {}

    /** Returns a folder's files by name, those of its subfolders included, or else the path itself. */
    public static List<Path> files(Path path) {
        List<Path> files = new ArrayList<>();
        add(path, 0, files);
        if (files.isEmpty()) {
            throw new BadInputException(
                    path + " is a folder without files, but for those that start with _ or a dot. Check the path.");
        }
        return files;
    }

    private static void add(Path path, int depth, List<Path> files) {
        if (!Files.isDirectory(path)) {
            files.add(path);
            return;
        }
        if (depth == DEEPEST) {
            throw new BadInputException(
                    path + " is " + DEEPEST + " folders deep. Look for a link that leads in a circle.");
        }
        List<Path> entries = new ArrayList<>();
        try (DirectoryStream<Path> listing = Files.newDirectoryStream(path)) {
            listing.forEach(entries::add);
        } catch (IOException e) {
            throw new BadInputException(path + " cannot be read. Check its permissions.");
        }
        Collections.sort(entries);
        for (Path entry : entries) {
            String name = String.valueOf(entry.getFileName());
            if (!name.startsWith("_") && !name.startsWith(".")) {
                add(entry, depth + 1, files);
            }
        }
    }
}
