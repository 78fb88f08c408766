package dev.assay.metrics.models.internal.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.api.AssayException;
import dev.assay.api.EnvironmentException;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code make_pickles.py} writes the files with PyTorch. */
class TorchFileTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"zip", "older"})
    void findsEachFloatTensorWhereItLies(String layout) throws IOException {
        byte[] file = saved(layout);
        Map<String, Tensor> tensors = read(file);

        assertThat(tensors).containsOnlyKeys("matrix", "tied", "second_row", "turned", "half", "parameter");
        assertThat(tensors.get("tied")).isEqualTo(tensors.get("matrix"));
        assertThat(tensors.get("matrix").shape()).containsExactly(2L, 3L);
        assertThat(tensors.get("matrix").byColumn()).isFalse();
        assertThat(floats(file, tensors.get("matrix"))).containsExactly(1, 2, 3, 4, 5, 6);
        assertThat(floats(file, tensors.get("second_row"))).containsExactly(4, 5, 6);
        assertThat(floats(file, tensors.get("parameter"))).containsExactly(7);
        assertThat(tensors.get("turned"))
                .isEqualTo(new Tensor(
                        "w",
                        Tensor.Type.F32,
                        List.of(3L, 2L),
                        tensors.get("matrix").offset(),
                        24,
                        true));
        assertThat(tensors.get("half").type()).isEqualTo(Tensor.Type.F16);
    }

    @ParameterizedTest
    @CsvSource({
        "date, datetime.date",
        "module, torch.nn.modules.linear.Identity",
        "gaps, gaps between its numbers",
        "negated, negated",
        "protocol-4, instruction 0x95"
    })
    void refusesAnythingButPlainTensors(String name, String words) {
        assertThatThrownBy(() -> read(saved(name)))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll(words, "Nothing was run");
    }

    @Test
    void refusesAnUnlistedNameInTheOlderLayoutToo() throws IOException {
        String edited =
                new String(saved("older"), ISO_8859_1).replace("collections\nOrderedDict", "builtins\nbytearray");

        assertThatThrownBy(() -> read(edited.getBytes(ISO_8859_1)))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("builtins.bytearray");
    }

    @Test
    void namesAPointerFromGitLfs() {
        assertThatThrownBy(() -> read("version 1\noid sha256:0\n".getBytes(ISO_8859_1)))
                .hasMessageContaining("LFS");
    }

    @ParameterizedTest
    @ValueSource(strings = {"zip", "older"})
    void refusesAFileCutAnywhere(String layout) throws IOException {
        byte[] whole = saved(layout);
        for (int length = 0; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> read(cut), "cut at %d", length).isInstanceOf(EnvironmentException.class);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"zip", "older"})
    void anyDamageGivesACleanErrorOrTensorsInsideTheFile(String layout) throws IOException {
        byte[] whole = saved(layout);
        Random random = new Random(Long.getLong("seed", 7));
        int trials = Integer.getInteger("trials", 3000);
        int refused = 0;
        for (int trial = 0; trial < trials; trial++) {
            byte[] damaged = Damage.to(whole, random);
            try {
                for (Tensor tensor : read(damaged).values()) {
                    long elements = tensor.shape().stream().reduce(1L, Math::multiplyExact);
                    assertThat(tensor.length()).isEqualTo(elements * tensor.type().bytes);
                    assertThat(tensor.offset()).isBetween(0L, damaged.length - tensor.length());
                }
            } catch (AssayException e) {
                assertThat(e.getMessage()).hasLineCount(1).doesNotContain("Exception");
                refused++;
            }
        }
        assertThat(refused).isBetween(1, trials - 1);
    }

    private static byte[] saved(String name) throws IOException {
        return Files.readAllBytes(Path.of("src/test/resources/pickles", name + ".bin"));
    }

    private static float[] floats(byte[] file, Tensor tensor) {
        float[] values = new float[(int) tensor.length() / Float.BYTES];
        ByteBuffer.wrap(file, (int) tensor.offset(), (int) tensor.length())
                .order(ByteOrder.LITTLE_ENDIAN)
                .asFloatBuffer()
                .get(values);
        return values;
    }

    private Map<String, Tensor> read(byte[] content) throws IOException {
        // Writing over a file makes some file systems flush it.
        Files.deleteIfExists(folder.resolve("w"));
        Files.write(folder.resolve("w"), content);
        return TorchFile.read(folder, "w", EnvironmentException::new);
    }
}
