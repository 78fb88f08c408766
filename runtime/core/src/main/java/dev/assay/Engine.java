package dev.assay;

import dev.assay.api.AssayException;
import dev.assay.api.EnvironmentException;
import dev.assay.api.Message;
import dev.assay.api.Metric;
import dev.assay.api.ModelStore;
import dev.assay.api.Progress;
import dev.assay.api.UsageException;
import dev.assay.internal.spec.AllowedModels;
import dev.assay.internal.spec.Closing;
import dev.assay.internal.spec.Host;
import dev.assay.internal.spec.PluginFolders;
import dev.assay.internal.spec.Registry;
import dev.assay.internal.spec.WarmModels;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Owns the metrics, the plugins and the models that are kept in memory. Build one for the life of a program; it is safe
 * to share.
 *
 * <pre>{@code
 * try (Engine engine = Engine.builder().build();
 *         Evaluator evaluator = engine.open(Request.builder().metrics("bleu", "chrf").build())) {
 *     Report report = evaluator.score(Input.file(path));
 * }
 * }</pre>
 *
 * <p>Bad rows raise {@link InputException}, a bad request {@link UsageException}, and a failing disk, network or plugin
 * {@link EnvironmentException}.
 */
public final class Engine implements AutoCloseable {
    /** Enough for BERTScore and perplexity to take turns. */
    private static final int USUAL_WARM_MODELS = 2;

    final Registry registry;
    final WarmModels warmModels;
    final Caller caller;
    final Set<Evaluator> evaluators = ConcurrentHashMap.newKeySet();
    private final @Nullable AllowedModels allowed;
    private final Progress progress;
    private volatile boolean closed;

    private Engine(Builder builder) {
        caller = new Caller(builder.terms);
        try {
            registry = Registry.load(builder.plugins, builder.metrics);
        } catch (AssayException e) {
            throw caller.translate(e);
        }
        allowed = builder.allowed;
        progress = builder.progress;
        warmModels = new WarmModels(
                allowed == null ? USUAL_WARM_MODELS : allowed.names().size());
    }

    /** Starts an engine that has the metrics on the class path and no plugins, and may load any model. */
    public static Builder builder() {
        return new Builder();
    }

    /** Opens a request's metrics, which loads their models. */
    public Evaluator open(Request request) {
        return open(request, null);
    }

    /** Opens a request's metrics for the parts of a corpus, with what a first pass over all the parts found. */
    public Evaluator open(Request request, @Nullable Survey survey) {
        if (closed) {
            throw new IllegalStateException("the engine is closed");
        }
        Evaluator evaluator = caller.worded(() -> new Evaluator(this, request, survey));
        evaluators.add(evaluator);
        return evaluator;
    }

    /** Returns the installed metrics. */
    public Catalogue catalogue() {
        return new Catalogue(registry.all(), registry.shorthands(), false);
    }

    /** Returns one metric, or those that a shorthand such as {@code rouge} stands for. */
    public Catalogue catalogue(String id) {
        return new Catalogue(caller.worded(() -> registry.lookUp(id)), Map.of(), true);
    }

    /**
     * Loads a model and keeps it until the engine closes, so that no request has to wait for it.
     *
     * @return a spec that uses the model, unless one needs further options
     */
    public Optional<String> preload(String model) {
        return caller.worded(
                () -> warmModels.preload(registry, model, host(Request.builder().build())));
    }

    /** Downloads a model at a branch, tag or commit, or mends its files, and returns its folder. */
    public Path pull(String model, String revision) {
        return caller.worded(() -> {
            host(Request.builder().build()).modelCheck().accept(model);
            return ServiceLoader.load(ModelStore.class)
                    .findFirst()
                    .orElseThrow(() -> new UsageException("this build runs no models. Use a build with assay-models."))
                    .pull(model, revision, progress);
        });
    }

    /** Returns the models that may be loaded, unless any may. */
    public Optional<List<String>> allowedModels() {
        return allowed == null ? Optional.empty() : Optional.of(allowed.names());
    }

    /** Closes the evaluators that are still open, and frees the models and the plugins. */
    @Override
    public void close() {
        closed = true;
        try (registry;
                warmModels) {
            Closing.all(List.copyOf(evaluators), Evaluator::close);
        } catch (IOException e) {
            throw new EnvironmentException("a plugin's jar could not be closed: " + e.getMessage(), e);
        }
    }

    Host host(Request request) {
        return new Host(
                request.threads(),
                progress,
                allowed == null ? model -> {} : allowed,
                allowed != null,
                request.checkpoint());
    }

    /** Collects the parts of an {@link Engine}. */
    public static final class Builder {
        private final List<Path> plugins = new ArrayList<>();
        private final List<Metric> metrics = new ArrayList<>();
        private @Nullable AllowedModels allowed;
        private Progress progress = Progress.NONE;
        private Function<Message.Mention, String> terms = Terms.JAVA;

        private Builder() {}

        /** Adds the plugins in a folder of jars. */
        public Builder plugins(Path folder) {
            plugins.add(folder);
            return this;
        }

        /** Adds the plugins in the folders that {@code ASSAY_PLUGINS} lists, if it is set. */
        public Builder pluginsFromEnvironment() {
            plugins.addAll(PluginFolders.parse(System.getenv("ASSAY_PLUGINS")));
            return this;
        }

        /** Adds a metric of the program's own, which needs no jar. */
        public Builder metric(Metric metric) {
            metrics.add(metric);
            return this;
        }

        /**
         * Lets requests load these models and no others. An entry may hold several names with commas between them, as
         * {@code ASSAY_MODELS} does. Call this wherever requests come from other people.
         */
        public Builder allowModels(String... names) {
            allowed = AllowedModels.parse(String.join(",", names));
            return this;
        }

        /** Says where downloads and runs report how far they are. */
        public Builder progress(Progress progress) {
            this.progress = progress;
            return this;
        }

        /** Says how errors and warnings spell a setting that they advise. */
        public Builder terms(Terms terms) {
            this.terms = terms;
            return this;
        }

        /** Gives them a spelling of the caller's own, such as another language's. {@link Setting#of} finds the setting. */
        public Builder terms(Function<Message.Mention, String> terms) {
            this.terms = terms;
            return this;
        }

        /** Finds the metrics and loads the plugins. */
        public Engine build() {
            return new Engine(this);
        }
    }
}
