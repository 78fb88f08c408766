package dev.assay;

import dev.assay.api.AssayException;
import dev.assay.api.UsageException;
import dev.assay.internal.settings.ProjectPaths;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An {@code assay.json}: a request's settings, and the files to hold a system's rows against. Someone else may have written
 * it, so it names no output, no plugin and no address of a judge.
 *
 * <pre>{@code
 * RequestFile file = RequestFile.read(Path.of("eval/assay.json"));
 * Request request = Request.fromMap(file.settings(Map.of("ci", true)));
 * List<Path> references = file.paths(RequestFile.REFERENCES);
 * }</pre>
 */
public final class RequestFile {
    /** The member that names the references: a file or a folder, or an array of them. */
    public static final String REFERENCES = "references";

    /** The member that names the judgments of search results. */
    public static final String QRELS = "qrels";

    /** The member that names the rows of the system to compare with. */
    public static final String BASELINE = "baseline";

    /** The size of the largest file. */
    public static final int MOST_BYTES = 64 << 10;

    private static final List<String> INPUTS = List.of(REFERENCES, QRELS, BASELINE);
    private static final String DATASET = "dataset";

    private static final String OF_THE_MACHINE =
            "(?i).*(plugin|url|endpoint).*|(assay_)?judge.*|html|junit|format|output|threads";

    private final String name;
    private final Map<String, @Nullable Object> members;
    private final @Nullable Path file;

    private RequestFile(byte[] bytes, String name, @Nullable Path file) {
        if (bytes.length > MOST_BYTES) {
            throw new UsageException(name + " is larger than the limit of 64 KiB. Keep only the request in it.");
        }
        this.name = name;
        this.members = new LinkedHashMap<>(Caller.readJson(bytes, name));
        this.file = file;
        members.remove("$schema");
    }

