package dev.assay.api;

/** Receives the state of long work. It may be called often, and from any thread. */
@FunctionalInterface
public interface Progress {
    /** Shows nothing. */
    Progress NONE = (task, done, total) -> {};

    /** Says that {@code done} of {@code total} bytes are behind; a total of -1 is unknown. */
    void update(String task, long done, long total);
}
