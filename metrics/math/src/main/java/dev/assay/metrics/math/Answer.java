package dev.assay.metrics.math;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One side's final answer.
 *
 * @param found the answer as the text has it, which is empty if it gives none
 * @param key is equal for answers that are the same text, less spacing and markup
 * @param readings the usual reading and then any other, as 1,234 may be a list; none if it cannot be read
 * @param problem why it cannot be read
 */
record Answer(String found, String key, List<Node> readings, String problem) {
    static final int MOST_CHARACTERS = 1000;

    private static final Pattern DECIMAL_COMMA = Pattern.compile("-?(?:0,\\d++|\\d++,(?:\\d\\d|\\d{4,}+))");

    /** Reads all of a text as an answer. */
    static Answer read(String text, Budget budget) {
        String found = withoutDelimiters(text);
        if (found.length() > MOST_CHARACTERS) {
            return new Answer(found, found, List.of(), "it is longer than the limit of 1,000 characters");
        }
        if (isSmallInteger(found)) {
            return new Answer(found, found, List.of(Node.number(Rational.of(Long.parseLong(found)))), "");
        }
        String spelled = Notation.of(found);
        String key = Notation.key(spelled);
        try {
            List<Node> readings = new ArrayList<>();
            Cursor usual = new Cursor(spelled, false, budget);
            readings.add(new Parser(usual).answer());
            if (usual.sawAmbiguity()) {
                addOtherReadings(spelled, budget, readings);
            }
            return new Answer(found, key, readings, "");
        } catch (Unreadable | NoValue e) {
            List<Node> words = Words.areAll(spelled) ? List.of(Words.node(spelled)) : List.of();
            return new Answer(found, key, words, String.valueOf(e.getMessage()));
        }
    }

    boolean isRead() {
        return !readings.isEmpty();
    }

    /** Only one side at a time takes its less usual reading, or 100,200 would equal 200,100. */
    boolean matches(Answer other, Budget budget) {
        if (key.equals(other.key)) {
            return !key.isEmpty();
        }
        if (hasDecimalCommaFor(other) || other.hasDecimalCommaFor(this)) {
            return true;
        }
        Equality equality = new Equality(budget);
        for (int i = 0; i < readings.size(); i++) {
            for (int j = 0; j < other.readings.size() && (i == 0 || j == 0); j++) {
                if (equality.same(readings.get(i), other.readings.get(j))) {
                    return true;
                }
            }
        }
        return false;
    }

    String describe() {
        return isRead() ? Description.of(readings.get(0)) : "text only: " + problem;
    }

    /** 2,74 is a list, unless the other side has the same digits round a point. 1,2 is always a list. */
    private boolean hasDecimalCommaFor(Answer other) {
        int comma = key.indexOf(',');
        return comma > 0
                && !found.contains(", ")
                && key.replace(',', '.').equals(other.key)
                && DECIMAL_COMMA.matcher(key).matches();
    }

    private static void addOtherReadings(String spelled, Budget budget, List<Node> readings) {
        try {
            readings.add(new Parser(new Cursor(spelled, true, budget)).answer());
        } catch (Unreadable | NoValue e) {
            // The usual reading is the only one.
        }
    }

    private static String withoutDelimiters(String text) {
        String bare = text.endsWith(".") && !text.endsWith("..") && !text.endsWith(".m.")
                ? text.substring(0, text.length() - 1)
                : text;
        for (List<String> pair : Formulas.DELIMITERS) {
            int open = pair.get(0).length();
            int close = bare.length() - pair.get(1).length();
            if (close > open && bare.startsWith(pair.get(0)) && bare.indexOf(pair.get(1), open) == close) {
                return bare.substring(open, close).strip();
            }
        }
        return bare;
    }

    private static boolean isSmallInteger(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (!Cursor.isDigit(text.charAt(i))) {
                return false;
            }
        }
        return !text.isEmpty() && text.length() < 18;
    }
}
