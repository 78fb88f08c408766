package dev.assay.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.api.Descriptor;
import dev.assay.spi.render.Cell;
import dev.assay.spi.render.Page;
import dev.assay.spi.render.Table;
import dev.assay.spi.render.Texts;
import dev.assay.spi.render.Verdict;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.stream.Collectors;

/** Turns a page's parts into the markup that page.css styles. */
final class HtmlPage extends WorkingHtml implements Page {
    private static final int TABLE_BYTES = 150_000;
    private static final int MOST_WARNINGS = 30;
    private static final int MOST_GATES = 5;
    private static final int CARD_DIGITS = 7;

    private final String script = resource("page.js");

    private boolean isWhole;

    /** The rows come last in the file, so that the summary shows while they load, and they count against no budget. */
    private String run = "";

    private Map<Long, String> rows = Map.of();

    /** Joins the pieces once, as a growing buffer would take several times a large page's size. */
    String finish() {
        List<String> pieces = new ArrayList<>(List.of(out.toString(), isWhole ? "</main>" : ""));
        if (!rows.isEmpty()) {
            pieces.add("<script id=row-data type=application/json>{\"run\":" + inert(run) + ",\"rows\":[");
            rows.forEach((number, row) -> pieces.addAll(List.of("\n[" + number + ",", inert(row), "],")));
            pieces.set(pieces.size() - 1, "]]}</script><script>" + script + "</script>");
        }
        pieces.add(isWhole ? "</html>\n" : "");
        return String.join("", pieces);
    }

    @Override
    public void title(String title, String headline, List<String> details, String extent) {
        out.raw("<!doctype html><html lang=en><meta charset=utf-8>")
                .raw("<meta name=viewport content='width=device-width,initial-scale=1'>")
                .raw("<meta http-equiv=Content-Security-Policy")
                .raw(" content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none';")
                .raw(" form-action 'none'; require-trusted-types-for 'script'; script-src " + hash(script) + "\">")
                .raw("<link rel=icon href='data:,'>")
                .element("title", title + " · Assay")
                .raw("<style>" + resource("page.css") + "</style><main id=top><header><p class=brand>Assay</p>")
                .element("h1", headline);
        if (!details.isEmpty()) {
            out.element("p class=details", String.join(" ", details));
        }
        extent(extent);
        out.raw("</header>");
        isWhole = true;
    }

    @Override
    public void heading(String heading) {
        out.element("h2", heading);
    }

    @Override
    public void table(Table table) {
        TableHtml.draw(table, TABLE_BYTES, out);
    }

    /** The first piece's tone is the whole line's. */
    @Override
    public void line(Cell... pieces) {
        String text = Arrays.stream(pieces).map(Cell::text).collect(Collectors.joining());
        switch (pieces[0].tone()) {
            case STRONG -> out.element("h4", text);
            case CODE -> out.raw("<p>").element("code", text).raw("</p>");
            default -> out.element(Html.tag("p", pieces[0].tone()), text);
        }
    }

    @Override
    public void extent(String rows) {
        out.element("p class=faint", rows);
    }

    @Override
    public void legend(String sentence) {
        out.element("p class=legend", sentence);
    }

    @Override
    public void warnings(List<String> warnings) {
        warnings.stream().limit(MOST_WARNINGS).forEach(warning -> out.element("p class=warning", warning));
        omitted(warnings.size() - MOST_WARNINGS, "warnings");
    }

    @Override
    public void signatures(List<String> signatures) {
        heading("Signatures");
        signatures.forEach(signature -> line(Cell.text(signature).in(Cell.Tone.CODE)));
        legend("Pass a signature to -m to reproduce its score.");
    }

    @Override
    public void gates(List<? extends Verdict> gates) {
        List<String> failed = Verdict.failures(gates);
        if (failed.isEmpty() && !gates.isEmpty()) {
            out.element("p class='warning passed'", "Every gate passed.");
        }
        for (String message : failed.subList(0, Math.min(MOST_GATES, failed.size()))) {
            out.raw("<p class='warning failed'><b>Gate failed:</b> ")
                    .text(message)
                    .raw("</p>");
        }
        omitted(failed.size() - MOST_GATES, "failed gates");
    }

