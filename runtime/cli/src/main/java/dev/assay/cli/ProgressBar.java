package dev.assay.cli;

import dev.assay.Format;
import dev.assay.api.Progress;
import java.io.PrintStream;
import java.util.function.LongSupplier;

/** One line on a terminal, which appears only once work has lasted long enough to wonder about. */
final class ProgressBar implements Progress {
    private static final long QUIET_NANOS = 700_000_000;
    private static final long FRAME_NANOS = 100_000_000;
    private static final int WIDTH = 24;
    private static final int LONGEST_TASK = 36;

    private final PrintStream terminal;
    private final LongSupplier clock;
    private String task = "";
    private long taskStart;
    private long nextFrame;
    private boolean showing;

    ProgressBar(PrintStream terminal, LongSupplier clock) {
        this.terminal = terminal;
        this.clock = clock;
        this.nextFrame = clock.getAsLong() + QUIET_NANOS;
    }

    @Override
    public synchronized void update(String task, long done, long total) {
        long now = clock.getAsLong();
        if (!task.equals(this.task)) {
            this.task = task;
            taskStart = now;
        }
        if (now - nextFrame < 0) {
            return;
        }
        nextFrame = now + FRAME_NANOS;
        showing = true;
        String label = Format.TABLE.escape(task);
        terminal.print("\r\033[K" + label.substring(0, Math.min(label.length(), LONGEST_TASK)) + " "
                + state(done, total, (now - taskStart) / 1e9));
        terminal.flush();
    }

    synchronized void clear() {
        if (showing) {
            terminal.print("\r\033[K");
            terminal.flush();
            showing = false;
        }
    }

    private static String state(long done, long total, double seconds) {
        if (total <= 0) {
            return Math.round(seconds) + " s";
        }
        double share = Math.min(1, (double) done / total);
        int filled = (int) (share * WIDTH);
        String left = share > 0 && seconds > 0.5 ? ", " + (long) Math.ceil(seconds / share - seconds) + " s left" : "";
        return "━".repeat(filled) + "·".repeat(WIDTH - filled) + " " + (int) (100 * share) + "%" + left;
    }
}
