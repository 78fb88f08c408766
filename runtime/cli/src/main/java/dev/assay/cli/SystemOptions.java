package dev.assay.cli;

import dev.assay.Input;
import dev.assay.RequestFile;
import dev.assay.Setting;
import dev.assay.api.UsageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The ways of naming several systems' rows. */
final class SystemOptions {
    private final Flags.Several<String> files;
    private final Flags.Several<Path> references;
    private final Flags.One<Path> qrels;

    SystemOptions(Flags flags) {
        files = flags.operands(String.class, "[NAME=]FILE", "One file for each system.");
        references = flags.several(
                Path.class,
                "--references",
                "FILE",
                "References that all the systems share. Repeat the flag for several.");
        qrels = flags.one(Path.class, "--qrels", "FILE", "Judgments; the systems are then runs.");
    }

    /** A lone file is held against any baseline that {@code --config} names. */
    List<Input> open(Sources sources, RunOptions options) {
        boolean inOneFile = options.isSet(Setting.SYSTEMS_FROM) || options.isSet(Setting.MODELS);
        List<Path> baseline =
                files.values().size() == 1 && !inOneFile ? sources.configured(RequestFile.BASELINE) : List.of();
        if (baseline.size() + files.values().size() < (inOneFile ? 1 : 2)) {
            throw new UsageException(
                    "name a FILE for each of two systems or more, or one FILE with --systems-from FIELD or --models NAME=MODEL.");
        }
        Sources.Gold gold = sources.gold(references.values(), qrels.value());
        List<Input> systems = new ArrayList<>();
        for (Path path : baseline) {
            systems.add(gold.beside(sources.open(path).named(path.toString())));
        }
        for (String argument : files.values()) {
            systems.add(gold.beside(named(argument, sources)));
        }
        return systems;
    }

    /** A path may hold an equals sign, as {@code lr=0.1/out.jsonl} does, so a file that exists comes first. */
    private static Input named(String argument, Sources sources) {
        int equals = argument.indexOf('=');
        if (equals <= 0 || Files.exists(Path.of(argument))) {
            Path path = Path.of(argument);
            return sources.open(path).named(path.toString());
        }
        return sources.open(Path.of(argument.substring(equals + 1))).named(argument.substring(0, equals));
    }
}