    @Override
    public void cards(List<List<Cell>> cards) {
        out.raw("<div class=cards>");
        for (List<Cell> card : cards) {
            Cell figure = card.get(1);
            out.raw(figure.text().length() > CARD_DIGITS ? "<div class='card wide'><h3>" : "<div class=card><h3>");
            out.link(card.get(0)).element("small", (" " + card.get(0).remark()).stripTrailing());
            out.raw("</h3>").element("p class=score", figure.text());
            if (!figure.remark().isEmpty()) {
                out.raw("<p>95% interval ")
                        .element("span class=interval", figure.remark())
                        .raw("</p>");
            }
            out.raw("<p class='values faint'>");
            card.subList(2, card.size()).forEach(value -> out.element("span", value.text()));
            out.raw("</p></div>");
        }
        out.raw("</div>");
    }

    @Override
    public void histogram(SortedMap<Long, Long> counts, Descriptor metric, boolean differences) {
        Histogram.draw(counts, metric, differences, out);
    }

    @Override
    public void scatter(String xTitle, double[] xs, String yTitle, double[] ys) {
        Scatter.draw(xTitle, xs, yTitle, ys, out);
    }

    @Override
    public void quote(String title, String text) {
        String tag = text.isEmpty() ? "p class='tokens faint'" : "p class=tokens dir=auto";
        out.element("h5", title).element(tag, Texts.orBlank(text));
    }

    @Override
    public void section(String anchor, List<Cell> heading, Runnable body) {
        out.raw(anchor.isEmpty() ? "<section><h2>" : "<section id=" + anchor + "><h2><a class=top href=#top>top</a>");
        for (Cell piece : heading) {
            out = piece.alignRight() ? out.element("span class=score", piece.text()) : out.text(piece.text());
        }
        enclose("</h2>", body, "</section>");
    }

    @Override
    public void item(List<Cell> summary, boolean open, Runnable body) {
        out.raw(open ? "<details class=row open><summary>" : "<details class=row><summary>");
        for (Cell piece : summary) {
            String name = piece.alignRight() ? "b" : piece.role() == Cell.Role.NAME ? "bdi" : "span";
            out.element(Html.tag(name, piece.tone()), piece.text());
        }
        enclose("</summary>", body, "</details>");
    }

    @Override
    public void fold(String summary, Runnable body) {
        enclose("<details class=fold>" + new Html().element("summary", summary), body, "</details>");
    }

    @Override
    public boolean sideBySide(List<Runnable> bodies, int mostBytes) {
        Html page = out;
        out = new Html();
        for (int i = 0; i < bodies.size() && page.bytes() < mostBytes; i++) {
            enclose("<div>", bodies.get(i), "</div>");
        }
        boolean fits = out.bytes() > 0 && page.bytes() + out.bytes() <= mostBytes;
        out = page.raw(fits ? "<div class=versions>" + out + "</div>" : "");
        return fits;
    }

    @Override
    public void rows(String extent, String run, SortedMap<Long, String> rows) {
        this.run = run;
        this.rows = rows;
        section(
                "rows",
                List.of(Cell.text("Rows")),
                () -> out.element("p class=note", extent).raw(resource("rows.html")));
    }

    @Override
    public void omitted(int count, String things) {
        out.omitted(count, things);
    }

    @Override
    public int bytes() {
        return out.bytes();
    }

    private void enclose(String before, Runnable body, String after) {
        out.raw(before);
        body.run();
        out.raw(after);
    }

    /** Spells JSON so that no text in it can end its script element. */
    private static String inert(String json) {
        return json.replace("<", "\\u003c");
    }

    /** Returns the source by which a content security policy admits one script. */
    private static String hash(String script) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(script.getBytes(UTF_8));
            return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A browser drops carriage returns before it hashes a script, and git may have added them. */
    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(HtmlPage.class.getResourceAsStream("/META-INF/assay/" + name))) {
            return new String(in.readAllBytes(), UTF_8).replace("\r", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
