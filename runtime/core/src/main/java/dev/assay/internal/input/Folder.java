package dev.assay.internal.input;

import dev.assay.InputException;
import dev.assay.spi.format.support.FileNames;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The files that a folder stands for, wherever it is kept. */
public final class Folder {
    /** Only a link that leads back up comes this far. */
    private static final int DEEPEST = 16;

    private static final Map<String, String> TABLE_LOGS = Map.of("_delta_log", "Delta", ".hoodie", "Hudi");
    private static final Set<String> TABLES =
            Set.of("jsonl", "ndjson", "json", "csv", "tsv", "xlsx", "parquet", "eval");

    private Folder() {}

    /** Returns a folder's files, those of its subfolders included, or else the path itself. */
    public static List<Path> files(Path path) {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        Map<String, Path> byName = new HashMap<>();
        list(path, "", 0, byName);
        List<Path> files = choose(path.toString(), byName.keySet()).stream()
                .map(byName::get)
                .toList();
        if (files.isEmpty()) {
            throw new InputException(
                    path
                            + " is a folder without files, but for backups and those that start with _ or a dot. Check the path.");
        }
        return files;
    }

    /** Given the paths within a folder, with slashes, returns those that are its corpus, in the order of reading. */
    public static List<String> choose(String folder, Collection<String> paths) {
        List<String> chosen = new ArrayList<>();
        for (String path : paths) {
            boolean isPart = true;
            for (String name : path.split("/", -1)) {
                if (TABLE_LOGS.containsKey(name)) {
                    throw new InputException(
                            folder + " holds a " + TABLE_LOGS.get(name) + " table, whose folder keeps"
                                    + " the files that were overwritten. Export the table as Parquet, or name its current files.");
                }
                isPart &= !isHidden(name) && !Names.BACKUP.matcher(name).matches();
            }
            if (isPart) {
                chosen.add(path);
            }
        }
        chosen.sort(Folder::compareNaturally);
        refuseCopies(folder, chosen);
        return chosen;
    }

    private static boolean isHidden(String name) {
        return name.isEmpty() || name.startsWith("_") || name.startsWith(".");
    }

    /** A file that was unpacked, copied or saved in a second format would count twice. */
    private static void refuseCopies(String folder, List<String> paths) {
        Map<String, String> byOriginal = new HashMap<>();
        for (String path : paths) {
            String name = FileNames.unpacked(path);
            String original =
                    TABLES.contains(FileNames.extension(name)) ? name.substring(0, name.lastIndexOf('.')) + "." : name;
            String earlier = byOriginal.putIfAbsent(original, path);
            if (earlier != null) {
                throw copy(folder, earlier, path);
            }
        }
        byOriginal.forEach((name, path) -> {
            String original = byOriginal.get(Names.COPY.matcher(name).replaceFirst(""));
            if (original != null && !original.equals(path)) {
                throw copy(folder, original, path);
            }
        });
    }

    private static InputException copy(String folder, String one, String other) {
        return new InputException(folder + " has " + one + " and " + other
                + ", which may hold the same rows. Move one away, or name the files to score.");
    }

    /** Puts part-2 before part-10, and a subfolder's files in the place of its name. */
    static int compareNaturally(String one, String other) {
        int i = 0;
        int j = 0;
        while (i < one.length() && j < other.length()) {
            int oneEnd = endOfDigits(one, i);
            int otherEnd = endOfDigits(other, j);
            boolean numbers = oneEnd > i && otherEnd > j;
            int order = numbers
                    ? new BigInteger(one.substring(i, oneEnd)).compareTo(new BigInteger(other.substring(j, otherEnd)))
                    : Integer.compare(rank(one.charAt(i)), rank(other.charAt(j)));
            if (order != 0) {
                return order;
            }
            i = numbers ? oneEnd : i + 1;
            j = numbers ? otherEnd : j + 1;
        }
        int rest = Integer.compare(one.length() - i, other.length() - j);
        return rest != 0 ? rest : one.compareTo(other);
    }

    private static int endOfDigits(String text, int start) {
        int end = start;
        while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
            end++;
        }
        return end;
    }

    private static int rank(char c) {
        return c == '/' ? -1 : c;
    }

    private static void list(Path folder, String prefix, int depth, Map<String, Path> found) {
        if (depth == DEEPEST) {
            throw new InputException(
                    folder + " is " + DEEPEST + " folders deep. Look for a link that leads in a circle.");
        }
        try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder)) {
            for (Path entry : listing) {
                String name = String.valueOf(entry.getFileName());
                if (Files.isDirectory(entry) && !isHidden(name)) {
                    list(entry, prefix + name + "/", depth + 1, found);
                } else {
                    found.put(prefix + name, entry);
                }
            }
        } catch (IOException e) {
            throw new InputException(folder + " cannot be read. Check its permissions.");
        }
    }

    /** Compiled on first use, which a run on a single file never comes to. */
    private static final class Names {
        /** What editors, merges, Office and unfinished downloads leave beside a file. */
        static final Pattern BACKUP = Pattern.compile(
                "(?is).*(?:~|\\.(?:bak|backup|old|orig|save|swp|swo|tmp|crdownload)(?:\\.\\d+)?)|#.*#|~\\$.*");

        /** What file managers and browsers add to the name of a copy. */
        static final Pattern COPY = Pattern.compile(
                "(?i)(?:(?: -)? copy(?: \\(?\\d+\\)?)?| ?\\(\\d+\\)|\\.(?:bak|old|orig))(?=\\.[^./]*$|$)");

        private Names() {}
    }
}
