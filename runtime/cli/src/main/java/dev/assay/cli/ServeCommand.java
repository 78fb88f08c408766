package dev.assay.cli;

import dev.assay.api.EnvironmentException;
import dev.assay.api.UsageException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * {@code assay serve}. The server is a program of its own. This checks the flags and writes them down as Java options,
 * with which the launcher replaces itself by the server, so that every signal reaches it.
 */
final class ServeCommand implements Subcommand {
    private static final int HIGHEST_PORT = 65_535;
    private final Flags.One<String> host;
    private final Flags.One<Integer> port;
    private final PluginOptions plugins;

    ServeCommand(Flags flags) {
        flags.describe("Score over HTTP, with a page at / that explains a score.")
                .footer(
                        "",
                        "ASSAY_TOKEN makes the server ask for that bearer token.",
                        "ASSAY_MODELS lists, with commas, the only models that it loads.");
        host = flags.one(
                String.class,
                "--host",
                "ADDRESS",
                "Where to listen. The default, 127.0.0.1, is this machine alone; 0.0.0.0 is every network.");
        port = flags.one(Integer.class, "--port", "N", "The default is 8080, and 0 picks a free one.");
        plugins = new PluginOptions(flags);
    }

    @Override
    public int run() throws IOException {
        String host = this.host.value();
        Integer port = this.port.value();
        List<String> options = new ArrayList<>();
        if (host != null) {
            if (!host.matches("[\\w.:%-]+")) {
                throw new UsageException("--host takes an address or a name, such as 127.0.0.1, ::1 or 0.0.0.0.");
            }
            options.add("-Dquarkus.http.host=" + host);
        }
        if (port != null) {
            if (port < 0 || port > HIGHEST_PORT) {
                throw new UsageException("--port takes a number from 0 to " + HIGHEST_PORT + ".");
            }
            options.add("-Dquarkus.http.port=" + port);
        }
        options.add("-Dassay.plugin-folders="
                + plugins.folders().stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
        String file = System.getProperty("assay.server-options");
        if (file == null) {
            throw new EnvironmentException(
                    "only the assay launcher can start the server. Use it, or run the server's jar (see docs/server.md).");
        }
        Files.write(Path.of(file), options);
        return 0;
    }
}
