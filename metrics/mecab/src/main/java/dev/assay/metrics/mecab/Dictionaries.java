package dev.assay.metrics.mecab;

import dev.assay.api.EnvironmentException;
import dev.assay.api.Segmenter;
import java.io.File;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the installed dictionaries, and keeps them once loaded for as long as memory allows. */
final class Dictionaries {
    private static final Path LAMBDA_LAYER = Path.of("/opt/assay/dictionaries");
    private static final Map<String, SoftReference<Dictionary>> LOADED = new HashMap<>();

    private Dictionaries() {}

    static Segmenter open(Edition edition) {
        Dictionary dictionary = loaded(edition);
        return Segmenter.of(edition.name() + "-" + edition.version(), text -> Lattice.morphemes(dictionary, text));
    }

    /** Returns the folders to look in. The first is where a missing dictionary should go. */
    static List<Path> folders(Map<String, String> environment) {
        String named = environment.getOrDefault("ASSAY_DICTIONARIES", "");
        List<Path> folders = new ArrayList<>();
        for (String folder : named.split(File.pathSeparator, -1)) {
            if (!folder.isBlank()) {
                folders.add(Path.of(folder));
            }
        }
        folders.add(userCache(environment).resolve("assay/dictionaries"));
        folders.add(LAMBDA_LAYER);
        return folders;
    }

    /** The JVM's user.home ignores HOME, which containers and CI runners often change. */
    private static Path userCache(Map<String, String> environment) {
        String cache = environment.getOrDefault("XDG_CACHE_HOME", "");
        String home = environment.getOrDefault("HOME", "");
        return cache.isBlank()
                ? Path.of(home.isBlank() ? System.getProperty("user.home") : home, ".cache")
                : Path.of(cache);
    }

    static Dictionary load(Edition edition, List<Path> folders) {
        for (Path folder : folders) {
            Path files = folder.resolve(edition.folder());
            if (Files.isDirectory(files)) {
                try {
                    return new Dictionary(files, edition);
                } catch (IOException e) {
                    throw new EnvironmentException(
                            "the dictionary in " + files + " is damaged, or is not version " + edition.version() + " ("
                                    + e.getMessage() + "). Install it again: " + command(edition, folder),
                            e);
                }
            }
        }
        throw new EnvironmentException("the dictionary " + edition.name()
                + " is not installed. Set ASSAY_DICTIONARIES to a folder that pip put it in, or run: "
                + command(edition, folders.get(0)));
    }

    private static synchronized Dictionary loaded(Edition edition) {
        SoftReference<Dictionary> kept = LOADED.get(edition.name());
        Dictionary dictionary = kept == null ? null : kept.get();
        if (dictionary == null) {
            dictionary = load(edition, folders(System.getenv()));
            LOADED.put(edition.name(), new SoftReference<>(dictionary));
        }
        return dictionary;
    }

    private static String command(Edition edition, Path folder) {
        return "pip install --upgrade --target \"" + folder + "\" " + edition.name() + "==" + edition.version();
    }
}
