package dev.assay.metrics.json;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the tool calls in whatever holds them: a list, a chat, an API's reply, or a model's text. */
final class Calls {
    /** The members under which OpenAI, Gemini and Bedrock put a call, or something that holds calls. */
    private static final List<String> HOLDERS = List.of(
            "tool_calls",
            "function",
            "function_call",
            "functionCall",
            "toolUse",
            "message",
            "output",
            "content",
            "parts");

    /** The members of which the first item is the reply, and the others are more samples. */
    private static final List<String> SAMPLES = List.of("choices", "candidates");

    private static final Set<Object> PARTS_WITHOUT_CALLS =
            Set.of("text", "output_text", "thinking", "redacted_thinking", "reasoning", "refusal");
    private static final Set<Object> MODEL_ROLES = Set.of("assistant", "model", "ai");
    private static final Set<Object> USER_ROLES = Set.of("user", "human");

    private static final String TAG = "<tool_call>";
    private static final String END_TAG = "</tool_call>";

    /** Text that was meant as a call. Any other is an answer in words. */
    private static final Pattern JSON_START = Pattern.compile("^\\s*+(\\{|\\[\\s*+([{\\]]|$))|```(json)?\\s*+[\\[{]");

    private final List<Call> found = new ArrayList<>();

    private Calls() {}

    /** Returns the calls in one of {@link Trees}. */
    static List<Call> in(Object tree) {
        Calls calls = new Calls();
        if (tree instanceof String text) {
            calls.readText(text);
        } else {
            calls.read(tree);
        }
        return calls.found;
    }

    static boolean isAnswerInWords(String text) {
        return !text.contains(TAG) && !JSON_START.matcher(text).find();
    }

    private void readText(String text) {
        if (text.contains(TAG)
                && !text.stripLeading().startsWith("[{")
                && !text.stripLeading().startsWith("{")) {
            readTags(text);
        } else if (!isAnswerInWords(text)) {
            readJson(text);
        }
    }

    /** Qwen and Hermes put each call between tags. A server that stops at the last end tag leaves it out. */
    private void readTags(String text) {
        String[] blocks = text.split(TAG, -1);
        for (int i = 1; i < blocks.length; i++) {
            int end = blocks[i].indexOf(END_TAG);
            readJson(end < 0 ? blocks[i] : blocks[i].substring(0, end));
        }
    }

    private void readJson(String text) {
        try {
            read(JsonText.read(text));
        } catch (InvalidJson e) {
            found.add(Call.flawed("its text is not JSON: " + e.getMessage()));
        }
    }

    private void read(Object tree) {
        if (tree instanceof List<?> items) {
            items.subList(startOfLastTurn(items), items.size()).forEach(this::read);
        } else if (tree instanceof Map<?, ?> object) {
            readObject(object);
        } else if (tree instanceof String text && !isAnswerInWords(text)) {
            readText(text);
        } else if (tree != Trees.Constant.NULL) {
            found.add(Call.flawed("a call is not an object"));
        }
    }

    private void readObject(Map<?, ?> object) {
        Object role = member(object, "role");
        boolean message = role instanceof String;
        if ((message && !MODEL_ROLES.contains(role)) || isPartWithoutCalls(object)) {
            return;
        }
        if (!message && member(object, "name") instanceof String && !(object.get("function") instanceof Map)) {
            found.add(Call.of(object));
            return;
        }
        boolean known = message;
        for (String name : SAMPLES) {
            if (object.get(name) instanceof List<?> samples && !samples.isEmpty()) {
                read(samples.get(0));
                return;
            }
        }
        for (String name : HOLDERS) {
            Object held = member(object, name);
            known |= object.containsKey(name) && (!(held instanceof String) || name.equals("tool_calls"));
            if (held instanceof String text && !name.equals("tool_calls")) {
                // A message's words hold calls only between tags. JSON there is an answer.
                readTags(text);
            } else {
                read(held);
            }
        }
        if (!known) {
            found.add(Call.of(object));
        }
    }

    private static boolean isPartWithoutCalls(Map<?, ?> object) {
        Object type = member(object, "type");
        return PARTS_WITHOUT_CALLS.contains(type)
                || type.equals("function_call_output")
                || (object.size() == 1 && object.containsKey("text"));
    }

    /** The calls before the last question that was answered are history. */
    private static int startOfLastTurn(List<?> items) {
        int start = Math.max(0, items.size() - 1);
        while (start > 0 && !isUsersWords(items.get(start - 1))) {
            start--;
        }
        return start;
    }

    /** Anthropic, Bedrock and Gemini give a tool's result the user's role. */
    private static boolean isUsersWords(Object item) {
        return item instanceof Map<?, ?> message
                && USER_ROLES.contains(member(message, "role"))
                && !isToolResult(message);
    }

    private static boolean isToolResult(Map<?, ?> message) {
        Object parts = message.containsKey("parts") ? message.get("parts") : message.get("content");
        return parts instanceof List<?> list
                && list.stream()
                        .anyMatch(each -> each instanceof Map<?, ?> part
                                && (member(part, "type").equals("tool_result")
                                        || part.get("toolResult") instanceof Map
                                        || part.get("functionResponse") instanceof Map));
    }

    private static Object member(Map<?, ?> object, String name) {
        Object member = object.get(name);
        return member == null ? Trees.Constant.NULL : member;
    }
}
