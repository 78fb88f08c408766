package dev.assay.metrics.judge;

import dev.assay.api.Secrets;
import dev.assay.api.UsageException;
import java.net.http.HttpRequest;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The headers that the operator adds to each call. They are secrets, so no error quotes any part of them. */
final class Headers {
    private Headers() {}

    /** {@code extra} holds a "Name: value" on each line, or is a JSON object, for where a value must be one line. */
    static Map<String, String> of(Optional<String> key, String extra) {
        if (!key.orElse("").matches("\\p{Graph}*")) {
            throw new UsageException("ASSAY_JUDGE_KEY holds a space, a line break or a character that is not ASCII."
                    + " Set it to the key alone, without \"Bearer\".");
        }
        Map<String, String> headers = new LinkedHashMap<>();
        key.ifPresent(secret -> headers.put("Authorization", "Bearer " + secret));
        if (Tree.parse(extra).value() instanceof Map<?, ?> object) {
            object.forEach((name, value) -> add(name.toString(), new Tree(value).text(), headers));
        } else {
            extra.lines().filter(line -> !line.isBlank()).forEach(line -> {
                String[] parts = line.split(":", 2);
                add(parts[0], parts.length == 2 ? parts[1] : "", headers);
            });
        }
        return headers;
    }

    private static void add(String name, String value, Map<String, String> headers) {
        String secret = value.strip();
        Secrets.add(secret);
        // An endpoint that is sent "Bearer TOKEN" may quote the token alone.
        Secrets.add(secret.substring(secret.lastIndexOf(' ') + 1));
        if (!secret.matches("\\p{Print}+") || !maySet(name.strip())) {
            throw new UsageException("ASSAY_JUDGE_HEADERS must hold one \"Name: value\" on each line, or a JSON object"
                    + " of texts, in ASCII. It cannot set Host, Connection or Content-Length.");
        }
        headers.put(name.strip(), secret);
    }

    private static boolean maySet(String name) {
        try {
            HttpRequest.newBuilder().header(name, "any");
            return true;
        } catch (IllegalArgumentException malformedOrRestricted) {
            return false;
        }
    }
}
