package dev.assay.metrics.perplexity;

import dev.assay.api.BadRowException;
import dev.assay.api.Field;
import dev.assay.api.Message;
import dev.assay.api.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a row's log-probabilities, in a plain array or anywhere that OpenAI and vLLM put them. */
final class LogProbReader {
    static final Field<Object> LOGPROBS = Field.json("logprobs");
    static final Field<Object> PROBS = Field.json("probs");

    /** The top-level fields that matter when the row is a whole reply, or a line of batch output. */
    static final List<Field<Object>> REPLY_FIELDS = List.of(
            Field.json("choices"),
            Field.json("output"),
            Field.json("response"),
            Field.json("prompt_logprobs"),
            Field.json("prompt_token_ids"),
            Field.json("error"));

    private static final String ASK = " Ask the API for logprobs, or score the text with perplexity:model=gpt2.";

    private final List<@Nullable String> tokens = new ArrayList<>();
    private double[] logProbs = new double[64];
    private boolean otherChoices;

    private LogProbReader() {}

    static LogProbReader read(Row row) {
        LogProbReader reader = new LogProbReader();
        if (row.has(LOGPROBS)) {
            reader.readLogProbs("logprobs", row.get(LOGPROBS));
        } else if (row.has(PROBS)) {
            reader.readProbs(row.get(PROBS));
        } else {
            Map<String, Object> reply = new HashMap<>();
            for (Field<Object> field : REPLY_FIELDS) {
                if (row.has(field)) {
                    reply.put(field.name(), row.get(field));
                }
            }
            if (!reader.readReply("", reply)) {
                throw new BadRowException(Message.of(
                        "no field \"logprobs\" or \"probs\". Point to one with ",
                        Message.setting("column", "logprobs", "NAME"),
                        ", or score the text with perplexity:model=gpt2."));
            }
        }
        return reader;
    }

    double[] logProbs() {
        return Arrays.copyOf(logProbs, tokens.size());
    }

    /** Returns each scored token's text, or its number where the row gives none. */
    List<String> tokens() {
        List<String> labels = new ArrayList<>();
        for (String token : tokens) {
            labels.add(token != null ? token : "#" + (labels.size() + 1) + " ");
        }
        return labels;
    }

    boolean hasOtherChoices() {
        return otherChoices;
    }

    private void readProbs(Object value) {
        if (!(value instanceof List<?> probs)) {
            throw new BadRowException("\"probs\" must be an array with one probability for each token.");
        }
        for (int i = firstScored(probs); i < probs.size(); i++) {
            double probability = number("probs", i, probs.get(i));
            if (probability < 0 || probability > 1) {
                throw new BadRowException("\"probs[" + i + "]\" is " + probs.get(i) + ", but a probability is from 0"
                        + " to 1. Log-probabilities go in \"logprobs\".");
            }
            add(null, Math.log(probability));
        }
    }

    private void readLogProbs(String path, Object value) {
        if (value instanceof List<?> entries) {
            readEntries(path, entries, null, null);
        } else if (!(value instanceof Map<?, ?> object && readObject(path + ".", object))) {
            throw new BadRowException("\"" + path + "\" must be an array of natural logs, or the logprobs object of an"
                    + " OpenAI or vLLM reply.");
        }
    }

    private boolean readObject(String prefix, Map<?, ?> object) {
        if (object.get("token_logprobs") instanceof List<?> entries) {
            readEntries(prefix + "token_logprobs", entries, object.get("tokens"), null);
        } else if (object.get("content") instanceof List<?> entries) {
            readEntries(prefix + "content", entries, null, null);
        } else if (object.containsKey("content") && object.get("content") == null) {
            return true; // A refusal or a tool call: the reply has no text.
        } else {
            return readChoice(prefix, object) || readReply(prefix, object);
        }
        return true;
    }

    /** Returns false if the object is no reply at all. */
    private boolean readReply(String prefix, Map<?, ?> reply) {
        if (reply.get("choices") instanceof List<?> choices && !choices.isEmpty()) {
            otherChoices = choices.size() > 1;
            if ((choices.get(0) instanceof Map<?, ?> choice && readChoice(prefix + "choices[0].", choice))
                    || readPrompt(prefix, reply)) {
                return true;
            }
            if (choices.get(0) instanceof Map<?, ?>) {
                throw new BadRowException("\"" + prefix + "choices[0].logprobs\" is missing or null." + ASK);
            }
        }
        if (readPrompt(prefix, reply)) {
            return true;
        }
        if (reply.get("error") instanceof Map<?, ?>) {
            throw failedRequest("\"" + prefix + "error\" is set");
        }
        if (reply.get("output") instanceof List<?> items && readOutput(prefix + "output", items)) {
            return true;
        }
        if (reply.get("status_code") instanceof Number status && status.intValue() != 200) {
            throw failedRequest("\"" + prefix + "status_code\" is " + status);
        }
        for (String wrapper : List.of("response", "body")) {
            if (reply.get(wrapper) instanceof Map<?, ?> inner && readReply(prefix + wrapper + ".", inner)) {
                return true;
            }
        }
        return false;
    }