    /** Reads and checks a file on a disk. */
    public static RequestFile read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            RequestFile read = new RequestFile(in.readNBytes(MOST_BYTES + 1), file.toString(), file);
            read.check();
            return read;
        } catch (IOException e) {
            throw new UsageException(
                    file + " cannot be read. Name an assay.json that exists, and check its permissions.");
        }
    }

    /** Parses a file that is kept elsewhere, and leaves its members for {@link #check}. Errors call it {@code name}. */
    public static RequestFile parse(byte[] bytes, String name) {
        return new RequestFile(bytes, name, null);
    }

    /**
     * Checks every member.
     *
     * @throws UsageException for one that is unknown or cannot work
     */
    public void check() {
        named(() -> {
            refuseOthersMembers();
            Request.fromMap(members, REFERENCES, QRELS, BASELINE, DATASET);
            if (members.get(DATASET) != null && !(members.get(DATASET) instanceof Boolean)) {
                throw new UsageException("the request's \"dataset\" must be true or false.");
            }
            for (String member : INPUTS) {
                Object value = members.get(member);
                boolean several = member.equals(REFERENCES);
                if ((value instanceof List && !several)
                        || !items(value).stream().allMatch(item -> item instanceof String path && !path.isBlank())) {
                    throw new UsageException("the request's \"" + member + "\" must be a path"
                            + (several ? ", or an array of paths." : "."));
                }
            }
            if (members.get(REFERENCES) != null && members.get(QRELS) != null) {
                throw new UsageException("give \"references\" for texts or \"qrels\" for a run, but not both.");
            }
            return members;
        });
    }

    /** Returns all the members, with the names of the references, the judgments and the baseline turned into addresses. */
    public Map<String, @Nullable Object> members(UnaryOperator<String> address) {
        Map<String, @Nullable Object> located = new LinkedHashMap<>(members);
        INPUTS.forEach(member -> located.computeIfPresent(member, (unused, value) -> replaced(value, address)));
        return located;
    }

    /**
     * Returns the settings of a file on a disk, by their {@link Setting#key}, with a model's path made relative to the working
     * directory. An override that is not null replaces the file's value, or in an object such as {@code fail_under} its key's.
     */
    public Map<String, @Nullable Object> settings(Map<String, ? extends @Nullable Object> overrides) {
        Map<String, @Nullable Object> settings = new LinkedHashMap<>(members);
        settings.keySet().removeAll(INPUTS);
        settings.remove(DATASET);
        if (overrides.get(Setting.METRICS.key()) != null) {
            settings.remove(Setting.METRICS.key());
        }
        named(() -> withModels(settings, project()::model));
        for (String key : overrides.keySet()) {
            Object value = overrides.get(key);
            if (settings.get(key) instanceof Map<?, ?> own && value instanceof Map<?, ?> others) {
                // Replacing the whole object would drop the file's other gates in silence.
                Map<Object, Object> merged = new LinkedHashMap<>(own);
                merged.putAll(others);
                settings.put(key, merged);
            } else if (value != null) {
                settings.put(key, value);
            }
        }
        return settings;
    }

    /**
     * Returns what a file on a disk names under {@link #REFERENCES}, {@link #QRELS} or {@link #BASELINE}.
     *
     * @throws UsageException if a path is hidden, or leads out of the git repository. Where there is none, the working
     *     directory stands for it if it holds the file, and else the file's folder.
     */
    public List<Path> paths(String member) {
        return named(() -> items(members.get(member)).stream()
                .map(path -> project().rows(String.valueOf(path)))
                .toList());
    }

    /** Returns a file on a disk, and those that it names which exist, whether or not a run reads them. No output should replace one. */
    public List<Path> files() {
        List<String> names = new ArrayList<>();
        UnaryOperator<String> note = path -> {
            names.add(path);
            return path;
        };
        return named(() -> {
            withModels(members(note), note);
            List<Path> files = new ArrayList<>(List.of(onDisk()));
            names.stream()
                    .filter(path -> !path.contains("://"))
                    .map(project()::resolve)
                    .filter(Files::exists)
                    .forEach(files::add);
            return files;
        });
    }

    /** Refuses what belongs to a request with rows of its own, or to whoever runs Assay. */
    private void refuseOthersMembers() {
        for (String member : members.keySet()) {
            // A file in S3 may have "systems", which is ignored: earlier releases accepted such files.
            if (members.get(member) != null && (member.equals("rows") || (member.equals("systems") && file != null))) {
                throw new UsageException("the request has \"" + member
                        + "\". Keep rows in a file of their own, and name any output in the command.");
            }
            if (member.matches(OF_THE_MACHINE)) {
                throw new UsageException(
                        "\"" + member + "\" cannot be in this file, which a pull request may edit. Outputs,"
                                + " plugins, threads and the judge's address come from the command or the environment.");
            }
        }
    }

    private static Map<String, @Nullable Object> withModels(
            Map<String, @Nullable Object> settings, UnaryOperator<String> model) {
        settings.computeIfPresent(
                Setting.METRICS.key(),
                (unused, value) -> replaced(value, specs -> ProjectPaths.withModels(specs, model)));
        settings.computeIfPresent(Setting.MODELS.key(), (unused, value) -> replaced(value, model));
        return settings;
    }

    /** Replaces a text, or each text of an array or an object. */
    private static Object replaced(Object value, UnaryOperator<String> replacement) {
        if (value instanceof Map<?, ?> object) {
            Map<Object, Object> copy = new LinkedHashMap<>(object);
            copy.replaceAll((key, item) -> replaced(item, replacement));
            return copy;
        }
        if (value instanceof List<?> array) {
            return array.stream().map(item -> replaced(item, replacement)).toList();
        }
        return value instanceof String text ? replacement.apply(text) : value;
    }

    private static List<?> items(@Nullable Object value) {
        return value == null ? List.of() : value instanceof List<?> array ? array : List.of(value);
    }

    private Path onDisk() {
        return Objects.requireNonNull(file, "only a file that was read from a disk has paths");
    }

    private ProjectPaths project() {
        return new ProjectPaths(onDisk());
    }

    /** Puts the file's name before any error. */
    private <T> T named(Supplier<T> work) {
        try {
            return work.get();
        } catch (AssayException e) {
            throw Caller.ANY.translate(
                    new UsageException(name + ": " + Caller.ANY.translate(e).getMessage()));
        }
    }
}
