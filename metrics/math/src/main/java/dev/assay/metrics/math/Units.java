package dev.assay.metrics.math;

import static dev.assay.metrics.math.Notation.WORD;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the unit or the noun after a value. Units are named alike, but never converted. */
final class Units {
    /** Each unit's usual name, and then its others. A plural's "s" is dropped first. */
    private static final String TABLE = "m meter metre, cm centimeter centimetre, mm millimeter millimetre,"
            + " km kilometer kilometre, dm decimeter, in inch inche, ft foot feet, yd yard, mi mile, g gram, kg kilogram,"
            + " mg milligram, lb pound, oz ounce, ton tonne, l liter litre, ml milliliter millilitre, gal gallon,"
            + " s sec second, min minute, h hr hour, day, week, month, yr year, mph, kph, $ dollar usd, € euro, cent,"
            + " % percent percentage pct, ° degree deg, rad radian, c celsius, f fahrenheit, n newton, j joule, w watt,"
            + " v volt, hz hertz, mol mole, am, pm, unit, sq square, cubic, th st nd rd";

    private static final Map<String, String> NAMES = names();

    /** These are also products of variables, so they are units only in LaTeX's text or after a number and a space. */
    private static final Set<String> AMBIGUOUS =
            Words.setOf("m g s h l L K N J W V C F am pm AM PM st nd rd th dm mg sq hr yd mi");

    private static final Set<String> SCALES = Words.setOf("hundred thousand lakh million crore billion trillion");

    /** After these the value is not the whole answer. */
    private static final Set<String> QUALIFIERS = Words.setOf("not no more less fewer least most than if when where for"
            + " is are was but unless except otherwise plus minus over mod modulo half halves third thirds quarters"
            + " fourths fifths sixths eighths tenths hundredths thousandths dozen hundreds thousands millions billions"
            + " root power wrong incorrect maybe");

    private static final int MOST_WORDS = 5;
    private static final Pattern POWER = Pattern.compile(" ?\\^ ?(?:\\{ ?(-?\\d) ?\\}|(-?\\d))");
    private static final Pattern BASE = Pattern.compile("_ ?(?:\\{ ?\\(?(\\d++)\\)? ?\\}|(\\d++))");

    private Units() {}

    /** Returns whether bare letters are surely a unit. */
    static boolean isKnown(String letters) {
        return letters.length() > 1
                && !AMBIGUOUS.contains(letters.toLowerCase(Locale.ROOT))
                && Character.isLowerCase(letters.charAt(0))
                && NAMES.containsKey(singular(letters));
    }

    static boolean isScale(String word) {
        return SCALES.contains(word.toLowerCase(Locale.ROOT));
    }

    /** Returns whether letters that follow a number in a sentence belong to it. */
    static boolean belongsToNumber(String letters) {
        return isScale(letters) || (!letters.equals("in") && isKnown(letters));
    }

    /** Returns whether a unit, or any other word, starts at an index. */
    static boolean startsAt(Cursor in, int index, boolean afterNumber) {
        int start = in.charAt(index) == ' ' ? index + 1 : index;
        boolean marked = in.charAt(start) == WORD;
        int end = marked ? start + 1 : start;
        // Three letters are enough to tell, and a long product would be searched once for each factor.
        while (end - start < 3 && Character.isLetter(in.charAt(end))) {
            end++;
        }
        String letters = in.text.substring(marked ? start + 1 : start, end);
        if (marked) {
            // \mathrm{e} and \text{i} are constants.
            return !letters.equals("e") && !letters.equals("i");
        }
        boolean apart = in.charAt(start - 1) == ' '
                || in.charAt(start - 1) == '°'
                || in.text.startsWith("m/s", start)
                || letters.equals("th");
        // 4m is more likely algebra, but 2.5m and 40m may be lengths too.
        boolean measured = Cursor.isDigit(in.charAt(start - 1)) && ".0123456789".indexOf(in.charAt(start - 2)) >= 0;
        if (!afterNumber || !(apart || measured) || !AMBIGUOUS.contains(letters)) {
            return false;
        }
        // In "2 m + 1" it is a variable after all.
        Matcher power = POWER.matcher(in.text).region(end, in.text.length());
        end = power.lookingAt() ? power.end() : end;
        char next = in.charAt(in.charAt(end) == ' ' ? end + 1 : end);
        if (next != Cursor.END
                && next != ','
                && next != WORD
                && (next != '/' || !Character.isLetter(in.charAt(end + 1)))) {
            return false;
        }
        in.noteAmbiguity();
        return apart != in.otherReading;
    }

