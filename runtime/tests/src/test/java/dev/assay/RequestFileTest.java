package dev.assay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.wire.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RequestFileTest {
    @Test
    void thePublishedSchemaIsThatOfTheSettings() throws IOException {
        Path current = Files.createDirectories(Path.of("target")).resolve("assay.schema.json");
        Files.writeString(current, Wire.writeIndented(RequestFile.schema()) + "\n");

        assertThat(Path.of("../../docs/assay.schema.json"))
                .as("after a change to the settings, copy runtime/tests/target/assay.schema.json to docs")
                .hasSameTextualContentAs(current);
    }

    @Test
    void theReaderKnowsEveryMemberOfTheSchema() {
        Map<?, ?> properties =
                (Map<?, ?>) Objects.requireNonNull(RequestFile.schema().get("properties"));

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
}
