package dev.assay.metrics.spm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.api.UsageException;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class SentencePieceTest {
    private final SentencePiece provider = new SentencePiece();

    static Path model(String name) {
        return Path.of("src/test/resources", name + ".model");
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/golden.csv")
    void equalsSentencePiece(String name, String line, String pieces) {
        assertThat(String.join("/", provider.open(model(name)).tokens(URLDecoder.decode(line, UTF_8))))
                .isEqualTo(URLDecoder.decode(pieces, UTF_8));
    }

    @Test
    void pinsTheModelByTheStartOfItsSha256() {
        assertThat(provider.open(model("bpe")).data()).isEqualTo("afcd0d7ea1847a8f");
    }

    @Test
    void saysWhatItNeeds() {
        assertThatThrownBy(provider::open).isInstanceOf(UsageException.class).hasMessageContaining("spm_model=FILE");
        assertThatThrownBy(() -> provider.open(model("absent"))).hasMessageContaining("there is no file");
        assertThatThrownBy(() -> provider.open(model("char"))).hasMessageContaining("word or character model");
        assertThatThrownBy(() -> provider.open(Path.of("pom.xml"))).hasMessageContaining("another kind of file");
    }

    @Test
    void refusesEveryModelThatWasCutShort() throws IOException {
        byte[] whole = Files.readAllBytes(model("unigram-suffix"));
        for (int length = 0; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> new Model(cut)).hasMessageContaining("damaged");
        }
    }

    /** The format has no checksum, so a changed byte may leave another valid model. It then has another digest. */
    @Test
    void aDamagedModelIsRefusedCleanlyOrStillCutsText(@TempDir Path folder) throws IOException {
        Random random = new Random(9);
        int refused = 0;
        for (int trial = 0; trial < 3000; trial++) {
            byte[] bytes = Files.readAllBytes(model(trial % 3 == 0 ? "unigram-suffix" : "bpe"));
            for (int i = 1 + random.nextInt(3); i > 0; i--) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
            }
            try {
                assertThat(provider.open(Files.write(folder.resolve("damaged"), bytes))
                                .tokens("The ﬁne fe\u0301rry\u00A0😀 <sep> 出ます \uD800"))
                        .isNotEmpty();
            } catch (UsageException e) {
                assertThat(e).hasMessageContaining("that Assay can use: it is ");
                refused++;
            }
        }
        assertThat(refused).isBetween(500, 2900);
    }
}
