package dev.assay.server;

import dev.assay.api.AssayException;
import dev.assay.api.UsageException;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;
import org.jboss.logging.Logger;

/** Loads the allowed models in the background, and is ready once all of them are in memory. */
@Singleton
@Readiness
final class ReadinessCheck implements HealthCheck {
    private static final Logger LOG = Logger.getLogger(ReadinessCheck.class);
    private static final int SECONDS_TO_RETRY = 30;

    private final Installation installation = Installation.current();
    private final AtomicInteger loaded = new AtomicInteger();
    private final InFlight inFlight;

    ReadinessCheck(InFlight inFlight) {
        this.inFlight = inFlight;
    }

    void start(@Observes StartupEvent event) {
        Thread loader = new Thread(this::loadAll, "assay-preload");
        loader.setDaemon(true);
        loader.start();
    }

    /** Gives counts and no names, since a probe needs no token. */
    @Override
    public HealthCheckResponse call() {
        int metrics = installation.engine().catalogue().metrics().size();
        int wanted = installation.allowedModels().size();
        return HealthCheckResponse.named("scoring")
                .status(metrics > 0 && loaded.get() == wanted && !inFlight.isStopping())
                .withData("metrics", metrics)
                .withData("models_allowed", wanted)
                .withData("models_loaded", loaded.get())
                .build();
    }

    private void loadAll() {
        List<String> waiting = new ArrayList<>(installation.allowedModels());
        waiting.removeIf(this::settle);
        try {
            while (!waiting.isEmpty()) {
                TimeUnit.SECONDS.sleep(SECONDS_TO_RETRY);
                waiting.removeIf(this::settle);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Tries to load a model. Returns false if another try might succeed, as after a failed download. */
    private boolean settle(String model) {
        try {
            installation.engine().preload(model).ifPresent(installation.modelSpecs()::add);
            loaded.incrementAndGet();
            LOG.info("Loaded the model " + model);
            return true;
        } catch (UsageException e) {
            LOG.error("Not ready: cannot load " + model + ", which ASSAY_MODELS lists: " + e.getMessage());
            return true;
        } catch (AssayException e) {
            LOG.error("Not ready: cannot load " + model + ": " + e.getMessage() + " Next try in " + SECONDS_TO_RETRY
                    + " seconds.");
            return false;
        }
    }
}
