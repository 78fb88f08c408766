package dev.assay.spi.render;

import dev.assay.api.Descriptor;
import java.util.List;
import java.util.SortedMap;

/** A canvas with plots, links and folds. A part's {@code body} draws its content on this same page. */
public interface Page extends Canvas {
    /** The figures of a histogram are whole multiples of one over this. */
    long UNIT = 100_000_000;

    /** Opens a whole page. Without this first call, the output is a fragment for another page. */
    void title(String title, String headline, List<String> details, String extent);

    /** Adds a row of cards. Each has a name, a large figure, and then any smaller ones. */
    void cards(List<List<Cell>> cards);

    /** Plots how many rows have each score of a metric, or each difference from the baseline, in {@link #UNIT}s. */
    void histogram(SortedMap<Long, Long> counts, Descriptor metric, boolean differences);

    /** Plots rows by two finite figures each. */
    void scatter(String xTitle, double[] xs, String yTitle, double[] ys);

    /** Quotes a user's text. */
    void quote(String title, String text);

    /** Adds a section. Cells can {@link Cell#linkedTo link to} its anchor, unless that is empty. */
    void section(String anchor, List<Cell> heading, Runnable body);

    /** Adds an item of a list, which unfolds from a summary. */
    void item(List<Cell> summary, boolean open, Runnable body);

    /** Adds a part that is folded away. */
    void fold(String summary, Runnable body);

    /** Adds parts side by side, unless the page would then be past a number of bytes. Returns whether it did. */
    boolean sideBySide(List<Runnable> bodies, int mostBytes);

    /**
     * Adds the section in which a reader finds any row. A page has at most one.
     *
     * @param extent says which rows it holds
     * @param run the metrics, systems and warnings, as JSON
     * @param rows each as JSON, by its number
     */
    void rows(String extent, String run, SortedMap<Long, String> rows);

    /** Says how many things were left out, if any were. */
    void omitted(int count, String things);

    /** Returns the page's size so far. */
    int bytes();
}
