package dev.assay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.internal.results.Trees;
import dev.assay.wire.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RequestFileTest {
    @Test
    void thePublishedSchemaIsThatOfTheSettings() throws IOException {
        Path current = Files.createDirectories(Path.of("target")).resolve("assay.schema.json");
        Files.writeString(current, Wire.writeIndented(schema()) + "\n");

        assertThat(Path.of("../../docs/assay.schema.json"))
                .as("after a change to the settings, copy runtime/tests/target/assay.schema.json to docs")
                .hasSameTextualContentAs(current);
    }

    @Test
    void theReaderKnowsEveryMemberOfTheSchema() {
        Map<?, ?> properties = (Map<?, ?>) Objects.requireNonNull(schema().get("properties"));

        assertThat(properties.keySet())
                .allSatisfy(member -> RequestFile.parse(("{\"" + member + "\": null}").getBytes(UTF_8), "a file")
                        .check());
    }

    @Test
    void opensAReleasedFile() {
        Request request = Request.fromMap(RequestFile.read(Path.of("src/test/resources/released/0.1.0/assay.json"))
                .settings(Map.of()));

        assertThat(request.metrics()).containsExactly("bleu", "rougeL:stem=true,as=stemmed");
        assertThat(request.by()).containsExactly("topic");
    }

    @Test
    void aModelBesideTheFileIsFoundThereAndOtherNamesStay(@TempDir Path folder) throws IOException {
        Path tuned = Files.createDirectory(folder.resolve("tuned"));
        RequestFile file = RequestFile.read(Files.writeString(folder.resolve("assay.json"), """
                {"metrics": ["bertscore:model=tuned,layer=2", "similarity:model=org/name", "judge:model=/srv/a.gguf"],
                 "models": {"new": "tuned", "old": "gpt2"}}"""));

        assertThat(file.settings(Map.of()))
                .containsEntry(
                        "metrics",
                        List.of(
                                "bertscore:model=" + tuned + ",layer=2",
                                "similarity:model=org/name",
                                "judge:model=/srv/a.gguf"))
                .containsEntry("models", Map.of("new", tuned.toString(), "old", "gpt2"));
        assertThat(file.files()).contains(tuned);
    }

    /** Returns the JSON Schema that {@code docs/assay.schema.json} publishes. */
    private static Map<String, @Nullable Object> schema() {
        Map<String, Object> properties = new LinkedHashMap<>();
        properties.put("$schema", property("string", "Where an editor finds this schema. Assay ignores it."));
        Map<String, @Nullable Object> references = property(
                List.of("string", "array"), "A file or folder of references, or several, relative to this file.");
        references.put("items", Map.of("type", "string"));
        properties.put("references", references);
        properties.put("qrels", property("string", "In place of references, the judgments of search results."));
        properties.put("baseline", property("string", "A file or folder of another system's rows, to compare with."));
        properties.put(
                "dataset", property("boolean", "In S3, score a folder as one corpus when _SUCCESS arrives in it."));
        for (Setting setting : Setting.values()) {
            if (setting.inJson()) {
                properties.put(setting.key(), setting.schema());
            }
        }
        Map<String, @Nullable Object> schema =
                Trees.object("$schema", "http://json-schema.org/draft-07/schema#", "title", "assay.json");
        schema.putAll(Trees.object("type", "object", "additionalProperties", false, "properties", properties));
        return schema;
    }

    private static Map<String, @Nullable Object> property(Object type, String description) {
        return Trees.object("type", type, "description", description);
    }
}
