package dev.assay;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.assay.api.EnvironmentException;
import dev.assay.api.UsageException;
import dev.assay.internal.json.Json;
import dev.assay.spi.render.Renderer;
import dev.assay.spi.render.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.ServiceLoader;

/** The forms in which results can be written. */
public enum Format {
    /** Columns for a fixed-width font. Warnings are left to the caller. */
    TABLE,
    /** Everything, at full precision. */
    JSON,
    /** One line for each figure. */
    CSV,
    /** Tables, warnings and failed gates, short enough for a comment on a pull request. */
    MARKDOWN,
    /** Tables with captions, for a paper that loads the booktabs package. */
    LATEX,
    /** One page that loads nothing. See {@link Request.Builder#html}. */
    HTML,
    /** A test report in JUnit's XML, with a test case for each gate, system and group. */
    JUNIT;

    /** Returns a user's text in a form that stays text in this format, to put beside Assay's own output. */
    public String escape(String text) {
        return this == JSON
                ? Texts.withoutRareControls(
                        new String(JsonStringEncoder.getInstance().quoteAsString(text)))
                : renderer().escape(text);
    }

    /** JSON is a result's data, not a drawing of it, so it needs no renderer. */
    static String json(Object tree) {
        return Texts.withoutRareControls(Json.toPrettyString(tree)) + "\n";
    }

    void requireOneOf(String subject, Format... formats) {
        if (!List.of(formats).contains(this)) {
            throw new UsageException(
                    subject + " cannot be written as " + name().toLowerCase(Locale.ROOT) + ". Use json.");
        }
    }

    Renderer renderer() {
        String name = name().toLowerCase(Locale.ROOT);
        for (Renderer renderer : Installed.RENDERERS) {
            if (renderer.format().equals(name)) {
                return renderer;
            }
        }
        throw new EnvironmentException("nothing can write " + name + ". Put dev.assay:assay-render on the class path.");
    }

    /** Found on first use, which a program that reads only the figures never comes to. */
    private static final class Installed {
        static final List<Renderer> RENDERERS = new ArrayList<>();

        static {
            for (Renderer renderer : ServiceLoader.load(Renderer.class, Renderer.class.getClassLoader())) {
                RENDERERS.add(renderer);
            }
        }

        private Installed() {}
    }
}