    private boolean readChoice(String prefix, Map<?, ?> choice) {
        Object generated = choice.get("logprobs");
        if (generated == null) {
            return readPrompt(prefix, choice);
        }
        readLogProbs(prefix + "logprobs", generated);
        return true;
    }

    private boolean readPrompt(String prefix, Map<?, ?> holder) {
        if (!(holder.get("prompt_logprobs") instanceof List<?> entries)) {
            return false;
        }
        readEntries(prefix + "prompt_logprobs", entries, null, holder.get("prompt_token_ids"));
        return true;
    }

    /** Reads a reply of the Responses API, whose text may come in several parts among reasoning and tool calls. */
    private boolean readOutput(String path, List<?> items) {
        boolean isReply = false;
        for (int i = 0; i < items.size(); i++) {
            if (items.get(i) instanceof Map<?, ?> item) {
                isReply |= item.containsKey("type");
                List<?> parts = item.get("content") instanceof List<?> content ? content : List.of();
                for (int j = 0; j < parts.size(); j++) {
                    if (parts.get(j) instanceof Map<?, ?> part && "output_text".equals(part.get("type"))) {
                        isReply = true;
                        String prefix = path + "[" + i + "].content[" + j + "].";
                        if (!readChoice(prefix, part)) {
                            throw new BadRowException("\"" + prefix + "logprobs\" is missing or null." + ASK);
                        }
                    }
                }
            }
        }
        return isReply;
    }

    private void readEntries(String path, List<?> entries, @Nullable Object texts, @Nullable Object ids) {
        for (int i = firstScored(entries); i < entries.size(); i++) {
            Object value = entries.get(i);
            Object text = element(texts, i);
            if (value instanceof Map<?, ?> position) {
                Map<?, ?> token = position.containsKey("logprob") ? position : pick(path, i, position, element(ids, i));
                value = token.get("logprob");
                text = token.containsKey("token") ? token.get("token") : token.get("decoded_token");
                if (value == null && i == 0) {
                    continue;
                }
            }
            double logProb = number(path, i, value);
            if (logProb > 0) {
                throw new BadRowException("\"" + path + "[" + i + "]\" is " + value + ", but a log-probability is 0 or"
                        + " less. Probabilities go in \"probs\"; a loss needs its sign changed.");
            }
            add(text instanceof String string ? string : null, logProb);
        }
    }

    /** Picks the real token from a vLLM position, which maps token ids to entries and does not mark it. */
    private static Map<?, ?> pick(String path, int index, Map<?, ?> position, @Nullable Object id) {
        Object entry = null;
        if (id != null) {
            entry = position.get(id.toString());
        } else if (position.size() == 1) {
            entry = position.values().iterator().next();
        } else if (!position.isEmpty() && position.values().iterator().next() instanceof Map<?, ?>) {
            throw new BadRowException("\"" + path + "[" + index + "]\" holds several tokens and does not say which is"
                    + " the real one. Ask vLLM for prompt_logprobs=0, or keep \"prompt_token_ids\" beside it.");
        }
        if (entry instanceof Map<?, ?> token && token.containsKey("logprob")) {
            return token;
        }
        throw new BadRowException("\"" + path + "[" + index + "]\" has no \"logprob\" for its token. Give a number, or"
                + " the entry as the API returned it.");
    }

    /** An echoed prompt's first token has nothing before it, so its log-probability is null. */
    private static int firstScored(List<?> entries) {
        return !entries.isEmpty() && entries.get(0) == null ? 1 : 0;
    }

    private static @Nullable Object element(@Nullable Object list, int index) {
        return list instanceof List<?> elements && index < elements.size() ? elements.get(index) : null;
    }

    private static double number(String path, int index, @Nullable Object value) {
        if (value instanceof Number number && !Double.isNaN(number.doubleValue())) {
            return number.doubleValue();
        }
        throw new BadRowException("\"" + path + "[" + index + "]\" is " + (value == null ? "null" : "not a number")
                + ". Give one number for each token; only the first may be null.");
    }

    private static BadRowException failedRequest(String sign) {
        return new BadRowException(Message.of(
                sign, ", so this request failed. Run it again, or pass ", Message.setting("on-error", "skip"), "."));
    }

    private void add(@Nullable String token, double logProb) {
        if (tokens.size() == logProbs.length) {
            logProbs = Arrays.copyOf(logProbs, 2 * logProbs.length);
        }
        logProbs[tokens.size()] = logProb;
        tokens.add(token);
    }
}
