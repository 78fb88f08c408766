package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.Report;
import dev.assay.api.Progress;
import dev.assay.internal.report.Figures;
import dev.assay.internal.report.UserText;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The three standard streams. Results go to the output; warnings, errors and progress to the error stream. */
final class Console {
    private final InputStream in;
    private final OutputStream out;
    private final PrintStream err;
    private final Style style;
    private final Style errorStyle;
    private final @Nullable ProgressBar bar;

    Console(InputStream in, OutputStream out, OutputStream err, boolean outIsTerminal, boolean errIsTerminal) {
        boolean colour = System.getenv("NO_COLOR") == null && !"dumb".equals(System.getenv("TERM"));
        this.in = in;
        this.out = out;
        this.err = new PrintStream(err, true, UTF_8);
        this.style = new Style(colour && outIsTerminal);
        this.errorStyle = new Style(colour && errIsTerminal);
        this.bar = errIsTerminal ? new ProgressBar(this.err, System::nanoTime) : null;
    }

    /** Java 17 cannot tell which one stream is a terminal, so the launcher says. */
    static Console system() {
        String terminals = System.getProperty("assay.terminals", "");
        return new Console(
                new FileInputStream(FileDescriptor.in),
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                terminals.contains("1"),
                terminals.contains("2"));
    }

    InputStream in() {
        return in;
    }

    Style style() {
        return style;
    }

    Progress progress() {
        return bar == null ? Progress.NONE : bar;
    }

    void print(String text) throws IOException {
        clearProgress();
        out.write(Style.withoutRareControls(text).getBytes(UTF_8));
    }

    void flush() throws IOException {
        clearProgress();
        out.flush();
    }

    void note(String message) {
        say(errorStyle.dim("note:"), message);
    }

    void warn(String message) {
        say(errorStyle.yellow("warning:"), message);
    }

    void error(String message) {
        say(errorStyle.red("error:"), message);
    }

    void gateFailed(String message) {
        say(errorStyle.red("gate failed:"), message);
    }

    /** Says which columns were picked by an alias, and what the report warns of. */
    void remarks(Map<String, String> columns, List<Report.Warning> warnings) {
        for (Map.Entry<String, String> column : columns.entrySet()) {
            note("read \"" + column.getKey() + "\" from the column \"" + column.getValue() + "\".");
        }
        for (Report.Warning warning : warnings) {
            warn(Figures.warning(warning));
        }
    }

    private void say(String label, String message) {
        clearProgress();
        err.print(label + " " + Style.printable(UserText.abridge(message)) + "\n");
    }

    private void clearProgress() {
        if (bar != null) {
            bar.clear();
        }
    }
}