    /** Reads the unit of the value that began at {@code start}. It is empty if there is none. */
    static String read(Cursor in, int start) {
        if (in.charAt(in.at) == '_') {
            Matcher base = BASE.matcher(in.text).region(in.at, in.text.length());
            if (base.lookingAt()) {
                in.at = base.end();
                return "base" + (base.group(1) == null ? base.group(2) : base.group(1));
            }
        }
        List<String> parts = new ArrayList<>();
        char first = in.charAt(in.charAt(start) == '-' ? start + 1 : start);
        if (isCurrency(first) || isCurrency(in.peek())) {
            parts.add(String.valueOf(isCurrency(first) ? first : in.take()));
        }
        if (Character.isLetter(in.peek()) || in.peek() == WORD || in.peek() == '/') {
            addWords(in, parts);
        }
        return String.join(" ", parts);
    }

    /** Known units must be the same. Other nouns need only share a word, as "red apples" and "apples" do. */
    static boolean agree(String one, String other) {
        if (one.equals(other) || one.startsWith("unit") || other.startsWith("unit")) {
            return true;
        }
        List<String> some = List.of(one.split(" ", -1));
        List<String> others = List.of(other.split(" ", -1));
        List<String> measures = measures(some);
        return (measures.isEmpty() && measures(others).isEmpty())
                ? !Collections.disjoint(some, others)
                : measures.equals(measures(others));
    }

    /** "square feet" is ft^2, and "miles per hour" is mi h^-1. */
    private static void addWords(Cursor in, List<String> parts) {
        int power = 1;
        for (int count = 0; !Words.isJoiner(in.peekName(WORD)); count++) {
            if (in.take('/') || in.takeName(WORD, "per")) {
                power = -1;
            } else if (!in.take('*') && count > 0) {
                in.take('.');
            }
            if (in.peek() != WORD && !Character.isLetter(in.peek())) {
                break;
            }
            boolean marked = in.take(WORD);
            int start = in.next();
            for (in.at = start; Character.isLetter(in.charAt(in.at)); ) {
                in.at++;
            }
            String word = in.text.substring(start, in.at).toLowerCase(Locale.ROOT);
            String name = NAMES.getOrDefault(singular(word), singular(word));
            if (count == MOST_WORDS
                    || QUALIFIERS.contains(word)
                    || SCALES.contains(word)
                    || !(marked || NAMES.containsKey(word))) {
                throw new Unreadable("\"" + word + "\" is no unit");
            }
            Matcher raised = POWER.matcher(in.text).region(in.at, in.text.length());
            if (raised.lookingAt()) {
                power *= Integer.parseInt(raised.group(1) == null ? raised.group(2) : raised.group(1));
                in.at = raised.end();
            }
            if (name.equals("sq") || name.equals("cubic")) {
                power *= name.equals("sq") ? 2 : 3;
                continue;
            }
            if (name.equals("mph") || name.equals("kph")) {
                parts.addAll(List.of(name.equals("mph") ? "mi" : "km", "h^-1"));
            } else if (!name.equals("th") && !parts.contains(name)) {
                parts.add(power == 1 ? name : name + "^" + power);
            }
            power = 1;
        }
        if (parts.size() > 1) {
            parts.remove("°");
        }
        if (power != 1 && power != 2) {
            throw in.unexpected();
        }
    }

    private static List<String> measures(List<String> parts) {
        return parts.stream()
                .filter(part -> NAMES.containsKey(part.split("\\^", -1)[0]) || isCurrency(part.charAt(0)))
                .toList();
    }

    private static boolean isCurrency(char c) {
        return Character.getType(c) == Character.CURRENCY_SYMBOL;
    }

    private static String singular(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        return lower.length() > 2 && lower.endsWith("s") && !lower.equals("celsius")
                ? lower.substring(0, lower.length() - 1)
                : lower;
    }

    private static Map<String, String> names() {
        Map<String, String> names = new HashMap<>();
        for (String unit : TABLE.split(", ", -1)) {
            String[] spellings = unit.split(" ", -1);
            for (String spelling : spellings) {
                names.put(spelling, spellings[0]);
            }
        }
        return names;
    }
}
