package dev.assay.metrics.models.internal.network;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.api.EnvironmentException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SafetensorsTest {
    private static final String HEADER = """
            {"__metadata__":{"format":"pt"},"a":{"dtype":"F32","shape":[2,3],"data_offsets":[0,24]},\
            "ids":{"dtype":"I64","shape":[1],"data_offsets":[24,32]},\
            "b":{"dtype":"BF16","shape":[4],"data_offsets":[32,40]}}""";
    private static final List<String> ODD_VALUES = List.of(
            "-1", "0", "1e99", "9223372036854775807", "99999999999999999999", "null", "[]", "{}", "\"\"", "NaN", "[[");

    @TempDir
    Path folder;

    @Test
    void findsEachFloatTensor() throws IOException {
        long data = 8L + HEADER.length();

        assertThat(read(file(HEADER)))
                .isEqualTo(Map.of(
                        "a", new Tensor("w", Tensor.Type.F32, List.of(2L, 3L), data, 24),
                        "b", new Tensor("w", Tensor.Type.BF16, List.of(4L), data + 32, 8)));
    }

    @Test
    void refusesAFileCutAnywhere() {
        byte[] whole = file(HEADER);
        for (int length = 0; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> read(cut)).isInstanceOf(EnvironmentException.class);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "[2,3]|[3,3]|shape",
                "[32,40]|[30,38]|overlap",
                "[0,24]|[24,0]|not a range",
                "[2,3]|[-2,-3]|0 or more"
            })
    void namesWhatIsWrong(String from, String to, String words) {
        assertThatThrownBy(() -> read(file(HEADER.replace(from, to)))).hasMessageContaining(words);
    }

    @Test
    void anyDamageGivesACleanErrorOrTensorsInsideTheFile() throws IOException {
        Random random = new Random(7);
        int refused = 0;
        for (int trial = 0; trial < 5000; trial++) {
            byte[] damaged = damage(random);
            try {
                for (Tensor tensor : read(damaged).values()) {
                    long elements = tensor.shape().stream().reduce(1L, Math::multiplyExact);
                    assertThat(tensor.length()).isEqualTo(elements * tensor.type().bytes);
                    assertThat(tensor.offset()).isBetween(8L, damaged.length - tensor.length());
                }
            } catch (EnvironmentException e) {
                assertThat(e.getMessage()).hasLineCount(1);
                refused++;
            }
        }
        assertThat(refused).isBetween(1, 4999);
    }

    private static byte[] damage(Random random) {
        if (random.nextBoolean()) {
            return file(Pattern.compile("\\[[\\d,]*]|\\b\\d+|\"[A-Z]\\w+\"")
                    .matcher(HEADER.replace("[", random.nextBoolean() ? "[ " : "["))
                    .replaceAll(found -> random.nextInt(8) == 0
                            ? ODD_VALUES.get(random.nextInt(ODD_VALUES.size()))
                            : found.group()));
        }
        byte[] bytes = file(HEADER);
        for (int flips = 1 + random.nextInt(3); flips > 0; flips--) {
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
        }
        return bytes;
    }

    private static byte[] file(String header) {
        return ByteBuffer.allocate(8 + header.length() + 40)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(header.length())
                .put(header.getBytes(UTF_8))
                .array();
    }

    private Map<String, Tensor> read(byte[] content) throws IOException {
        Files.write(folder.resolve("w"), content);
        return Safetensors.read(folder, "w", EnvironmentException::new);
    }
}
