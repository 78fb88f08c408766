package dev.assay.server;

import dev.assay.api.AssayException;
import dev.assay.api.UsageException;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.QuarkusBindException;
import io.quarkus.runtime.annotations.QuarkusMain;
import io.quarkus.vertx.http.HttpServer;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Starts the server. A failure to start is one line, with the command line's exit status. */
@QuarkusMain
public final class Main {
    private static final int BAD_USAGE = 2;
    private static final int ENVIRONMENT_FAILED = 3;

    private Main() {}

    public static void main(String[] args) {
        try {
            Installation.current();
        } catch (AssayException e) {
            exit(e instanceof UsageException ? BAD_USAGE : ENVIRONMENT_FAILED, e.getMessage());
        }
        Quarkus.run(Listening.class, Main::ended, args);
    }

    private static void ended(Integer status, @Nullable Throwable failure) {
        if (failure == null) {
            return;
        }
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        exit(
                ENVIRONMENT_FAILED,
                cause instanceof QuarkusBindException || cause instanceof BindException
                        ? "cannot listen there (" + cause.getMessage() + "). Choose another --port or --host."
                        : "the server could not start: " + cause + ". Check --host and any QUARKUS_ settings.");
    }

    private static void exit(int status, @Nullable String message) {
        System.err.println("error: " + message);
        System.exit(status);
    }

    /** Says where the server listens, and waits for a signal. */
    @Singleton
    public static final class Listening implements QuarkusApplication {
        private static final Logger LOG = Logger.getLogger(Listening.class);

        private final HttpServer server;
        private final String host;

        Listening(HttpServer server, @ConfigProperty(name = "quarkus.http.host") String host) {
            this.server = server;
            this.host = host;
        }

        @Override
        public int run(String... args) throws IOException {
            if (!Installation.current().token().isSet()
                    && !InetAddress.getByName(host).isLoopbackAddress()) {
                LOG.warn("Anyone who can reach this address may use the server. Set ASSAY_TOKEN to ask for a token.");
            }
            LOG.info("Listening on http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + server.getPort());
            Quarkus.waitForExit();
            return 0;
        }
    }
}
