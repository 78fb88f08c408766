package dev.assay.metrics.text.internal;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * NFC in linear time. The JDK puts combining marks in order by insertion, which is quadratic on a long run of them, so
 * such a run is put in order here first. The result is the same.
 */
final class Nfc {
    private static final int LONG_RUN = 64;

    // Marks of the lowest and the highest combining class.
    private static final String LOWEST = "\u0334";
    private static final String HIGHEST = "\u0345";

    /** The marks since the last character that cannot move, by combining class. */
    private final Map<String, StringBuilder> byClass = new TreeMap<>(Nfc::compareClasses);

    private final Map<Integer, StringBuilder> classOfMark = new HashMap<>();
    private final StringBuilder ordered = new StringBuilder();

    private Nfc() {}

    static String of(String text) {
        return Normalizer.normalize(hasLongRun(text) ? new Nfc().decompose(text) : text, Normalizer.Form.NFC);
    }

    /** A long run holds two neighbours of any series of evenly spaced places, so most characters need no look. */
    private static boolean hasLongRun(String text) {
        for (int i = LONG_RUN; i < text.length(); i += LONG_RUN) {
            int start = i;
            while (start > i - LONG_RUN && mayBeMark(text.charAt(start))) {
                start--;
            }
            if (start == i - LONG_RUN) {
                return true;
            }
        }
        return false;
    }

    private static boolean mayBeMark(char c) {
        return Character.isSurrogate(c) || Category.of(c) == Category.MARK;
    }

    private CharSequence decompose(String text) {
        text.codePoints().flatMap(c -> nfd(Character.toString(c)).codePoints()).forEach(this::add);
        flush();
        return ordered;
    }

    private void add(int c) {
        StringBuilder sameClass = classOfMark.get(c);
        if (sameClass == null && Category.of(c) == Category.MARK) {
            String mark = Character.toString(c);
            if (swap(mark, LOWEST) || swap(HIGHEST, mark)) {
                sameClass = byClass.computeIfAbsent(mark, first -> new StringBuilder());
                classOfMark.put(c, sameClass);
            }
        }
        if (sameClass == null) {
            flush();
            ordered.appendCodePoint(c);
        } else {
            sameClass.appendCodePoint(c);
        }
    }

    private void flush() {
        for (StringBuilder marks : byClass.values()) {
            ordered.append(marks);
            marks.setLength(0);
        }
    }

    /** The JDK does not tell a mark's class, but shows it by the order in which it puts two marks. */
    private static int compareClasses(String a, String b) {
        return Boolean.compare(swap(a, b), swap(b, a));
    }

    private static boolean swap(String first, String second) {
        return !nfd(first + second).equals(first + second);
    }

    private static String nfd(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFD);
    }
}
