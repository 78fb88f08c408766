package dev.assay.server;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request that the server itself turns down, with its status and the contract's error. */
final class Refusal extends RuntimeException {
    private static final int UNAUTHORIZED = 401;
    private static final int TOO_MANY_REQUESTS = 429;
    private static final long serialVersionUID = 1L;

    private final int status;
    private final String code;

    Refusal(int status, String code, String message) {
        super(message, null, false, false);
        this.status = status;
        this.code = code;
    }

    static Refusal unauthorized() {
        return new Refusal(
                UNAUTHORIZED,
                "unauthorized",
                "the token is missing or wrong. Send the header \"Authorization: Bearer TOKEN\".");
    }

    static Refusal badInput(String message) {
        return new Refusal(400, "bad-input", message);
    }

    /** No route reads the query, so a setting given there would be ignored in silence. */
    static void refuseQuery(@Nullable String query) {
        if (query != null && !query.isEmpty()) {
            throw new Refusal(
                    400,
                    "bad-request",
                    "this path takes no query parameters. Leave out the part from \"?\". Settings such as \"metrics\" go in"
                            + " the JSON body, or in a form's \"request\".");
        }
    }

    static Refusal tooLarge(String message) {
        return new Refusal(413, "too-large", message);
    }

    static Refusal overloaded() {
        return new Refusal(TOO_MANY_REQUESTS, "overloaded", "the server is busy. Send the request again shortly.");
    }

    /** Nobody reads this one: it only stops the work. */
    static Refusal abandoned() {
        return new Refusal(400, "bad-request", "the connection was closed before the answer.");
    }

    Reply toReply() {
        Map<String, Object> error = new LinkedHashMap<>();
        error.put("code", code);
        error.put("message", String.valueOf(getMessage()));
        Reply reply = Reply.json(status, Map.of("error", error));
        return switch (status) {
            case UNAUTHORIZED -> reply.with("WWW-Authenticate", "Bearer");
            case TOO_MANY_REQUESTS -> reply.with("Retry-After", "1");
            default -> reply;
        };
    }
}
