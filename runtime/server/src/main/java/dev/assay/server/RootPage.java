package dev.assay.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.Engine;
import dev.assay.Request;
import dev.assay.api.AssayException;
import dev.assay.api.Descriptor;
import dev.assay.api.Field;
import dev.assay.wire.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Puts the root page together: one document, whose policy admits just its own script and style sheet. */
final class RootPage {
    private static final List<String> FIELDS_ON_THE_PAGE = List.of(Field.PREDICTION.name(), Field.REFERENCES.name());

    private final String styles = resource("/META-INF/assay/page.css") + resource("root.css");
    private final String script = resource("root.js");
    private final String template =
            resource("root.html").replace("/*styles*/", styles).replace("/*script*/", script);

    /** Style attributes carry the shades of a heat map. */
    private final String policy = "default-src 'none'; script-src " + hash(script) + "; style-src " + hash(styles)
            + "; style-src-attr 'unsafe-inline'; img-src data:; connect-src 'self'; base-uri 'none';"
            + " form-action 'none'; frame-ancestors 'none'";

    /** By id, whether a metric opens with no options. */
    private final Map<String, Boolean> opens = new ConcurrentHashMap<>();

    String policy() {
        return policy;
    }

    String render(Installation installation) {
        Map<String, Object> setup = Map.of(
                "token",
                installation.token().isSet(),
                "choices",
                choices(installation),
                "shorthands",
                installation.engine().catalogue().shorthands());
        return template.replace("/*setup*/", new String(Wire.write(setup), UTF_8).replace("<", "\\u003c"));
    }

    private List<Map<String, String>> choices(Installation installation) {
        List<Map<String, String>> choices = new ArrayList<>();
        for (Descriptor metric : installation.engine().catalogue().metrics()) {
            if (suitsThePage(metric) && opens.computeIfAbsent(metric.id(), id -> opens(installation.engine(), id))) {
                choices.add(choice(metric.id(), metric));
            }
        }
        // The page needs no token, and a model's name may be a private one or a path.
        if (!installation.token().isSet()) {
            for (String spec : installation.modelSpecs()) {
                String id = spec.substring(0, spec.indexOf(':'));
                choices.add(choice(
                        spec, installation.engine().catalogue(id).metrics().get(0)));
            }
        }
        return choices;
    }

    private static Map<String, String> choice(String spec, Descriptor metric) {
        return Map.of("spec", spec, "summary", metric.summary());
    }

    private static boolean suitsThePage(Descriptor metric) {
        List<String> fields = metric.requiredFields().stream().map(Field::name).toList();
        return !fields.isEmpty()
                && FIELDS_ON_THE_PAGE.containsAll(fields)
                && metric.options().stream().noneMatch(option -> option.name().equals("model"));
    }

    /** A descriptor does not say whether an option is required, or whether a file that the metric needs is there. */
    private static boolean opens(Engine engine, String id) {
        try {
            engine.open(Request.builder().metrics(id).build()).close();
            return true;
        } catch (AssayException e) {
            return false;
        }
    }

    private static String hash(String source) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(source.getBytes(UTF_8));
            return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(RootPage.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
