package dev.assay.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine;

/** Parses the arguments, and runs the command that they name. */
final class Commands {
    private static final List<String> NAMES =
            List.of("score", "compare", "rank", "agree", "explain", "metrics", "models", "serve");

    final CommandLine parser;

    private final String[] args;
    private final Console console;
    private final Map<String, Subcommand> byName = new HashMap<>();

    Commands(String[] args, Console console) {
        this.args = args;
        this.console = console;
        // picocli would search every jar for Groovy, and load these classes to find their converters by reflection.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.(sql|time|nio.file).*");
        Flags own = new Flags("assay");
        own.describe("Scores LLM output: BLEU, ROUGE, chrF, MRR, perplexity, BERTScore and their kin.")
                .synopsisSubcommandLabel("COMMAND")
                .footer(
                        "",
                        "Exit status: 0 done, 1 a gate failed, 2 bad input or usage, 3 the environment or a plugin failed.",
                        "Run \"assay COMMAND --help\" for a command's flags.");
        parser = new CommandLine(own.finish());
        // A short run would feel the time to declare the other commands.
        for (String name : args.length > 0 && NAMES.contains(args[0]) ? List.of(args[0]) : NAMES) {
            Flags flags = new Flags(name);
            byName.put(name, create(name, flags));
            parser.addSubcommand(name, flags.finish());
        }
        parser.registerConverter(Path.class, new ToPath())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(100);
    }

    /** Returns the exit status. */
    int execute() throws IOException {
        List<CommandLine> parsed = parser.parseArgs(args).asCommandLineList();
        CommandLine last = parsed.get(parsed.size() - 1);
        if (last.isVersionHelpRequested() || parser.isVersionHelpRequested()) {
            String version = Commands.class.getPackage().getImplementationVersion();
            console.print("assay " + Objects.requireNonNullElse(version, "(not packaged)") + "\n");
            return 0;
        }
        boolean help = last.isUsageHelpRequested() || parser.isUsageHelpRequested();
        Subcommand command = byName.get(last.getCommandName());
        if (!help && command != null) {
            return command.run();
        }
        console.print(last.getUsageMessage(console.hasColour() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF));
        return help ? 0 : Main.BAD_INPUT;
    }

    /** As a lambda, this would keep all of picocli's converters out of the launcher's class archive. */
    private static final class ToPath implements CommandLine.ITypeConverter<Path> {
        @Override
        public Path convert(String name) {
            return Path.of(name);
        }
    }

    private Subcommand create(String name, Flags flags) {
        return switch (name) {
            case "score" -> new ScoreCommand(console, flags);
            case "compare" -> new CompareCommand(console, flags);
            case "rank" -> new RankCommand(console, flags);
            case "agree" -> new AgreeCommand(console, flags);
            case "explain" -> new ExplainCommand(console, flags);
            case "metrics" -> new MetricsCommand(console, flags);
            case "models" -> new ModelsCommand(console, flags);
            case "serve" -> new ServeCommand(flags);
            default -> throw new IllegalArgumentException(name);
        };
    }
}
