package dev.assay.cli;

import dev.assay.Request;
import dev.assay.RequestFile;
import dev.assay.Setting;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The flags of a command that runs metrics: those that {@link Setting} gives it, and the command line's own. */
final class RunOptions {
    private final Map<Setting, Flags.Words> settings = new EnumMap<>(Setting.class);
    private final Flags.One<OutputFormat> format;
    private final Flags.One<Path> configPath;
    private final Flags.@Nullable One<Path> junit;
    private @Nullable RequestFile config;
    final PluginOptions plugins;

    RunOptions(Flags flags) {
        for (Setting setting : Setting.values()) {
            if (setting.commands().contains(flags.commandName())) {
                settings.put(setting, flags.setting(setting));
            }
        }
        configPath = flags.one(
                Path.class,
                "--config",
                "FILE",
                "An assay.json of settings, references and a baseline. Flags override it.");
        junit = settings.containsKey(Setting.FAIL_UNDER)
                ? flags.one(
                        Path.class,
                        "--junit",
                        "OUT",
                        "A JUnit report, with a test case for each gate, system and group.")
                : null;
        format = flags.one(
                OutputFormat.class, "--format", "FORMAT", "table (the default), json, csv, markdown or latex.");
        plugins = new PluginOptions(flags);
    }

    OutputFormat format() {
        return format.or(OutputFormat.TABLE);
    }

    @Nullable
    Path junit() {
        return junit == null ? null : junit.value();
    }

    /** Returns the file that {@code --config} names, if any. */
    @Nullable
    RequestFile config() {
        Path path = configPath.value();
        if (config == null && path != null) {
            config = RequestFile.read(path);
        }
        return config;
    }

    /** Returns whether a flag or the file gives a setting. */
    boolean isSet(Setting setting) {
        return values().get(setting.key()) != null;
    }

    /** Returns whether a setting's flag was given. */
    boolean has(Setting setting) {
        return !words(setting).isEmpty();
    }

    /** Returns the file that a flag names, if it was given. */
    @Nullable
    Path file(Setting setting) {
        return has(setting) ? Path.of(words(setting).get(0)) : null;
    }

    Request request() {
        Map<String, @Nullable Object> values = values();
        Request.Builder request = Request.builder();
        // A file's gates are for the commands that have gates, and agree would refuse them.
        boolean hasGates = settings.containsKey(Setting.FAIL_UNDER);
        for (Setting setting : hasGates ? List.of(Setting.values()) : settings.keySet()) {
            request.set(setting, values.get(setting.key()));
        }
        return request.html(has(Setting.HTML)).build();
    }

    /** Returns the flags' values over those of any file, by each setting's key. */
    private Map<String, @Nullable Object> values() {
        Map<String, @Nullable Object> flags = new HashMap<>();
        for (Setting setting : settings.keySet()) {
            if (has(setting)) {
                flags.put(setting.key(), setting.parse(words(setting)));
            }
        }
        RequestFile file = config();
        return file == null ? flags : file.settings(flags);
    }

    private List<String> words(Setting setting) {
        Flags.Words flag = settings.get(setting);
        return flag == null ? List.of() : flag.values();
    }
}
