package dev.assay.cli;

import dev.assay.Setting;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Declares one command's flags to picocli. Its annotations would do the same, and take a quarter of a short run. */
final class Flags {
    /** A flag that may be given once. */
    record One<T>(ArgSpec declared) {
        @Nullable
        T value() {
            return declared.getValue();
        }

        T or(T usual) {
            return Objects.requireNonNullElse(value(), usual);
        }
    }

    /** A flag that may be repeated, or the words that follow no flag. */
    record Several<T>(ArgSpec declared) {
        List<T> values() {
            List<T> values = declared.getValue();
            return values == null ? List.of() : values;
        }
    }

    /** A setting's flag. It has a word for each time that it was given. */
    record Words(ArgSpec declared) {
        List<String> values() {
            Object value = declared.getValue();
            if (value instanceof List) {
                return declared.getValue();
            }
            return value == null || value.equals(false) ? List.of() : List.of(value.toString());
        }
    }

    private final CommandSpec command;

    Flags(String commandName) {
        command = CommandSpec.create().name(commandName);
    }

    String commandName() {
        return command.name();
    }

    /** Starts the text of {@code --help}. */
    UsageMessageSpec describe(String description) {
        return command.usageMessage().description(description).sortOptions(false);
    }

    <T> One<T> one(Class<T> type, String name, String label, String description) {
        return new One<>(add(OptionSpec.builder(name).type(type).arity("1").paramLabel(label), description));
    }

    <T> Several<T> several(Class<T> type, String name, String label, String description) {
        return new Several<>(add(
                OptionSpec.builder(name)
                        .type(List.class)
                        .auxiliaryTypes(type)
                        .arity("1")
                        .paramLabel(label),
                description));
    }

    Words setting(Setting setting) {
        OptionSpec.Builder flag = OptionSpec.builder(setting.flags().toArray(new String[0]));
        Optional<String> label = setting.label();
        if (label.isEmpty()) {
            flag.type(boolean.class).initialValue(false);
        } else {
            flag.type(setting.repeats() ? List.class : String.class)
                    .auxiliaryTypes(String.class)
                    .arity("1")
                    .paramLabel(label.get());
        }
        // picocli reads a description as a format.
        return new Words(add(flag, setting.help().replace("%", "%%")));
    }

    <T> Several<T> operands(Class<T> type, String label, String description) {
        PositionalParamSpec operands = PositionalParamSpec.builder()
                .type(List.class)
                .auxiliaryTypes(type)
                .index("*")
                .arity("0..*")
                .paramLabel(label)
                .description(description)
                .build();
        command.addPositional(operands);
        return new Several<>(operands);
    }

    /** Adds the flags that every command ends with. */
    CommandSpec finish() {
        add(OptionSpec.builder("-h", "--help").usageHelp(true), "Show this help message and exit.");
        add(OptionSpec.builder("-V", "--version").versionHelp(true), "Print version information and exit.");
        return command;
    }

    private OptionSpec add(OptionSpec.Builder flag, String description) {
        OptionSpec built = flag.description(description).build();
        command.addOption(built);
        return built;
    }
}
