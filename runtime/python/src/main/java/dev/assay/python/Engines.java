package dev.assay.python;

import dev.assay.Engine;
import dev.assay.Setting;
import dev.assay.api.AssayException;
import dev.assay.api.Message;
import dev.assay.api.Progress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An engine for each list of plugin folders. */
final class Engines {
    private final Pipe pipe;
    private final Progress progress;
    private final Map<List<Path>, Engine> byPlugins = new HashMap<>();

    Engines(Pipe pipe, Progress progress) {
        this.pipe = pipe;
        this.progress = progress;
    }

    /** Builds the usual engine on another core, while the first call is read. */
    void prepare() {
        Thread builder = new Thread(
                () -> {
                    try {
                        with(List.of());
                    } catch (AssayException expected) {
                        // The call that needs the engine meets the same error, and reports it.
                    }
                },
                "assay-engine-builder");
        builder.setDaemon(true);
        builder.start();
    }

    synchronized Engine with(List<Path> plugins) {
        return byPlugins.computeIfAbsent(plugins, this::build);
    }

    private Engine build(List<Path> plugins) {
        Engine.Builder engine =
                Engine.builder().terms(Engines::keyword).progress(progress).metric(new FunctionMetric(pipe));
        plugins.forEach(engine::plugins);
        return engine.pluginsFromEnvironment().build();
    }

    /** Spells a setting as a Python caller gives it. The flags that name inputs and plugins are keywords too. */
    private static String keyword(Message.Mention mention) {
        return Setting.of(mention)
                .map(setting -> setting.key()
                        + setting.literal(mention).map("="::concat).orElse(""))
                .orElse(mention.name() + "=");
    }
}
