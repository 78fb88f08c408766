package dev.assay.metrics.judge;

import dev.assay.api.Secrets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What an endpoint replied for one row, as the cache keeps it.
 *
 * @param promptTokens -1 if the endpoint did not say, and likewise {@code completionTokens}
 * @param refusedSettings what the request had to go without
 */
record Answer(
        String content,
        String refusal,
        String finishReason,
        String model,
        long promptTokens,
        long completionTokens,
        List<String> refusedSettings) {

    private static final Set<String> OUT_OF_TOKENS = Set.of("length", "max_tokens", "model_length");
    private static final Set<String> INTERRUPTED = Set.of("abort", "error", "insufficient_system_resource");

    /** Gemini adds a colon and the filter's name. "refusal" is Anthropic's. */
    private static final Pattern FILTERED = Pattern.compile("content_filter.*|refusal");

    /** Assay's own finish reason for a request that was rejected as too large. Such an answer is never cached. */
    private static final String TOO_LARGE = "request_too_large";

    /** What servers put around a model's name: an owner or a folder, a tag, a file's extension. */
    private static final Pattern PACKAGING = Pattern.compile("^.*/|[-:]latest$|\\.gguf$");

    /** A date or a build number. Any other ending, such as "-mini", names another model. */
    private static final Pattern SNAPSHOT = Pattern.compile("[-@](\\d{4}-\\d\\d-\\d\\d|\\d{3,8})$");

    /** Returns nothing unless the reply is a chat completion. */
    static Optional<Answer> ofReply(Tree reply, List<String> refusedSettings) {
        Tree choice = reply.get("choices").first();
        Tree message = choice.get("message");
        String finishReason = choice.get("finish_reason").text();
        if (message.map().isEmpty() && finishReason.isEmpty()) {
            return Optional.empty();
        }
        // Some endpoints give the content in parts.
        Tree content = message.get("content");
        String parts = content.list().stream()
                .map(part -> new Tree(part).get("text").text())
                .collect(Collectors.joining());
        return Optional.of(new Answer(
                Secrets.hide(content.text() + parts),
                Secrets.hide(message.get("refusal").text()),
                Secrets.hide(finishReason),
                Secrets.hide(reply.get("model").text()),
                count(reply.get("usage").get("prompt_tokens")),
                completionTokens(reply.get("usage")),
                refusedSettings));
    }

    /** Returns the answer to record when a content filter rejects the request. */
    static Answer filtered(String cause) {
        return new Answer("", cause, "content_filter", "", -1, -1, List.of());
    }

    /** Returns the answer for a request that has more tokens than the account may send in a minute. */
    static Answer tooLarge(String cause) {
        return new Answer(cause, "", TOO_LARGE, "", -1, -1, List.of());
    }

    /** Returns nothing if the stored form is damaged. */
    static Optional<Answer> load(Tree stored) {
        Answer answer = new Answer(
                stored.get("content").text(),
                stored.get("refusal").text(),
                stored.get("finish_reason").text(),
                stored.get("model").text(),
                count(stored.get("prompt_tokens")),
                count(stored.get("completion_tokens")),
                stored.get("refused_settings").list().stream()
                        .map(String::valueOf)
                        .toList());
        return stored.map().keySet().equals(answer.store().keySet()) ? Optional.of(answer) : Optional.empty();
    }

    Map<String, Object> store() {
        return Map.of(
                "content", content,
                "refusal", refusal,
                "finish_reason", finishReason,
                "model", model,
                "prompt_tokens", promptTokens,
                "completion_tokens", completionTokens,
                "refused_settings", refusedSettings);
    }

    boolean isCutShort() {
        return OUT_OF_TOKENS.contains(finishReason);
    }

    boolean isRefusal() {
        return !refusal.isBlank() || FILTERED.matcher(finishReason).matches();
    }

    boolean isTooLarge() {
        return finishReason.equals(TOO_LARGE);
    }

    /** Returns whether the service broke off for a reason of its own. */
    boolean isInterrupted() {
        return INTERRUPTED.contains(finishReason);
    }

    boolean isEmpty() {
        return content.isBlank() && !isRefusal() && !isCutShort() && !isTooLarge();
    }

    /** Returns whether the answer is worth keeping. The others may come out better in the next run. */
    boolean isFinal() {
        return !(isCutShort() || isTooLarge() || isInterrupted() || isEmpty());
    }

    /** Returns whether the model that was asked for answered. Some servers answer with their only model, whatever is asked. */
    boolean isBy(String asked) {
        String answered = bareName(model);
        String wanted = bareName(asked);
        return answered.isEmpty()
                || answered.equals(wanted)
                || SNAPSHOT.matcher(answered).replaceFirst("").equals(wanted)
                || SNAPSHOT.matcher(wanted).replaceFirst("").equals(answered);
    }

    private static String bareName(String model) {
        return PACKAGING.matcher(model.toLowerCase(Locale.ROOT)).replaceAll("");
    }

    /** Gemini counts its thinking only in the total. */
    private static long completionTokens(Tree usage) {
        long prompt = count(usage.get("prompt_tokens"));
        return Math.max(
                count(usage.get("completion_tokens")), prompt < 0 ? -1 : count(usage.get("total_tokens")) - prompt);
    }

    private static long count(Tree tokens) {
        return tokens.number() >= 0 ? (long) tokens.number() : -1;
    }
}
