package dev.assay.cli;

import dev.assay.Input;
import dev.assay.Request;
import dev.assay.api.UsageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The ways of naming several systems' rows. */
final class SystemOptions {
    @Parameters(arity = "0..*", paramLabel = "[NAME=]FILE", description = "One file for each system.")
    List<String> files = new ArrayList<>();

    @Option(
            names = "--references",
            paramLabel = "FILE",
            description = "References that all the systems share. Repeat the flag for several.")
    List<Path> references = new ArrayList<>();

    @Option(names = "--qrels", paramLabel = "FILE", description = "Judgments; the systems are then runs.")
    @Nullable
    Path qrels;

    @Option(
            names = "--systems-from",
            paramLabel = "FIELD",
            description = "Take all the systems from one file, in which this field names each row's.")
    @Nullable
    String systemsFrom;

    @Option(
            names = "--unpaired",
            paramLabel = "ACTION",
            description = "What a row that some system lacks does: fail (the default), or skip.")
    Request.Action unpaired = Request.Action.FAIL;

    Request.Builder addTo(Request.Builder request) {
        return request.systemsFrom(systemsFrom).unpaired(unpaired);
    }

    List<Input> open(Sources sources) {
        if (qrels != null && !references.isEmpty()) {
            throw new UsageException("give --references for texts or --qrels for runs, but not both.");
        }
        if (files.size() < (systemsFrom == null ? 2 : 1)) {
            throw new UsageException(
                    "name a FILE for each of two systems or more, or one FILE with --systems-from FIELD.");
        }
        Input judgments = qrels == null ? null : sources.open(qrels);
        Input[] shared = sources.open(references);
        List<Input> systems = new ArrayList<>();
        for (String argument : files) {
            Input system = named(argument, sources);
            systems.add(
                    judgments != null
                            ? system.withQrels(judgments)
                            : shared.length > 0 ? system.withReferences(shared) : system);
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
