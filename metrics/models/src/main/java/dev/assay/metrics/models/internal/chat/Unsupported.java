package dev.assay.metrics.models.internal.chat;

/** A template needs something that Jinjava lacks, or would do differently from Jinja. */
final class Unsupported extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Unsupported(String what) {
        super("it uses " + what);
    }
}
