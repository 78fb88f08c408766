package dev.assay.internal.settings;

import dev.assay.api.UsageException;
import dev.assay.internal.input.Folder;
import dev.assay.internal.spec.Spec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Finds what an {@code assay.json} on a disk names. A pull request may edit that file, and what is read can end up in a
 * report or at a judge. So a path must stay within the project, and out of hidden files such as {@code .git} and {@code .env}.
 */
public final class ProjectPaths {
    private static final String HUB_ID = "\\w[\\w.-]*(/\\w[\\w.-]*)?";

    private final Path folder;

    public ProjectPaths(Path file) {
        this.folder = file.resolveSibling("");
    }

    /** Returns where a name leads, with no check. */
    public Path resolve(String name) {
        try {
            return folder.resolve(name);
        } catch (InvalidPathException e) {
            throw new UsageException("\"" + name + "\" is not a path: " + e.getReason() + ".");
        }
    }

    /** Returns a file or a folder of rows. */
    public Path rows(String name) {
        if (name.contains("://")) {
            throw new UsageException(
                    name + " is not on a disk. Write a path relative to this file, or give one in the command.");
        }
        Path path = inProject(resolve(name));
        Folder.files(path).forEach(this::inProject);
        return path;
    }

    /** Returns a model's name, as a path from the working directory if it is one beside the file. */
    public String model(String name) {
        Path path = resolve(name);
        if (Files.exists(path) || !name.matches(HUB_ID)) {
            // "./" keeps a name that starts with ~ from being read as the home folder.
            return (path.toString().startsWith("~") ? "./" : "") + inProject(path);
        }
        if (Files.exists(Path.of(name))) {
            inProject(Path.of(name));
        }
        return name;
    }

    /** Returns some specs with each model's name replaced. */
    public static String withModels(String specs, UnaryOperator<String> replacement) {
        if (!specs.contains("model")) {
            return specs;
        }
        return Spec.parse(List.of(specs)).stream()
                .map(spec -> {
                    Map<String, String> options = new LinkedHashMap<>(spec.options());
                    // A judge's model is the endpoint's name for it, whatever that looks like.
                    if (!spec.id().equalsIgnoreCase("judge")) {
                        options.replaceAll((option, value) ->
                                option.equals("model") || option.endsWith("_model") ? replacement.apply(value) : value);
                    }
                    return new Spec(spec.id(), options).text();
                })
                .collect(Collectors.joining(","));
    }

    private Path inProject(Path path) {
        try {
            Path home = folder.toRealPath();
            Path real = Files.exists(path)
                    ? path.toRealPath()
                    : home.resolve(folder.toAbsolutePath().relativize(path.toAbsolutePath()))
                            .normalize();
            Path root = root(home);
            if (!real.startsWith(root)) {
                throw new UsageException(path + " lies outside the project, " + root
                        + ". A pull request may edit this file, so give such a path in the command.");
            }
            for (Path step : home.relativize(real)) {
                if (step.toString().startsWith(".") && !step.toString().equals("..")) {
                    throw new UsageException(path + " leads into the hidden " + step
                            + ". A pull request may edit this file, so give such a path in the command.");
                }
            }
            return path;
        } catch (IOException e) {
            throw new UsageException(path + " cannot be read. Check the path and its permissions.");
        }
    }

    /** Returns the git repository around a folder; without one, the working directory if it holds the folder. */
    private static Path root(Path home) throws IOException {
        for (Path above = home; above != null; above = above.getParent()) {
            if (Files.exists(above.resolve(".git"))) {
                return above;
            }
        }
        Path working = Path.of("").toRealPath();
        // A container often starts in /, which would let every path in.
        return home.startsWith(working) && working.getParent() != null ? working : home;
    }
}
