package dev.assay.metrics.perplexity;

import dev.assay.api.BadRowException;
import dev.assay.api.Field;
import dev.assay.api.Row;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What comes before a row's answer, in the form that chat templates take: OpenAI's, with each content as one text. */
record Conversation(List<Map<String, Object>> messages, List<?> tools) {
    static final Field<Object> MESSAGES = Field.json("messages");
    static final Field<Object> SYSTEM = Field.json("system");
    static final Field<Object> TOOLS = Field.json("tools");

    private static final List<Field<Object>> SOURCES =
            List.of(MESSAGES, Field.json("prompt"), Field.json("prediction"));
    private static final Pattern SENTENCE = Pattern.compile("[.!?\\u3002]$|^(\\S++\\s++){4}");
    private static final String ROLE = "role";
    private static final String CONTENT = "content";

    /** Returns null for a row that is not a chat. */
    static @Nullable Conversation before(String answer, Row row) {
        for (Field<Object> source : SOURCES) {
            if (row.has(source) && row.get(source) instanceof List<?> given && areMessages(given)) {
                List<Map<String, Object>> messages = new ArrayList<>();
                if (hasSystemPrompt(row, given)) {
                    add(Map.of(ROLE, "system", CONTENT, row.get(SYSTEM)), messages);
                }
                given.forEach(message -> add((Map<?, ?>) message, messages));
                List<Map<String, Object>> history = withoutAnswer(messages, answer);
                if (!history.isEmpty()) {
                    return new Conversation(history, toolsOf(row));
                }
            }
        }
        return null;
    }

    List<Map<String, Object>> answeredBy(String answer) {
        List<Map<String, Object>> all = new ArrayList<>(messages);
        all.add(Map.of(ROLE, "assistant", CONTENT, answer));
        return all;
    }

    private static boolean areMessages(List<?> items) {
        return !items.isEmpty()
                && items.stream().allMatch(item -> item instanceof Map<?, ?> map && map.get(ROLE) instanceof String);
    }

    /**
     * Anthropic's system prompt is in the column "system". That column may instead name the system that answered, so a
     * text counts as a prompt only if it ends a sentence or has five words.
     */
    private static boolean hasSystemPrompt(Row row, List<?> messages) {
        return row.has(SYSTEM)
                && !Objects.equals(((Map<?, ?>) messages.get(0)).get(ROLE), "system")
                && (row.get(SYSTEM) instanceof List
                        || SENTENCE.matcher(row.get(SYSTEM).toString().strip()).find());
    }

    /** The answer may be in another column, and the messages then end with a gold answer or with the question. */
    private static List<Map<String, Object>> withoutAnswer(List<Map<String, Object>> messages, String answer) {
        int last = messages.size() - 1;
        while (last >= 0 && !Objects.equals(messages.get(last).get(ROLE), "assistant")) {
            last--;
        }
        boolean isAnswer = last >= 0
                && (last == messages.size() - 1
                        || String.valueOf(messages.get(last).get(CONTENT))
                                .strip()
                                .endsWith(answer.strip()));
        return isAnswer ? messages.subList(0, last) : messages;
    }

    /** One of Anthropic's messages may become several, since each tool's result is a message of its own. */
    private static void add(Map<?, ?> given, List<Map<String, Object>> messages) {
        Map<String, Object> message = new LinkedHashMap<>();
        given.forEach((key, value) -> {
            // Parquet and Arrow give every message the members that any has, as nulls.
            if (value != null) {
                message.put(key.toString(), value);
            }
        });
        StringBuilder text = new StringBuilder();
        List<Object> calls = new ArrayList<>();
        int before = messages.size();
        Object content = message.getOrDefault(CONTENT, "");
        for (Object item : content instanceof List<?> parts ? parts : List.of(content)) {
            if (!(item instanceof Map<?, ?> part)) {
                text.append(Objects.toString(item, ""));
                continue;
            }
            switch (String.valueOf(part.get("type"))) {
                case "text", "input_text", "output_text" -> text.append(member(part, "text"));
                case "refusal" -> text.append(member(part, "refusal"));
                case "thinking" -> message.put("reasoning_content", member(part, "thinking"));
                case "redacted_thinking" -> {}
                case "tool_use" ->
                    calls.add(function(
                            member(part, "id"), "name", member(part, "name"), "arguments", member(part, "input")));
                case "tool_result" ->
                    add(
                            Map.of(
                                    ROLE,
                                    "tool",
                                    "tool_call_id",
                                    member(part, "tool_use_id"),
                                    CONTENT,
                                    member(part, CONTENT)),
                            messages);
                default ->
                    throw new BadRowException("a message has a part of type " + part.get("type")
                            + ", and the model reads only text. Leave the part or the row out.");
            }
        }
        message.put(CONTENT, text.toString());
        if (!calls.isEmpty()) {
            message.put("tool_calls", calls);
        }
        if (messages.size() == before || !text.isEmpty()) {
            messages.add(message);
        }
    }

    private static List<?> toolsOf(Row row) {
        if (!row.has(TOOLS) || !(row.get(TOOLS) instanceof List<?> tools)) {
            return List.of();
        }
        return tools.stream()
                .map(tool -> tool instanceof Map<?, ?> own && own.get("input_schema") != null
                        ? function(
                                "",
                                "name",
                                member(own, "name"),
                                "description",
                                member(own, "description"),
                                "parameters",
                                member(own, "input_schema"))
                        : tool)
                .toList();
    }

    /** Writes a call, or with no id a definition. The members keep their order, since a template prints them. */
    private static Map<String, Object> function(Object id, Object... namesAndValues) {
        Map<Object, Object> function = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            function.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        Map<String, Object> wrapped = new LinkedHashMap<>(id.equals("") ? Map.of() : Map.of("id", id));
        wrapped.put("type", "function");
        wrapped.put("function", function);
        return wrapped;
    }

    private static Object member(Map<?, ?> part, String name) {
        Object value = part.get(name);
        return value == null ? "" : value;
    }
}
