package dev.assay.metrics.math;

/** A place in an answer that {@link Notation} has spelled, and what its readers share. Spaces are passed over. */
final class Cursor {
    static final char END = 0;
    static final int MOST_DEPTH = 40;

    final String text;
    final Budget budget;

    /** Whether an ambiguous number takes its less usual reading. */
    final boolean otherReading;

    int at;

    private int depth;
    private boolean sawAmbiguity;

    Cursor(String text, boolean otherReading, Budget budget) {
        this.text = text;
        this.otherReading = otherReading;
        this.budget = budget;
    }

    /** Returns the next character that is no space, without moving. */
    char peek() {
        return charAt(next());
    }

    /** Returns the index of the next character that is no space. */
    int next() {
        return charAt(at) == ' ' ? at + 1 : at;
    }

    char charAt(int index) {
        return index >= 0 && index < text.length() ? text.charAt(index) : END;
    }

    char take() {
        char c = peek();
        at = Math.min(text.length(), next() + 1);
        return c;
    }

    boolean take(char wanted) {
        boolean found = peek() == wanted;
        at = found ? next() + 1 : at;
        return found;
    }

    void expect(char wanted) {
        if (!take(wanted)) {
            throw unexpected();
        }
    }

    /** Returns the letters that follow a mark, such as a backslash, or an empty text if the mark is not next. */
    String peekName(char mark) {
        if (peek() != mark) {
            return "";
        }
        int end = next() + 1;
        while (Character.isLetter(charAt(end))) {
            end++;
        }
        return text.substring(next() + 1, end);
    }

    boolean takeName(char mark, String name) {
        boolean found = !name.isEmpty() && peekName(mark).equals(name);
        at = found ? next() + 1 + name.length() : at;
        return found;
    }

    String digits() {
        int start = next();
        for (at = start; isDigit(charAt(at)); ) {
            at++;
        }
        return text.substring(start, at);
    }

    void descend() {
        budget.spend(2);
        if (++depth > MOST_DEPTH) {
            throw new Unreadable("it is nested deeper than the limit of " + MOST_DEPTH);
        }
    }

    void ascend() {
        depth--;
    }

    void noteAmbiguity() {
        sawAmbiguity = true;
    }

    boolean sawAmbiguity() {
        return sawAmbiguity;
    }

    Unreadable unexpected() {
        String rest = text.substring(next(), Math.min(text.length(), next() + 20));
        return new Unreadable(rest.isEmpty() ? "it ends too soon" : "it cannot be read from " + Notation.shown(rest));
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
