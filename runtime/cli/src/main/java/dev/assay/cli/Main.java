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
import picocli.CommandLine.Command;

/** Parses the command line, and turns every failure into a sentence and an exit status. */
@Command(
        name = "assay",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        synopsisSubcommandLabel = "COMMAND",
        description = "Scores LLM output: BLEU, ROUGE, chrF, MRR, perplexity, BERTScore and their kin.",
        footer = {
            "",
            "Exit status: 0 done, 1 a gate failed, 2 bad input or usage, 3 the environment or a plugin failed.",
            "Run \"assay COMMAND --help\" for a command's flags."
        })
public final class Main {
    static final int GATE_FAILED = 1;
    static final int BAD_INPUT = 2;
    static final int ENVIRONMENT_FAILED = 3;

    private static final List<String> COMMANDS =
            List.of("score", "compare", "rank", "explain", "metrics", "models", "serve");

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
            int status = execute(parser(args, console), args, console);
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

    private static Subcommand create(String name, Console console) {
        return switch (name) {
            case "score" -> new ScoreCommand(console);
            case "compare" -> new CompareCommand(console);
            case "rank" -> new RankCommand(console);
            case "explain" -> new ExplainCommand(console);
            case "metrics" -> new MetricsCommand(console);
            case "models" -> new ModelsCommand(console);
            case "serve" -> new ServeCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }

    static CommandLine parser(String[] args, Console console) {
        CommandLine parser = new CommandLine(new Main());
        // Reading a command's annotations takes time that a short run feels, so only the one named is read.
        for (String name : args.length > 0 && COMMANDS.contains(args[0]) ? List.of(args[0]) : COMMANDS) {
            parser.addSubcommand(name, create(name, console));
        }
        return parser.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(100);
    }

    private static int execute(CommandLine parser, String[] args, Console console) throws IOException {
        List<CommandLine> parsed = parser.parseArgs(args).asCommandLineList();
        CommandLine last = parsed.get(parsed.size() - 1);
        Object command = last.getCommand();
        if (last.isVersionHelpRequested() || parser.isVersionHelpRequested()) {
            console.print(Version.text() + "\n");
            return 0;
        }
        boolean help = last.isUsageHelpRequested() || parser.isUsageHelpRequested();
        if (!help && command instanceof Subcommand subcommand) {
            return subcommand.run();
        }
        console.print(last.getUsageMessage(console.hasColour() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF));
        return help ? 0 : BAD_INPUT;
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
