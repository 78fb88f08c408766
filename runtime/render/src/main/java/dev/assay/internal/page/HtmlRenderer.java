package dev.assay.internal.page;

import dev.assay.spi.render.Document;
import dev.assay.spi.render.Renderer;

/** Writes one page that loads nothing, or a fragment of one. */
public final class HtmlRenderer implements Renderer {
    @Override
    public String format() {
        return "html";
    }

    @Override
    public String escape(String text) {
        return Html.escape(text);
    }

    @Override
    public String render(Document document, boolean colour) {
        HtmlPage page = new HtmlPage();
        document.writePage(page);
        return page.finish();
    }
}
