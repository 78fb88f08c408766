package dev.assay.api;

import java.util.List;
import java.util.Map;

/** How a {@link Model} lays out a conversation as one text. It serves many threads at once. */
public interface ChatTemplate {
    /**
     * Returns what transformers' {@code apply_chat_template} does, special tokens included.
     *
     * @param messages in OpenAI's form, each with its content as one text
     * @param tools the tools' definitions, or an empty list
     * @param awaitsAnswer whether to end with the start of an assistant's message
     * @throws BadRowException if the template rejects these messages
     * @throws UsageException if the template cannot be run
     */
    String render(List<? extends Map<String, ?>> messages, List<?> tools, boolean awaitsAnswer);
}
