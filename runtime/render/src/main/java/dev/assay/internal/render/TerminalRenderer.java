package dev.assay.internal.render;

import dev.assay.internal.page.Tokens;
import dev.assay.spi.render.Cell;
import dev.assay.spi.render.Document;
import dev.assay.spi.render.Figures;
import dev.assay.spi.render.Renderer;
import dev.assay.spi.render.Table;
import dev.assay.spi.render.Texts;
import dev.assay.spi.render.Verdict;
import java.util.List;

/** Writes for a terminal. Warnings and gates go to the error stream there, so they are not part of this. */
public final class TerminalRenderer implements Renderer {
    @Override
    public String format() {
        return "table";
    }

    @Override
    public String escape(String text) {
        return Texts.printable(text);
    }

    @Override
    public String render(Document document, boolean colour) {
        Screen screen = new Screen(new Style(colour));
        document.write(screen);
        return screen.text.toString();
    }

    private static final class Screen extends TextCanvas {
        private static final String INDENT = "    ";
        private static final int LINE_WIDTH = 100;
        private static final String MATCH = "1;32";

        /** Black on backgrounds from pale yellow to red, in the 256-colour palette. */
        private static final List<String> HEAT =
                List.of("", "30;48;5;230", "30;48;5;222", "30;48;5;215", "30;48;5;203");

        private final StringBuilder text = new StringBuilder();
        private final Style style;
        private boolean gapIsDue;

        /** Where the next token would stand in its line. */
        private int column;

        Screen(Style style) {
            this.style = style;
        }

        @Override
        public void heading(String heading) {
            line(Cell.text(heading).in(Cell.Tone.STRONG));
        }

        @Override
        public void table(Table table) {
            append(TerminalTable.render(table, style, ""));
            gap();
        }

        @Override
        public void line(Cell... pieces) {
            for (Cell piece : pieces) {
                append(style.in(piece.tone(), Texts.printable(piece.text())));
            }
            append("\n");
        }

        @Override
        public void gap() {
            gapIsDue = !text.isEmpty();
        }

        @Override
        public void extent(String rows) {
            legend(rows);
        }

        @Override
        public void legend(String sentence) {
            line(Cell.text(sentence));
        }

        @Override
        public void warnings(List<String> warnings) {}

        @Override
        public void gates(List<? extends Verdict> gates) {}

        @Override
        public void signatures(List<String> signatures) {
            for (String signature : signatures) {
                line(Cell.text(signature).in(Cell.Tone.CODE));
            }
        }

        @Override
        void caption(String title) {
            line(Cell.text("  "), Cell.text(title).in(Cell.Tone.FAINT));
        }

        @Override
        void inset(Table table) {
            append(TerminalTable.render(table, style, INDENT));
        }

        @Override
        public void matches(String title, List<String> tokens, boolean[] matched) {
            marked(title, tokens, matched, false);
        }

        @Override
        public void spans(String title, List<String> spans, boolean[] matched) {
            marked(title, spans, matched, true);
        }

        @Override
        public void heat(String title, List<String> tokens, double[] values) {
            caption(title);
            double[] shades = Tokens.shades(values);
            for (int i = 0; i < tokens.size(); i++) {
                String token = Texts.printable(tokens.get(i)).strip() + "(" + Figures.fixed(values[i], 2) + ")";
                flow(i > 0, token, HEAT.get((int) Math.round(shades[i] * (HEAT.size() - 1))));
            }
            append("\n");
        }

        /** Without colour, matches stand in brackets. */
        private void marked(String title, List<String> tokens, boolean[] matched, boolean spans) {
            caption(title);
            for (int i = 0; i < tokens.size(); i++) {
                String token = Texts.printable(tokens.get(i));
                if (matched[i] && !style.colour()) {
                    token = (i > 0 && matched[i - 1] ? "" : "[")
                            + token
                            + (i + 1 < matched.length && matched[i + 1] ? "" : "]");
                }
                // A span may hold many words, between which the line can break.
                for (String word : spans ? token.split("(?<= )", -1) : new String[] {token}) {
                    flow(!spans && Tokens.hasSpaceBefore(tokens, i), word, matched[i] ? MATCH : "");
                }
            }
            append("\n");
        }

        /** Wraps tokens into indented lines. */
        private void flow(boolean spaced, String token, String paint) {
            int width = TerminalTable.width(token);
            if (column == 0 || column + width >= LINE_WIDTH) {
                text.append(column == 0 ? "" : "\n").append(INDENT);
                column = INDENT.length();
            } else if (spaced) {
                text.append(' ');
                column++;
            }
            text.append(style.paint(paint, token));
            column += width;
        }

        private void append(String more) {
            text.append(gapIsDue ? "\n" : "").append(more);
            gapIsDue = false;
            column = 0;
        }
    }
}
