package dev.assay.metrics.models.internal.network;

import java.util.Arrays;
import java.util.Random;

/** Seeded damage to a file, for fuzzing its reader. */
public final class Damage {
    private Damage() {}

    /** Returns a copy with one to three faults. */
    public static byte[] to(byte[] whole, Random random) {
        byte[] bytes = whole.clone();
        for (int faults = 1 + random.nextInt(3); faults > 0; faults--) {
            int at = random.nextInt(bytes.length);
            int run = Math.min(1 + random.nextInt(8), bytes.length - at);
            switch (random.nextInt(5)) {
                case 0 -> bytes[at] = (byte) random.nextInt(256);
                case 1 -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(8)));
                case 2 -> bytes[at] = whole[random.nextInt(whole.length)];
                case 3 -> Arrays.fill(bytes, at, at + run, new byte[] {0, 0x7F, -1}[random.nextInt(3)]);
                default -> System.arraycopy(whole, random.nextInt(whole.length - run + 1), bytes, at, run);
            }
        }
        return bytes;
    }
}
