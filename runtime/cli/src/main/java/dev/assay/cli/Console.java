package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.Format;
import dev.assay.Gate;
import dev.assay.Outcome;
import dev.assay.Report;
import dev.assay.api.Progress;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The three standard streams. Results go to the output; warnings, errors and progress to the error stream. */
final class Console {
    private static final int MOST_GATES = 20;

    private final InputStream in;
    private final OutputStream out;
    private final PrintStream err;
    private final boolean outHasColour;
    private final boolean errHasColour;
    private final @Nullable ProgressBar bar;

    Console(InputStream in, OutputStream out, OutputStream err, boolean outIsTerminal, boolean errIsTerminal) {
        boolean colour = System.getenv("NO_COLOR") == null && !"dumb".equals(System.getenv("TERM"));
        this.in = in;
        this.out = out;
        this.err = new PrintStream(err, true, UTF_8);
        this.outHasColour = colour && outIsTerminal;
        this.errHasColour = colour && errIsTerminal;
        this.bar = errIsTerminal ? new ProgressBar(this.err, System::nanoTime) : null;
    }

    /** Java cannot tell which one stream is a terminal, so the launcher says. A native executable has no launcher. */
    static Console system() {
        String terminals = System.getProperty("assay.terminals");
        return new Console(
                new FileInputStream(FileDescriptor.in),
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                terminals == null ? isTerminal(1) : terminals.contains("1"),
                terminals == null ? isTerminal(2) : terminals.contains("2"));
    }

    private static boolean isTerminal(int descriptor) {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
                    .startsWith("/dev/pts");
        } catch (IOException notLinux) {
            return false;
        }
    }

    InputStream in() {
        return in;
    }

    /** Returns the output, for rows that are written as they come. */
    OutputStream rows() {
        return new FilterOutputStream(out) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                Console.this.write(bytes, offset, length);
            }
        };
    }

    boolean hasColour() {
        return outHasColour;
    }

    Progress progress() {
        return bar == null ? Progress.NONE : bar;
    }

    /** A reader that stops early changes nothing else: the warnings and the gates' verdict still count. */
    void print(String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        try {
            write(bytes, 0, bytes.length);
        } catch (ClosedPipe e) {
            // Nobody wants the rest.
        }
    }

    void flush() throws IOException {
        clearProgress();
        out.flush();
    }

    /** Prints an outcome with its remarks, and returns the exit status. */
    int report(Outcome outcome, OutputFormat format) throws IOException {
        print(outcome.render(format.format(), outHasColour));
        return remarks(outcome);
    }

    /** Says which columns were picked by an alias, what an outcome warns of, and which gates failed. Returns the exit status. */
    int remarks(Outcome outcome) {
        for (Map.Entry<String, String> column : outcome.columns().entrySet()) {
            note("read \"" + column.getKey() + "\" from the column \"" + column.getValue() + "\".");
        }
        for (Report.Warning warning : outcome.warnings()) {
            warning(warning.describe());
        }
        int failed = 0;
        for (Gate gate : outcome.gates()) {
            if (!gate.passed() && ++failed <= MOST_GATES) {
                say("31", "gate failed:", gate.message());
            }
        }
        if (failed > MOST_GATES) {
            say("31", "gate failed:", "and " + (failed - MOST_GATES) + " more, which --format json lists.");
        }
        return failed == 0 ? 0 : Main.GATE_FAILED;
    }

    void warning(String message) {
        say("33", "warning:", message);
    }

    void note(String message) {
        say("2", "note:", message);
    }

    void error(String message) {
        say("31", "error:", message);
    }

    private void write(byte[] bytes, int offset, int length) throws IOException {
        clearProgress();
        try {
            out.write(bytes, offset, length);
        } catch (IOException e) {
            ClosedPipe.throwIfCause(e);
            throw e;
        }
    }

    private void say(String ansiColour, String label, String message) {
        clearProgress();
        err.print((errHasColour ? "\033[" + ansiColour + "m" + label + "\033[0m" : label) + " "
                + Format.TABLE.escape(message) + "\n");
    }

    private void clearProgress() {
        if (bar != null) {
            bar.clear();
        }
    }
}
