package dev.assay.internal.render;

import dev.assay.internal.page.HtmlPage;
import dev.assay.internal.results.ComparedSystems;
import dev.assay.internal.results.ExplainedRow;
import dev.assay.internal.results.RankedSystems;
import dev.assay.internal.results.Renderer;
import dev.assay.internal.results.Summary;

/** Writes one page that loads nothing; or for an explanation, a fragment of one. */
public final class HtmlRenderer implements Renderer {
    @Override
    public String format() {
        return "html";
    }

    @Override
    public String escape(String text) {
        return HtmlPage.escape(text);
    }

    @Override
    public String render(Summary summary) {
        return HtmlPage.of(summary);
    }

    @Override
    public String render(ComparedSystems comparison) {
        return HtmlPage.of(comparison);
    }

    @Override
    public String render(RankedSystems ranking) {
        return HtmlPage.of(ranking);
    }

    @Override
    public String render(ExplainedRow explanation) {
        return HtmlPage.fragment(explanation);
    }

    @Override
    public String styleSheet() {
        return HtmlPage.styles();
    }
}
