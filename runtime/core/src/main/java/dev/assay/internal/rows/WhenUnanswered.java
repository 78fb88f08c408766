package dev.assay.internal.rows;

/** What a join does with a reference that has no prediction. */
public enum WhenUnanswered {
    SKIP,
    BLANK,
    FAIL
}
