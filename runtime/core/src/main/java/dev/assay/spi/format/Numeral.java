package dev.assay.spi.format;

import com.fasterxml.jackson.core.io.NumberInput;

/** A number that remembers how it was written, so that {@code 1.10} or a long id survives being read as text. */
public final class Numeral extends Number {
    private static final long serialVersionUID = 1L;

    private final String text;

    /** The text must be a number as JSON or Python writes one. */
    public Numeral(String text) {
        this.text = text;
    }

    @Override
    public double doubleValue() {
        return NumberInput.parseDouble(text, true);
    }

    @Override
    public float floatValue() {
        return (float) doubleValue();
    }

    @Override
    public long longValue() {
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException e) {
            return (long) doubleValue();
        }
    }

    @Override
    public int intValue() {
        return (int) doubleValue();
    }

    @Override
    public String toString() {
        return text;
    }
}
