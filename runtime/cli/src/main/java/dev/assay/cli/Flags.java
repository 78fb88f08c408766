package dev.assay.cli;

import java.util.List;
import java.util.Objects;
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

    /** A flag with no value. */
    record Switch(ArgSpec declared) {
        boolean isOn() {
            return Boolean.TRUE.equals(declared.getValue());
        }
    }

    private final CommandSpec command = CommandSpec.create();

    /** Starts the text of {@code --help}. */
    UsageMessageSpec describe(String description) {
        return command.usageMessage().description(description).sortOptions(false);
    }

    <T> One<T> one(Class<T> type, String name, String label, String description) {
        return new One<>(add(OptionSpec.builder(name).type(type).arity("1").paramLabel(label), description));
    }

    /** {@code names} has spaces between them. */
    <T> Several<T> several(Class<T> type, String names, String label, String description) {
        return new Several<>(add(
                OptionSpec.builder(names.split(" ", -1))
                        .type(List.class)
                        .auxiliaryTypes(type)
                        .arity("1")
                        .paramLabel(label),
                description));
    }

    Switch toggle(String name, String description) {
        return new Switch(add(OptionSpec.builder(name).type(boolean.class).initialValue(false), description));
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
