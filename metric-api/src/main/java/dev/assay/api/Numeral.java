package dev.assay.api;

import java.math.BigDecimal;
import java.util.Optional;

/**
 * An exact number, read from text as people and models write it in English or LaTeX: {@code -1,250.5}, {@code 12 000},
 * {@code 3 1/2}, {@code \frac34}, {@code 4.5 \times 10^3}, {@code $3 million} or {@code 5%}. An exponent is never written
 * out, so a huge one costs nothing. A number of over 10,000 characters is not read.
 */
public final class Numeral {
    private final String numerator;
    private final String denominator;
    private final String currency;
    private final boolean percentage;
    private final int end;

    /** The two parts are decimals, perhaps with commas between thousands. */
    Numeral(String numerator, String denominator, String currency, boolean percentage, int end) {
        this.numerator = numerator;
        this.denominator = denominator;
        this.currency = currency;
        this.percentage = percentage;
        this.end = end;
    }

    /** Reads a text that is one number, apart from spaces, a last full stop, and markup such as {@code $\boxed{5}$}. */
    public static Optional<Numeral> parse(String text) {
        return Optional.ofNullable(new NumeralReader(text, 0).wholeText());
    }

    /** Reads the longest number that starts at an index, whatever stands before and after it. */
    public static Optional<Numeral> at(String text, int start) {
        return Optional.ofNullable(new NumeralReader(text, start).number());
    }

    /** Like {@link #at}, but reads only digits with their separators and exponent, as a parser of formulas needs. */
    public static Optional<Numeral> decimalAt(String text, int start) {
        return Optional.ofNullable(new NumeralReader(text, start).decimalAlone());
    }

    /** Returns the numerator, with the sign and with as many decimal places as were written. It is 5 for {@code 5%}. */
    public BigDecimal numerator() {
        return new BigDecimal(numerator.replace(",", ""));
    }

    /** Returns the denominator, which is above 0. The fraction is not reduced. */
    public BigDecimal denominator() {
        return denominator.equals("1") ? BigDecimal.ONE : new BigDecimal(denominator.replace(",", ""));
    }

    /** Returns the currency's symbol, or an empty text if there is none. */
    public String currency() {
        return currency;
    }

    /** Returns whether a percent sign, or the word, follows the digits. */
    public boolean isPercentage() {
        return percentage;
    }

    /** Returns the index just after the number, in the text that it was read from. */
    public int end() {
        return end;
    }

    /** Returns the number in plain notation and without its currency, such as {@code -7/2} or {@code 1,250.50%}. */
    @Override
    public String toString() {
        return numerator + (denominator.equals("1") ? "" : "/" + denominator) + (percentage ? "%" : "");
    }
}
