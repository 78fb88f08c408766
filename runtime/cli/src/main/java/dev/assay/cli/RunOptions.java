package dev.assay.cli;

import dev.assay.Request;
import dev.assay.Setting;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The flags of a command that runs metrics: those that {@link Setting} gives it, and the command line's own two. */
final class RunOptions {
    private final Map<Setting, Flags.Words> settings = new EnumMap<>(Setting.class);
    private final Flags.One<OutputFormat> format;
    final PluginOptions plugins;

    RunOptions(Flags flags) {
        for (Setting setting : Setting.values()) {
            if (setting.commands().contains(flags.commandName())) {
                settings.put(setting, flags.setting(setting));
            }
        }
        format = flags.one(
                OutputFormat.class, "--format", "FORMAT", "table (the default), json, csv, markdown or latex.");
        plugins = new PluginOptions(flags);
    }

    OutputFormat format() {
        return format.or(OutputFormat.TABLE);
    }

    boolean has(Setting setting) {
        return !words(setting).isEmpty();
    }

    /** Returns the file that a flag names, if it was given. */
    @Nullable
    Path file(Setting setting) {
        return has(setting) ? Path.of(words(setting).get(0)) : null;
    }

    Request request() {
        Request.Builder request = Request.builder();
        for (Setting setting : settings.keySet()) {
            if (has(setting)) {
                request.set(setting, setting.parse(words(setting)));
            }
        }
        return request.html(has(Setting.HTML)).build();
    }

    private List<String> words(Setting setting) {
        Flags.Words flag = settings.get(setting);
        return flag == null ? List.of() : flag.values();
    }
}
