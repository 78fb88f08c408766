package dev.assay.spi.render;

import dev.assay.api.Explanation;
import java.util.List;

/** What every format for people can draw, in the order of the calls. That includes all that a metric can explain. */
public interface Canvas extends Explanation {
    /** Names what follows. */
    void heading(String heading);

    /** Adds a table. */
    void table(Table table);

    /** Adds a line of text, from pieces with nothing between them. */
    void line(Cell... pieces);

    /** Sets what follows apart, in a format that does not space its paragraphs. */
    default void gap() {}

    /** Says what the tables rest on, such as "200 rows". */
    void extent(String rows);

    /** Adds a sentence on how to read the tables. */
    void legend(String sentence);

    /** Adds the warnings. */
    void warnings(List<String> warnings);

    /** Adds the lines that would reproduce the scores. */
    void signatures(List<String> signatures);

    /** Adds the gates' verdicts. */
    void gates(List<? extends Verdict> gates);
}
