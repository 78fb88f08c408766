package dev.assay.metrics.models.internal.runtime;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import dev.assay.api.EnvironmentException;
import dev.assay.metrics.models.internal.files.AtomicFiles;
import dev.assay.metrics.models.internal.files.Environment;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Loads ONNX Runtime and the tokenizer library, when a model is first opened and no sooner. */
public final class NativeLibraries {
    private static final String ONNX_PATH = "onnxruntime.native.path";
    private static final String TOKENIZERS_PATH = "RUST_LIBRARY_PATH";

    private static boolean loaded;

    private NativeLibraries() {}

    /** Loads the libraries from where the user says, from beside a native executable, or else from their jars. */
    public static synchronized void load() {
        if (loaded) {
            return;
        }
        try {
            if (System.getProperty(ONNX_PATH) == null) {
                List<String> names = List.of(fileName("onnxruntime"), fileName("onnxruntime4j_jni"));
                String resources = "ai/onnxruntime/native/" + system() + (isArm() ? "-aarch64/" : "-x64/");
                System.setProperty(
                        ONNX_PATH, locate("onnxruntime", resources, names).toString());
            }
            for (Path library : tokenizerLibraries()) {
                System.load(library.toAbsolutePath().toString());
            }
            OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL, "assay")
                    .setTelemetry(false);
        } catch (IOException | OrtException | LinkageError e) {
            throw new EnvironmentException(
                    "cannot load the native libraries that run models (" + (e.getCause() != null ? e.getCause() : e)
                            + "). They need Linux with glibc 2.34, macOS on Apple silicon, or 64-bit Windows.",
                    e);
        }
        loaded = true;
    }

    private static List<Path> tokenizerLibraries() throws IOException {
        String given = System.getProperty(TOKENIZERS_PATH, System.getenv(TOKENIZERS_PATH));
        if (given != null) {
            Path path = Path.of(given);
            return List.of(Files.isDirectory(path) ? path.resolve(fileName("tokenizers")) : path);
        }
        List<String> names = system().equals("win")
                ? List.of("libwinpthread-1.dll", "libgcc_s_seh-1.dll", "libstdc++-6.dll", fileName("tokenizers"))
                : List.of(fileName("tokenizers"));
        String resources = "native/lib/" + system() + (isArm() ? "-aarch64" : "-x86_64") + "/cpu/";
        return names.stream()
                .map(locate("tokenizers", resources, names)::resolve)
                .toList();
    }

    /** Returns a folder that holds all the named libraries. */
    private static Path locate(String library, String resources, List<String> names) throws IOException {
        if (System.getProperty("org.graalvm.nativeimage.imagecode") != null) {
            String executable = ProcessHandle.current().info().command().orElse("/proc/self/exe");
            Path beside = Path.of(executable).toRealPath().resolveSibling("");
            for (String name : names) {
                if (!Files.exists(beside.resolve(name))) {
                    throw new EnvironmentException(
                            name + " is missing. Put it beside the executable, in " + beside + ".");
                }
            }
            return beside;
        }
        return unpack(Environment.current().assayCache(), library, resources, names);
    }

    /** Unpacks into the cache, once for each version, or where that is read-only into a temporary folder. */
    static Path unpack(Path cache, String library, String resources, List<String> names) throws IOException {
        Map<String, URLConnection> entries = new LinkedHashMap<>();
        StringBuilder version = new StringBuilder(library);
        for (String name : names) {
            URL url = NativeLibraries.class.getResource("/" + resources + name);
            if (url == null) {
                throw new NoSuchFileException(resources + name);
            }
            URLConnection entry = url.openConnection();
            entries.put(name, entry);
            version.append('-')
                    .append(
                            entry instanceof JarURLConnection jar
                                    ? jar.getJarEntry().getCrc()
                                    : 0);
            version.append('.').append(entry.getContentLengthLong());
        }
        try {
            return copy(
                    entries, cache.resolve("native").resolve(version.toString()).toAbsolutePath());
        } catch (IOException readOnly) {
            Path temporary = Files.createTempDirectory("assay-" + library);
            temporary.toFile().deleteOnExit();
            names.forEach(name -> temporary.resolve(name).toFile().deleteOnExit());
            return copy(entries, temporary);
        }
    }

    private static Path copy(Map<String, URLConnection> entries, Path folder) throws IOException {
        for (Map.Entry<String, URLConnection> entry : entries.entrySet()) {
            Path file = folder.resolve(entry.getKey());
            if (!Files.isReadable(file) || Files.size(file) != entry.getValue().getContentLengthLong()) {
                try (InputStream content = entry.getValue().getURL().openStream()) {
                    AtomicFiles.write(file, content);
                }
            }
        }
        return folder;
    }

    private static String fileName(String library) {
        return System.mapLibraryName(library);
    }

    private static String system() {
        String name = System.getProperty("os.name");
        return name.startsWith("Windows") ? "win" : name.startsWith("Mac") ? "osx" : "linux";
    }

    private static boolean isArm() {
        return System.getProperty("os.arch").equals("aarch64");
    }
}
