package dev.assay.metrics.json;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One call of a tool. Its id does not count.
 *
 * @param flaw why it cannot be read, in which case it equals no expected call
 */
record Call(String name, Object arguments, @Nullable String flaw) {
    /** OpenAI's name for the arguments, then Anthropic's, Gemini's and LangChain's, and Llama's. */
    private static final List<String> ARGUMENTS = List.of("arguments", "input", "args", "parameters");

    private static final Set<String> BOOKKEEPING = Set.of("name", "id", "type", "index", "call_id", "status");

    static Call flawed(String flaw) {
        return new Call("", Map.of(), flaw);
    }

    static Call of(Map<?, ?> call) {
        if (!(call.get("name") instanceof String name)) {
            return flawed("a call has no \"name\"");
        }
        for (String member : ARGUMENTS) {
            Object arguments = call.get(member);
            if (arguments != null && arguments != Trees.Constant.NULL) {
                return withArguments(name, arguments);
            }
        }
        // Arguments under an unknown name must not pass for none, or any two such calls would match.
        return call.keySet().stream().allMatch(member -> BOOKKEEPING.contains(member) || ARGUMENTS.contains(member))
                ? new Call(name, Map.of(), null)
                : flawed("a call has no \"arguments\", but other members");
    }

    // A record's own equals is linked on first use, which costs a short run a tenth of its time.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Call that
                && name.equals(that.name)
                && arguments.equals(that.arguments)
                && Objects.equals(flaw, that.flaw);
    }

    @Override
    public int hashCode() {
        return 31 * name.hashCode() + arguments.hashCode();
    }

    @Override
    public String toString() {
        return flaw == null ? Leaf.abridge(name + " " + Trees.show(arguments)) : "(not valid, as " + flaw + ")";
    }

    private static Call withArguments(String name, Object arguments) {
        if (!(arguments instanceof String text)) {
            return new Call(name, arguments, null);
        }
        try {
            return new Call(name, text.isBlank() ? Map.of() : JsonText.parse(text), null);
        } catch (InvalidJson e) {
            return flawed("a call's arguments are not JSON: " + e.getMessage());
        }
    }
}
