package dev.assay.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.spi.render.Cell;
import dev.assay.spi.render.Figures;
import dev.assay.spi.render.Texts;
import java.util.Locale;

/** A growing piece of HTML. Users' text enters only through {@link #text} and {@link #element}, which escape it. */
final class Html {
    private static final int LONGEST_TEXT = 2000;

    private final StringBuilder html = new StringBuilder();
    private int bytes;

    /** Appends markup that is Assay's own. */
    Html raw(String markup) {
        html.append(markup);
        bytes += markup.getBytes(UTF_8).length;
        return this;
    }

    Html text(String text) {
        return raw(escape(Texts.shorten(text, LONGEST_TEXT)));
    }

    static String escape(String text) {
        StringBuilder safe = new StringBuilder();
        text.codePoints().forEach(c -> {
            if ("<>&\"'".indexOf(c) >= 0) {
                safe.append("&#").append(c).append(';');
            } else if (c < ' ' && c != '\n' && c != '\t') {
                // The control character's picture.
                safe.append((char) (0x2400 + c));
            } else {
                safe.appendCodePoint(Character.getType(c) == Character.SURROGATE ? 0xFFFD : c);
            }
        });
        return safe.toString();
    }

    /** {@code tag} may carry attributes after its name. */
    Html element(String tag, String text) {
        int space = tag.indexOf(' ');
        return raw("<" + tag + ">").text(text).raw("</" + (space < 0 ? tag : tag.substring(0, space)) + ">");
    }

    /** Returns a tag with the class of a tone. */
    static String tag(String name, Cell.Tone tone) {
        return tone == Cell.Tone.PLAIN ? name : name + " class=" + classOf(tone);
    }

    static String classOf(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    Html link(Cell cell) {
        return element(cell.link().isEmpty() ? "span" : "a href=#" + cell.link(), cell.text());
    }

    Html omitted(int count, String things) {
        return count > 0
                ? element("p class=faint", Figures.brief(count) + " more " + things + " are not shown.")
                : this;
    }

    int bytes() {
        return bytes;
    }

    @Override
    public String toString() {
        return html.toString();
    }
}
