package dev.assay.internal.render;

import dev.assay.spi.render.Cell;
import dev.assay.spi.render.Document;
import dev.assay.spi.render.Renderer;
import dev.assay.spi.render.Table;
import dev.assay.spi.render.Texts;
import dev.assay.spi.render.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Writes booktabs tables with captions, to go into a paper. Warnings, gates and signatures follow as comments. */
public final class LatexRenderer implements Renderer {
    /** A table with more columns spans both columns of a two-column paper. */
    private static final int NARROW_COLUMNS = 4;

    private static final int SMALL_COLUMNS = 7;

    @Override
    public String format() {
        return "latex";
    }

    @Override
    public String render(Document document, boolean colour) {
        Paper paper = new Paper();
        document.write(paper);
        StringBuilder text = new StringBuilder("% Needs \\usepackage{booktabs}.\n");
        paper.tables.forEach(each -> text.append(environment(each.table(), paper.captionOf(each))));
        Stream.concat(paper.remarks.stream(), paper.signatures.stream())
                .forEach(line -> text.append("% " + Texts.printable(line) + "\n"));
        return text.toString();
    }

    @Override
    public String escape(String text) {
        String printable = Texts.printable(text);
        StringBuilder safe = new StringBuilder();
        for (int i = 0; i < printable.length(); i++) {
            char c = printable.charAt(i);
            safe.append(
                    switch (c) {
                        case '#', '$', '%', '&', '_', '{', '}' -> "\\" + c;
                        case '\\' -> "\\textbackslash{}";
                        case '^' -> "\\textasciicircum{}";
                        case '~' -> "\\textasciitilde{}";
                        case '`' -> "\\textasciigrave{}";
                        case '<' -> "\\textless{}";
                        case '>' -> "\\textgreater{}";
                        case '|' -> "\\textbar{}";
                        case '"' -> "\\texttt{\\char34}";
                        case '↓' -> "$\\downarrow$";
                        case '†' -> "\\dag{}";
                        case '‡' -> "\\ddag{}";
                        case '§' -> "\\S{}";
                        // At the start of a line, these would be read as arguments of the \\ before it.
                        case '[', '*' -> "{" + c + "}";
                        // Two hyphens would join into a dash.
                        case '-' -> printable.startsWith("-", i + 1) ? "-{}" : "-";
                        default -> String.valueOf(c);
                    });
        }
        return safe.toString();
    }

    private String environment(Table table, String caption) {
        int columns = table.lines(false).get(0).size();
        String name = columns > NARROW_COLUMNS ? "table*" : "table";
        return "\\begin{" + name + "}\n\\centering" + (columns > SMALL_COLUMNS ? "\\footnotesize" : "\\small")
                + "\n\\setlength{\\tabcolsep}{4pt}\\renewcommand{\\arraystretch}{1.25}\n"
                + tabular(table) + "\\caption{" + escape(caption) + "}\n\\end{" + name + "}\n\n";
    }

    private String tabular(Table table) {
        List<List<Cell>> lines = table.lines(false);
        StringBuilder text = new StringBuilder("\\begin{tabular}{");
        lines.get(0).forEach(cell -> text.append(cell.alignRight() ? 'r' : 'l'));
        text.append("}\n\\toprule\n");
        for (int line = 0; line < lines.size(); line++) {
            text.append(line == 1 || table.kinds().get(line) == Table.Line.RULED ? "\\midrule\n" : "");
            StringJoiner cells = new StringJoiner(" & ", "", " \\\\\n");
            for (Cell cell : lines.get(line)) {
                cells.add(cell.alignRight() && line > 0 ? figure(cell) : escape(cell.text()));
            }
            text.append(cells);
        }
        return text + "\\bottomrule\n\\end{tabular}\n";
    }

    /** An interval goes above and below the line, where it takes a third of the width. */
    private static String figure(Cell cell) {
        // A hyphen is a minus sign only in mathematics.
        String figure = cell.text().replace("-", "$-$").replace("[", "{[}");
        List<String> ends = cell.offsets();
        return (cell.tone() == Cell.Tone.BEST ? "\\textbf{" + figure + "}" : figure)
                + (ends.isEmpty() ? "" : "\\,$^{" + offset(ends.get(1), "+") + "}_{" + offset(ends.get(0), "-") + "}$");
    }

    /** An offset of 0 gets a sign too, so that the digits above and below line up. */
    private static String offset(String signed, String side) {
        String offset = Character.isDigit(signed.charAt(0)) ? side + signed : signed;
        return offset.chars().anyMatch(Character::isLetter) ? "\\mathrm{" + offset + "}" : offset;
    }

    private record Headed(String heading, Table table) {}

    /** Gathers the whole document, since the notes that follow a table go into its caption. */
    private static final class Paper extends TextCanvas {
        final List<Headed> tables = new ArrayList<>();
        final List<String> remarks = new ArrayList<>();
        final List<String> signatures = new ArrayList<>();
        private final List<String> notes = new ArrayList<>();
        private String heading = "";

        @Override
        public void heading(String next) {
            heading = next;
        }

        @Override
        public void table(Table table) {
            tables.add(new Headed(heading, table));
            heading = "";
        }

        @Override
        public void extent(String rows) {
            legend("Results on " + rows + ".");
        }

        @Override
        public void legend(String sentence) {
            notes.add(sentence);
        }

        @Override
        public void warnings(List<String> warnings) {
            warnings.forEach(warning -> remarks.add("warning: " + warning));
        }

        @Override
        public void signatures(List<String> lines) {
            signatures.addAll(lines);
        }

        @Override
        public void gates(List<? extends Verdict> gates) {
            Verdict.failures(gates).forEach(message -> remarks.add("gate failed: " + message));
        }

        String captionOf(Headed each) {
            List<Cell> cells =
                    each.table().lines(false).stream().flatMap(List::stream).toList();
            List<String> caption = new ArrayList<>(notes);
            if (cells.stream().anyMatch(cell -> !cell.offsets().isEmpty())) {
                caption.add(
                        "Superscripts and subscripts give the distance from a score to the ends of its 95% interval.");
            }
            if (cells.stream().anyMatch(cell -> cell.tone() == Cell.Tone.BEST)) {
                caption.add("Each metric's best score is in bold.");
            }
            return each.heading().isEmpty() ? String.join(" ", caption) : "Results for " + each.heading() + ".";
        }
    }
}
