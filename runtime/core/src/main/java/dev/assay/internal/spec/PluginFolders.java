package dev.assay.internal.spec;

import dev.assay.api.EnvironmentException;
import dev.assay.api.Message;
import dev.assay.api.Metric;
import dev.assay.api.UsageException;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the plugins in some folders. Each jar that provides a metric or a tokeniser is a plugin, and sees the
 * jars beside it that provide none. A subfolder is laid out in the same way, which keeps one plugin's libraries from another's.
 */
public final class PluginFolders {
    private PluginFolders() {}

    /** Splits a list of folders such as {@code ASSAY_PLUGINS}, which is written like {@code PATH}. */
    public static List<Path> parse(@Nullable String list) {
        List<Path> folders = new ArrayList<>();
        for (String folder : list == null ? new String[0] : list.split(File.pathSeparator, -1)) {
            try {
                if (!folder.isBlank()) {
                    folders.add(Path.of(folder));
                }
            } catch (InvalidPathException e) {
                throw new UsageException("ASSAY_PLUGINS holds \"" + folder + "\", which is not a path.");
            }
        }
        return folders;
    }

    static List<PluginLoader> open(List<Path> folders) {
        if (System.getProperty("org.graalvm.nativeimage.imagecode") != null) {
            throw new EnvironmentException(
                    "a native build of Assay cannot load the plugins in " + folders.get(0)
                            + ". Link a plugin in by building with -Dnative -Dassay.plugin=/absolute/path.jar, or use the JVM build.");
        }
        List<PluginLoader> plugins = new ArrayList<>();
        Set<Path> seen = new HashSet<>();
        for (Path folder : folders) {
            if (!Files.isDirectory(folder)) {
                throw new UsageException(Message.of(
                        "there is no plugin folder " + folder + ". Name the folder that holds the jars, with ",
                        Message.setting("plugins"),
                        " or ASSAY_PLUGINS."));
            }
            try {
                List<Path> places = new ArrayList<>(List.of(folder));
                places.addAll(list(folder, Files::isDirectory));
                for (Path place : places) {
                    if (seen.add(place.toRealPath())) {
                        plugins.addAll(pluginsIn(place));
                    }
                }
            } catch (IOException e) {
                throw new EnvironmentException("the plugin folder " + folder + " cannot be read: " + e + ".", e);
            }
        }
        return plugins;
    }

    private static List<PluginLoader> pluginsIn(Path folder) throws IOException {
        List<Path> providers = new ArrayList<>();
        List<Path> libraries = new ArrayList<>();
        for (Path jar : list(folder, PluginFolders::isJar)) {
            (PluginJar.checkAndFindProviders(jar) ? providers : libraries).add(jar);
        }
        if (providers.isEmpty() && !libraries.isEmpty()) {
            throw new EnvironmentException("no jar in " + folder + " provides a metric. Add META-INF/services/"
                    + Metric.class.getName() + " to " + libraries.get(0).getFileName()
                    + ", or if it is a library, move it beside its plugin.");
        }
        List<PluginLoader> plugins = new ArrayList<>();
        for (Path jar : providers) {
            plugins.add(PluginLoader.of(jar, libraries));
        }
        return plugins;
    }

    private static boolean isJar(Path path) {
        return path.toString().toLowerCase(Locale.ROOT).endsWith(".jar") && !Files.isDirectory(path);
    }

    /** Leaves out hidden entries, such as the copies that a Kubernetes volume or a macOS archive keeps. */
    private static List<Path> list(Path folder, Predicate<Path> wanted) throws IOException {
        List<Path> paths = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                if (!entry.getFileName().toString().startsWith(".") && wanted.test(entry)) {
                    paths.add(entry);
                }
            }
        }
        Collections.sort(paths);
        return paths;
    }
}
