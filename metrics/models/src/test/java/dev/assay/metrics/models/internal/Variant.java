package dev.assay.metrics.models.internal;

import dev.assay.api.EnvironmentException;
import dev.assay.metrics.models.internal.files.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A tiny model with some settings changed, and what transformers makes of it. {@code make_variants.py} writes them. */
record Variant(Settings json) {
    static Stream<Variant> in(String file) throws IOException {
        return Files.readAllLines(Path.of("src/test/resources", file)).stream().map(Variant::parse);
    }

    static Variant parse(String json) {
        return new Variant(Settings.parse(json, EnvironmentException::new));
    }

    /** Returns a tiny model, from this module or else from bertscore's, with no changes. */
    static Variant of(String model) {
        Path here = Path.of("src/test/resources/tiny", model);
        Path folder = Files.exists(here) ? here : Path.of("../bertscore").resolve(here);
        return new Variant(parse("{}").json.put("model", folder.toString()));
    }

    /** Returns a tiny model with some keys of one file set. The changes are JSON members, with ' for ". */
    static Variant edited(String model, String file, String changes) {
        Settings edits = parse("{'%s':{%s}}".formatted(file, changes).replace('\'', '"')).json;
        return new Variant(of(model).json.put("edits", edits));
    }

    /** Copies the model into an empty folder, and makes the changes there. */
    Path saveIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(Path.of(json.text("model")))) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }
        if (json.has("replaces")) {
            Files.delete(folder.resolve(json.text("replaces")));
        }
        Settings edits = json.object("edits");
        for (String name : edits.keys()) {
            Path file = folder.resolve(name);
            if (edits.has(name)) {
                Settings content = parse(Files.exists(file) ? Files.readString(file) : "{}").json;
                edits.object(name)
                        .keys()
                        .forEach(key -> content.put(key, edits.object(name).get(key)));
                Files.writeString(file, content.toString());
            } else {
                Files.delete(file);
            }
        }
        return folder;
    }

    @Override
    public String toString() {
        return Path.of(json.text("model")).getFileName() + ", " + json.text("name", "");
    }
}
