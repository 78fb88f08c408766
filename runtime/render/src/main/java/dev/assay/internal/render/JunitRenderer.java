package dev.assay.internal.render;

import dev.assay.api.UsageException;
import dev.assay.spi.render.Document;
import dev.assay.spi.render.Renderer;
import dev.assay.spi.render.Verdict;
import java.util.List;

/** Writes gates as the test report that Jenkins and GitLab read. */
public final class JunitRenderer implements Renderer {
    @Override
    public String format() {
        return "junit";
    }

    @Override
    public String render(Document document, boolean colour) {
        throw new UsageException("only an outcome that can have gates can be written as junit. Use json.");
    }

    @Override
    public String verdicts(List<? extends Verdict> gates, List<String> warnings) {
        return JunitXml.report(gates, warnings);
    }

    @Override
    public String escape(String text) {
        return JunitXml.text(text);
    }
}
