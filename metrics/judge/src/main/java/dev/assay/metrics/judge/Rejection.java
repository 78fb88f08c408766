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
    private static final Pattern FILTERED = Pattern.compile("content[ _](filter|policy|management)");
    private static final Pattern BAD_KEY = Pattern.compile("api[ _-]?key");
    private static final Pattern BAD_MODEL =
            Pattern.compile("model.{0,200}(not found|not exist)|(unknown|invalid|valid|no such) model|model_not_found");
    private static final int LONGEST_QUOTE = 300;

    private final int status;
    private final Tree reply;
    private final String words;
    private final boolean mayQuote;

    /** {@code mayQuote} is false on a server, where the endpoint's words could put a row or an account's name in a log. */
    Rejection(int status, String body, boolean mayQuote) {
        this.status = status;
        Tree parsed = Tree.parse(body);
        this.reply = parsed.list().isEmpty() ? parsed : parsed.first();
        // Search only the error's fields: the rest of the body may echo the row's text.
        Tree error = reply.get("error");
        this.words = Stream.of("code", "type", "param")
                .map(name -> error.get(name).text())
                .collect(Collectors.joining(" ", message(reply) + " ", ""))
                .toLowerCase(Locale.ROOT);
        this.mayQuote = mayQuote;
    }

    /** Returns whether the same request may succeed later. Some gateways send an upstream error with status 200. */
    boolean mayPass() {
        return isRateLimit()
                || status == 408
                || (status >= 500 && status != 501)
                || (status == 200 && reply.get("error").value() != null);
    }

    boolean isRateLimit() {
        return status == 429 && !words.contains("insufficient_quota");
    }

    boolean isByContentFilter() {
        return isAboutRequest() && FILTERED.matcher(words).find();
    }

    /** Returns whether the endpoint objects to one of {@link Question#OPTIONAL_SETTINGS}. */
    boolean objectsTo(String setting) {
        return isAboutRequest()
                && (words.contains(setting) || (setting.equals("response_format") && words.contains("json_schema")));
    }

    /** Returns the error to throw when trying again cannot help. */
    AssayException failure(String model) {
        if (status == 401
                || status == 403
                || (isAboutRequest() && BAD_KEY.matcher(words).find())) {
            // The endpoint's message is left out, as it may quote a part of the key.
            return new EnvironmentException("the judge's endpoint refused the key (HTTP " + status
                    + "). Set ASSAY_JUDGE_KEY to a key that may use the model \"" + model + "\".");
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
                + ". Check model=, and that ASSAY_JUDGE_URL is the final address of an OpenAI-compatible endpoint.");
    }

    String describe() {
        String said =
                Secrets.hide(message(reply)).replaceAll("[\\s\\p{Cntrl}]+", " ").strip();
        return "(HTTP " + status
                + (mayQuote && !said.isEmpty() ? ": " + said.substring(0, Math.min(said.length(), LONGEST_QUOTE)) : "")
                + ")";
    }

    private boolean isAboutRequest() {
        return status == 400 || status == 422;
    }

    private static String message(Tree reply) {
        return Stream.of(
                        reply.get("error").get("message"),
                        reply.get("error"),
                        reply.get("message"),
                        reply.get("detail"))
                .map(Tree::text)
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
    }
}
