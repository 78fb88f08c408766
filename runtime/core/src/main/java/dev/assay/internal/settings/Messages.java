package dev.assay.internal.settings;

import dev.assay.api.Members;
import dev.assay.api.Message;
import dev.assay.api.Secrets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes a message safe to show, and stores one with its settings still as data. */
public final class Messages {
    private static final int LONGEST = 2000;

    private Messages() {}

    /** Hides secrets, and cuts the middle out of a message that quotes a long text. Its end holds the remedy. */
    public static String fitToShow(String message) {
        String text = Secrets.hide(message);
        return text.length() <= LONGEST
                ? text
                : text.substring(0, LONGEST / 2) + " ... " + text.substring(text.length() - LONGEST / 2);
    }

    public static Message withoutSecrets(Message message) {
        List<Object> parts = new ArrayList<>();
        for (Object part : message.parts()) {
            parts.add(
                    part instanceof Message.Mention setting
                            ? mention(
                                    setting.name(),
                                    setting.key().map(Secrets::hide).orElse(null),
                                    setting.value().map(Secrets::hide).orElse(null))
                            : Secrets.hide(part.toString()));
        }
        return Message.of(parts.toArray());
    }

    /** Returns a JSON object for each part. */
    public static List<Object> store(Message message) {
        List<Object> parts = new ArrayList<>();
        for (Object part : message.parts()) {
            Map<String, String> tree = new LinkedHashMap<>();
            if (part instanceof Message.Mention setting) {
                tree.put("setting", setting.name());
                setting.key().ifPresent(key -> tree.put("key", key));
                setting.value().ifPresent(value -> tree.put("value", value));
            } else {
                tree.put("text", part.toString());
            }
            parts.add(tree);
        }
        return parts;
    }

    public static Message load(List<Members> stored) {
        List<Object> parts = new ArrayList<>();
        for (Members part : stored) {
            parts.add(
                    part.has("text")
                            ? part.text("text")
                            : mention(
                                    part.text("setting"),
                                    part.has("key") ? part.text("key") : null,
                                    part.has("value") ? part.text("value") : null));
        }
        return Message.of(parts.toArray());
    }

    private static Message mention(String name, @Nullable String key, @Nullable String value) {
        if (value == null) {
            return Message.setting(name);
        }
        return key == null ? Message.setting(name, value) : Message.setting(name, key, value);
    }
}
