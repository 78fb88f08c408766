package dev.assay.api;

import java.util.List;

/** Receives the working for one row, as data. The terminal and the page each draw it in their own way. */
public interface Explanation {
    /** Adds a line of prose or arithmetic. */
    void note(String text);

    /** Adds a table whose cells are texts or numbers. */
    void table(String title, List<String> columns, List<List<Object>> rows);

    /** Adds a text's tokens, with those that earned the score marked. */
    void matches(String title, List<String> tokens, boolean[] matched);

    /** Adds a text as it was written, cut into spans that are shown with nothing between them. Some are marked. */
    default void spans(String title, List<String> spans, boolean[] matched) {
        matches(title, spans, matched);
    }

    /**
     * Says which of the row's references suits the prediction best, counting from 0. The page shows that one and folds the
     * others away, along with any tokens titled as one of them, such as "Reference 2".
     */
    default void bestReference(int index) {}

    /** Adds a text's tokens, each shaded by a value of 0 or more, such as its surprise. */
    void heat(String title, List<String> tokens, double[] values);

    /** Adds a heat map with some cells marked. Both arrays hold one row after another. */
    void matrix(String title, List<String> rowLabels, List<String> columnLabels, double[] values, boolean[] marked);
}
