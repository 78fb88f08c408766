package dev.assay.metrics.json;

/** Says why something is not the JSON that was wanted. Models often fail at that, so it carries no stack trace. */
final class InvalidJson extends Exception {
    private static final long serialVersionUID = 1L;

    InvalidJson(String reason) {
        super(reason, null, false, false);
    }
}
