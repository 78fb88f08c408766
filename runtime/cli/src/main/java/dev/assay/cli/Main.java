package dev.assay.cli;

import dev.assay.Engine;
import dev.assay.InputException;
import dev.assay.api.AssayException;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Runs the command line, and turns every failure into a sentence and an exit status. */
public final class Main {
    static final int GATE_FAILED = 1;
    static final int BAD_INPUT = 2;
    static final int ENVIRONMENT_FAILED = 3;

    private Main() {}

    public static void main(String[] args) {
        preloadMetrics();
        System.exit(run(args, Console.system()));
    }

    /** Loads the metrics' classes on another core while the flags are parsed. */
    private static void preloadMetrics() {
        // The task keeps any failure to itself; the command meets it again, and reports it.
        Thread thread = new Thread(new FutureTask<Engine>(Engine.builder()::build), "assay-preload");
        thread.setDaemon(true);
        thread.start();
    }

    static int run(String[] args, Console console) {
        try {
            int status = new Commands(args, console).execute();
            console.flush();
            return status;
        } catch (CommandLine.ParameterException e) {
            return fail(console, BAD_INPUT, describe(e));
        } catch (ClosedPipe e) {
            return ClosedPipe.STATUS;
        } catch (InputException | UsageException | InvalidPathException e) {
            return fail(console, BAD_INPUT, e.getMessage());
        } catch (AssayException e) {
            return fail(console, ENVIRONMENT_FAILED, e.getMessage());
        } catch (IOException | UncheckedIOException e) {
            return fail(
                    console,
                    ENVIRONMENT_FAILED,
                    "reading or writing failed: " + (e instanceof UncheckedIOException ? e.getCause() : e)
                            + ". Check the disk and the paths.");
        } catch (OutOfMemoryError e) {
            return fail(
                    console,
                    ENVIRONMENT_FAILED,
                    "out of memory. Use fewer --threads, or raise the heap with ASSAY_JAVA_OPTS=-Xmx4g.");
        } catch (RuntimeException | Error e) {
            StackTraceElement[] trace = e.getStackTrace();
            return fail(
                    console,
                    ENVIRONMENT_FAILED,
                    "a fault in Assay itself: " + e + (trace.length == 0 ? "" : " in " + trace[0])
                            + ". Please report it.");
        }
    }

    private static String describe(CommandLine.ParameterException e) {
        List<String> suggestions =
                e instanceof CommandLine.UnmatchedArgumentException unmatched ? unmatched.getSuggestions() : List.of();
        return e.getMessage() + "."
                + (suggestions.isEmpty() ? "" : " Did you mean " + String.join(" or ", suggestions) + "?") + " See \""
                + e.getCommandLine().getCommandSpec().qualifiedName() + " --help\".";
    }

    private static int fail(Console console, int status, @Nullable String message) {
        console.error(String.valueOf(message));
        return status;
    }
}
