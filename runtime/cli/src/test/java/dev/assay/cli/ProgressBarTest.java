package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
    @Test
    void appearsOnlyOnLongWorkAndLeavesNothingBehind() {
        ByteArrayOutputStream terminal = new ByteArrayOutputStream();
        AtomicLong nanos = new AtomicLong();
        ProgressBar bar = new ProgressBar(new PrintStream(terminal, true, UTF_8), nanos::get);

        bar.update("Scoring", 1, 100);
        assertThat(terminal.size()).isZero();

        nanos.set(2_000_000_000);
        bar.update("Scoring", 25, 100);
        bar.clear();
        assertThat(terminal.toString(UTF_8))
                .contains("Scoring", "25%, 6 s left")
                .endsWith("\r\033[K");
    }
}
