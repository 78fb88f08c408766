package dev.assay.metrics.judge;

import dev.assay.api.AssayException;
import dev.assay.api.BadRowException;
import dev.assay.api.EnvironmentException;
import dev.assay.api.Secrets;
import dev.assay.api.UsageException;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Interprets a reply that holds no answer. Endpoints differ, so this reads the error's text as well as the status. */
final class Rejection {
    private static final Pattern TOO_LONG = Pattern.compile(
            "context[ _](length|size|window)|too long|too many tokens|maximum (model|number of) (length|tokens)");
    private static final Pattern FILTERED =
            Pattern.compile("content[ _](filter|policy|management)|invalid_prompt|flagged|moderation");
    private static final Pattern BAD_KEY = Pattern.compile("api[ _-]?key");
    private static final Pattern BAD_MODEL =
            Pattern.compile("model.{0,200}(not found|not exist)|(unknown|invalid|valid|no such) model|model_not_found");
    private static final int LONGEST_QUOTE = 300;

    private final int status;
    private final boolean empty;
    private final Tree error;
    private final String message;
    private final String words;
    private final boolean mayQuote;

    /** {@code mayQuote} is false on a server, where the endpoint's words could put a row or an account's name in a log. */
    Rejection(int status, String body, boolean mayQuote) {
        Tree parsed = Tree.parse(body);
        Tree reply = parsed.list().isEmpty() ? parsed : parsed.first();
        Tree inChoice = reply.get("choices").first().get("error");
        this.error = inChoice.value() == null ? reply.get("error") : inChoice;
        // A gateway that has already sent its 200 puts the real status in the error.
        double code = error.get("code").number();
        this.status = status == 200 && code >= 400 && code < 600 ? (int) code : status;
        this.empty = body.isBlank() || body.strip().equals("{}") || reply.map().containsKey("choices");
        this.message = message(reply, error);
        // Search only the error's fields: the rest of the body may echo the row's text.
        this.words = Stream.of("code", "type", "param")
                .map(name -> error.get(name).text())
                .collect(Collectors.joining(" ", message + " ", ""))
                .toLowerCase(Locale.ROOT);
        this.mayQuote = mayQuote;
    }

    /** Returns whether the same request may succeed later. {@code asksToWait} is true if there was a Retry-After. */
    boolean mayPass(boolean asksToWait) {
        return isRateLimit()
                || status == 408
                || (status == 402 && asksToWait)
                || (status >= 500 && status != 501)
                || (status == 200 && (empty || error.value() != null));
    }

    boolean isRateLimit() {
        return status == 429 && !words.contains("insufficient_quota");
    }

    /** Returns whether this one request is past the account's limit for a whole minute, so that no wait helps. */
    boolean isTooLarge() {
        return status == 429 && words.contains("request too large");
    }

    boolean isByContentFilter() {
        return (isAboutRequest() || status == 403)
                && (FILTERED.matcher(words).find()
                        || !error.get("metadata").get("reasons").list().isEmpty());
    }

    /** Returns whether the endpoint objects to one of {@link Question#OPTIONAL_SETTINGS}. */
    boolean objectsTo(String setting) {
        return isAboutRequest()
                && (words.contains(setting) || (setting.equals("response_format") && words.contains("json_schema")));
    }

    /** Returns the error to throw when trying again cannot help. A proxy, too, may answer 403 or send a page. */
    AssayException failure(String model, String proxyAdvice) {
        if (status == 401
                || status == 403
                || (isAboutRequest() && BAD_KEY.matcher(words).find())) {
            // The endpoint's message is left out, as it may quote a part of the key.
            return new EnvironmentException("the judge's endpoint refused the key (HTTP " + status
                    + "). Set ASSAY_JUDGE_KEY to a key that may use the model \"" + model
                    + "\", or ASSAY_JUDGE_HEADERS if the endpoint wants headers of its own." + proxyAdvice);
        }
        if (status == 413 || (isAboutRequest() && TOO_LONG.matcher(words).find())) {
            return new BadRowException("the row is too long for the judge " + describe()
                    + ". Shorten it, or use a model with a longer context.");
        }
        if (status == 404 || (isAboutRequest() && BAD_MODEL.matcher(words).find())) {
            return new UsageException(
                    "the judge's endpoint has no model \"" + model + "\", or no chat at its address " + describe()
                            + ". Check model=, and that ASSAY_JUDGE_URL ends as the endpoint's docs say, often in /v1.");
        }
        if (status == 402 || status == 429) {
            return new EnvironmentException("the judge's account has no credit left " + describe()
                    + ". Add some and run again; the answers so far are kept.");
        }
        return new EnvironmentException("the judge's endpoint gave no chat completion " + describe()
                + ". Check model=, and that ASSAY_JUDGE_URL is the final address of an OpenAI-compatible endpoint."
                + proxyAdvice);
    }

    String describe() {
        return "(HTTP " + status + (quote().isEmpty() ? "" : ": " + quote()) + ")";
    }

    /** Returns the endpoint's own words, where they may be passed on. */
    String quote() {
        String said = Secrets.hide(message).replaceAll("[\\s\\p{Cntrl}]+", " ").strip();
        return mayQuote ? said.substring(0, Math.min(said.length(), LONGEST_QUOTE)) : "";
    }

    private boolean isAboutRequest() {
        return status == 400 || status == 422;
    }

    /** OpenRouter says only "Provider returned error", and has the provider's reply under "raw". */
    private static String message(Tree reply, Tree error) {
        String own = Stream.of(error.get("message"), error, reply.get("message"), reply.get("detail"))
                .map(Tree::text)
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
        Tree raw = error.get("metadata").get("raw");
        if (raw.value() == null) {
            return own;
        }
        Tree inner = raw.text().isEmpty() ? raw : Tree.parse(raw.text());
        String cause = (message(inner, inner.get("error")) + " "
                        + inner.get("error").get("code").text())
                .strip();
        return own + ": " + (cause.isEmpty() ? raw.text() : cause);
    }
}
