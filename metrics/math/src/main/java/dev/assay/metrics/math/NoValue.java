package dev.assay.metrics.math;

/** An expression has no usable value at one point, as 1/x has none at 0. Other points may still decide. */
final class NoValue extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NoValue(String reason) {
        super(reason, null, false, false);
    }

    static NoValue undefined() {
        return new NoValue("a value is undefined");
    }

    static NoValue outOfRange() {
        return new NoValue("a value is too large or too small to work out");
    }
}
