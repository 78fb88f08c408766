package dev.assay;

import dev.assay.api.Message;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** How a caller spells Assay's settings. An error or a warning gives its remedy in these terms. */
public enum Terms implements Function<Message.Mention, String> {
    /** {@code --column prediction=output} */
    FLAGS,
    /** {@code column("prediction", "output")} */
    JAVA,
    /** <code>"columns": {"prediction": "output"}</code>, in errors. Reports stay the same as the command line's. */
    JSON;

    /** Spells a setting that a message names. */
    @Override
    public String apply(Message.Mention mention) {
        Setting setting = Setting.of(mention).orElse(null);
        if (this == FLAGS) {
            return mention.toString();
        }
        if (setting == null) {
            return notInRequest(mention);
        }
        return this == JAVA
                ? call(setting, mention)
                : '"'
                        + setting.key()
                        + '"'
                        + setting.literal(mention).map(": "::concat).orElse("");
    }

    private static String call(Setting setting, Message.Mention mention) {
        // Leave column unqualified: the caller may be using Assay.column and no builder.
        String method = (setting == Setting.COLUMNS ? "" : "Request.Builder.") + setting.method();
        List<String> arguments = setting.type == SettingType.CHOICE
                ? mention.value().stream()
                        .map(choice -> choice.toUpperCase(Locale.ROOT).replace('-', '_'))
                        .toList()
                : setting.type.arguments(mention);
        return arguments.isEmpty() ? method : method + "(" + String.join(", ", arguments) + ")";
    }

    /** Spells a flag that names an input or the plugins. Any other is the command line's alone. */
    private String notInRequest(Message.Mention mention) {
        return switch (mention.name()) {
            case "plugins" -> this == JAVA ? "Engine.Builder.plugins" : "the list of plugin folders";
            case "predictions", "references" ->
                this == JAVA ? "Input.withReferences" : "the " + mention.name() + "' own file";
            case "run" -> this == JAVA ? "Input.withQrels" : "the run";
            case "qrels" -> this == JAVA ? "Input.withQrels" : "the judgments";
            default -> mention.toString();
        };
    }
}
