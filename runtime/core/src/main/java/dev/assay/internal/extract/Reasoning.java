package dev.assay.internal.extract;

import dev.assay.api.Whitespace;
import java.util.List;

/** Tells a model's reasoning from the answer that follows it. */
final class Reasoning {
    private record Tags(String open, String close) {}

    private static final Tags THINK = new Tags("<think>", "</think>");

    /** Prompts also ask for some of these after the answer, so a block counts only if nothing comes before it. */
    private static final List<Tags> LEADING = List.of(
            new Tags("<thinking>", "</thinking>"),
            new Tags("<reasoning>", "</reasoning>"),
            new Tags("[THINK]", "[/THINK]"),
            new Tags("<|channel|>analysis", "<|channel|>final<|message|>"));

    private static final String END_OF_FINAL_CHANNEL = "<|return|>";

    private Reasoning() {}

    /** Returns whether a text has the tag that opens or closes reasoning, anywhere. */
    static boolean hasTag(String text) {
        return has(text, THINK) || LEADING.stream().anyMatch(tags -> has(text, tags));
    }

    /**
     * Returns what follows the reasoning: nothing if that never ends, and the text itself if it has none. Many chat
     * templates put the opening tag in the prompt, so the output may have only the closing one.
     */
    static String after(String text) {

        if (has(text, THINK)) {
            return after(text, THINK);
        }
        for (Tags tags : LEADING) {
            int open = text.indexOf(tags.open());
            if (open < 0 ? text.contains(tags.close()) : Whitespace.isBlank(text.substring(0, open))) {
                return after(text, tags).replace(END_OF_FINAL_CHANNEL, "");
            }
        }
        return text;
    }

    private static String after(String text, Tags tags) {
        int close = text.lastIndexOf(tags.close());
        return text.indexOf(tags.open(), close) >= 0
                ? ""
                : Whitespace.strip(text.substring(close + tags.close().length()));
    }

    private static boolean has(String text, Tags tags) {
        return text.contains(tags.open()) || text.contains(tags.close());
    }
}
