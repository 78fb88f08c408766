package dev.assay.internal.fields;

import dev.assay.api.BadRowException;
import dev.assay.api.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads chat messages, in OpenAI's and Anthropic's forms, as text. */
public final class Chat {
    /** The parts of a message's content that are its words. Others hold thinking, tool calls or images. */
    private static final Set<String> TEXT_PARTS = Set.of("text", "input_text", "output_text", "refusal");

    private static final Set<String> OTHER_PARTS = Set.of(
            "thinking",
            "redacted_thinking",
            "reasoning",
            "tool_use",
            "tool_result",
            "server_tool_use",
            "function_call");

    private Chat() {}

    /** A quick test of a table's cell, before it is parsed. */
    static boolean mayBeIn(String cell) {
        return cell.startsWith("[{") && cell.contains("role");
    }

    /** Returns whether a value is a message, a list of them, or the parts of one's content. */
    static boolean isChat(@Nullable Object value) {
        if (!(value instanceof List<?> items)) {
            return isMessage(value);
        }
        return !items.isEmpty()
                && items.get(0) instanceof Map
                && items.stream().allMatch(item -> isMessage(item) || isPart(item));
    }

    /** Returns the text of the last message from the assistant. */
    static String answer(Object chat, String field) {
        List<?> items = itemsOf(chat);
        int last = lastAnswer(items);
        if (last < 0 && items.stream().anyMatch(Chat::isMessage)) {
            throw new BadRowException(Message.of(
                    "the messages in \"" + field + "\" have none from the assistant. Point to the answer with ",
                    Message.setting("column", field, "PATH"),
                    "."));
        }
        return last < 0 ? words(items) : words((Map<?, ?>) items.get(last));
    }

    /** Returns what the assistant was asked: a lone message's text, or else each message after its role. */
    static String prompt(Object chat, boolean holdsAnswer) {
        List<?> items = itemsOf(chat);
        int last = lastAnswer(items);
        List<?> asked = last >= 0 && (holdsAnswer || last == items.size() - 1) ? items.subList(0, last) : items;
        List<String> turns = new ArrayList<>();
        for (Object item : asked) {
            if (isMessage(item)
                    && item instanceof Map<?, ?> message
                    && !words(message).isEmpty()) {
                turns.add(asked.size() == 1 ? words(message) : message.get("role") + ": " + words(message));
            }
        }
        return turns.isEmpty() ? words(asked) : String.join("\n\n", turns);
    }

    /**
     * Returns what the user first asked, the same in whichever form the chat has it, or null if the value is no chat. A
     * question with an image keeps all its parts, since its words may be the same in every row.
     */
    public static @Nullable String firstQuestion(Object value) {
        Object chat = value instanceof String cell && mayBeIn(cell) ? parsedOrNull(cell) : value;
        for (Object item : chat instanceof List<?> items ? items : List.of()) {
            if (item instanceof Map<?, ?> message && "user".equals(message.get("role"))) {
                return message.get("content") instanceof List<?> parts
                                && parts.stream().allMatch(Chat::isText)
                        ? words(parts)
                        : String.valueOf(message.get("content"));
            }
        }
        return null;
    }

    private static @Nullable Object parsedOrNull(String cell) {
        try {
            return Literal.parse(cell);
        } catch (BadRowException pastALimit) {
            return null;
        }
    }

    private static List<?> itemsOf(Object chat) {
        return chat instanceof List<?> items ? items : List.of(chat);
    }

    private static int lastAnswer(List<?> items) {
        int last = items.size() - 1;
        while (last >= 0
                && !(items.get(last) instanceof Map<?, ?> message && "assistant".equals(message.get("role")))) {
            last--;
        }
        return last;
    }

    private static String words(Map<?, ?> message) {
        Object content = message.get("content") == null ? message.get("refusal") : message.get("content");
        return content instanceof List<?> parts ? words(parts) : Objects.toString(content, "");
    }

    private static String words(List<?> parts) {
        StringBuilder text = new StringBuilder();
        for (Object part : parts) {
            if (part instanceof String words) {
                text.append(words);
            } else if (part instanceof Map<?, ?> typed && TEXT_PARTS.contains(String.valueOf(typed.get("type")))) {
                text.append(Objects.toString(typed.get("text"), Objects.toString(typed.get("refusal"), "")));
            } else if (part instanceof Map<?, ?> typed && "tool_result".equals(typed.get("type"))) {
                text.append(words(typed));
            }
        }
        return text.toString();
    }

    private static boolean isMessage(@Nullable Object value) {
        return value instanceof Map<?, ?> message
                && message.get("role") instanceof String
                && (message.containsKey("content") || message.containsKey("tool_calls"));
    }

    private static boolean isText(@Nullable Object part) {
        return part instanceof String
                || (part instanceof Map<?, ?> typed && TEXT_PARTS.contains(String.valueOf(typed.get("type"))));
    }

    private static boolean isPart(@Nullable Object value) {
        return value instanceof Map<?, ?> part
                && part.get("type") instanceof String type
                && (TEXT_PARTS.contains(type)
                        || OTHER_PARTS.contains(type)
                        || type.startsWith("image")
                        || type.endsWith("_output"));
    }
}
