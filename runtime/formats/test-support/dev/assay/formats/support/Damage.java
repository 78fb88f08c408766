package dev.assay.formats.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.InputException;
import dev.assay.api.BadRowException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;

/** Seeded damage may leave a file readable, but may never give anything but a clean error. */
public final class Damage {
    private static final int TRIALS = Integer.getInteger("assay.trials", 300);
    private static final byte[] TELLING = "\0\t\n\r \"',;:[]{}<>/\\-.019eE#".getBytes(UTF_8);

    public final Random random = new Random(6);

    public interface Trial {
        void run() throws IOException;
    }

    public static void expectCleanErrors(Trial trial) throws IOException {
        int refused = 0;
        for (int i = 0; i < TRIALS; i++) {
            try {
                trial.run();
            } catch (InputException | BadRowException e) {
                assertThat(e.getMessage()).endsWith(".").doesNotContain("Exception");
                refused++;
            }
        }
        assertThat(refused).isBetween(1, TRIALS - 1);
    }

    public byte[] to(byte[] original) {
        byte[] bytes = Arrays.copyOf(
                original, random.nextInt(10) == 0 ? 1 + random.nextInt(original.length) : original.length);
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
            bytes[random.nextInt(bytes.length)] =
                    random.nextBoolean() ? TELLING[random.nextInt(TELLING.length)] : (byte) random.nextInt(256);
        }
        return bytes;
    }
}
