package dev.assay.spi.render;

import dev.assay.api.UsageException;
import java.util.List;

/** Draws documents in one format. The engine finds renderers with ServiceLoader. */
public interface Renderer {
    /** Returns the format's name in lower case, such as {@code markdown}. */
    String format();

    /** Returns a user's text in a form that stays text in this format. */
    String escape(String text);

    /** Draws a document. {@code colour} allows a terminal's colours. */
    String render(Document document, boolean colour);

    /** Returns a report of the gates alone, with the run's warnings. */
    default String verdicts(List<? extends Verdict> gates, List<String> warnings) {
        throw new UsageException("gates alone cannot be written as " + format() + ". Use junit.");
    }

    /** Returns one line of per-row output, from texts and numbers. Several threads may call this at once. */
    default String line(List<?> cells) {
        throw new UsageException("each row's scores cannot be written as " + format() + ". Use json.");
    }
}
