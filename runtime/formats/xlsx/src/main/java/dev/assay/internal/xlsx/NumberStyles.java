package dev.assay.internal.xlsx;

import dev.assay.spi.format.Numeral;
import dev.assay.spi.format.Unreadable;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads a number as its cell shows it: {@code 007}, {@code 1.10}, {@code 50%}, or a date in ISO 8601. */
final class NumberStyles {
    private static final int MOST_STYLES = 100_000;
    private static final int LONGEST_CODE = 255;
    private static final int LAST_DAY = 2_958_465;
    private static final MathContext SHOWN_DIGITS = new MathContext(15);
    private static final Pattern DIGITS = Pattern.compile("\\$?(#,##0|0+)(\\.0+)?%?");
    private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|\\\\.|[_*].|\\[[^\\]]*]|General");
    private static final Map<Integer, String> BUILT_IN =
            Map.of(1, "0", 2, "0.00", 3, "#,##0", 4, "#,##0.00", 9, "0%", 10, "0.00%", 22, "d h");

    private final List<Function<BigDecimal, Object>> styles = new ArrayList<>();
    private final LocalDateTime dayZero;

    NumberStyles(boolean from1904) {
        this.dayZero = (from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, 30)).atStartOfDay();
    }

    void read(Archive archive, String path) throws IOException {
        Map<String, Function<BigDecimal, Object>> formats = new HashMap<>();
        try (Part part = archive.part(path)) {
            part.find("styleSheet");
            String section = "";
            while (part.nextInside(1) && styles.size() + formats.size() < MOST_STYLES) {
                section = part.depth() == 2 ? part.name() : section;
                if (section.equals("numFmts") && part.name().equals("numFmt")) {
                    formats.put(part.attribute("numFmtId"), style(part.attribute("formatCode")));
                } else if (section.equals("cellXfs") && part.name().equals("xf")) {
                    styles.add(formats.computeIfAbsent(part.attribute("numFmtId"), id -> style(builtIn(id))));
                }
            }
        }
    }

    /**
     * Returns a cell's value.
     *
     * @throws NumberFormatException if the text is no finite number
     */
    Object value(String text, int style) {
        // A sheet shows 15 digits of the 17 that it stores. A program may have written a longer id.
        BigDecimal number = text.length() < 40 && text.chars().allMatch(Character::isDigit)
                ? new BigDecimal(text)
                : BigDecimal.valueOf(Double.parseDouble(text)).round(SHOWN_DIGITS);
        return style >= 0 && style < styles.size() ? styles.get(style).apply(number) : plain(number);
    }

    private static String builtIn(String text) {
        int id = text.isEmpty() ? 0 : Integer.parseInt(text);
        if ((id >= 14 && id <= 17) || (id >= 27 && id <= 31) || (id >= 34 && id <= 36) || (id >= 50 && id <= 58)) {
            return "d";
        }
        boolean time = (id >= 18 && id <= 21) || id == 32 || id == 33 || (id >= 45 && id <= 47);
        return time ? "h" : BUILT_IN.getOrDefault(id, "");
    }

    private Function<BigDecimal, Object> style(String code) {
        if (code.length() > LONGEST_CODE) {
            return NumberStyles::plain;
        }
        if (code.startsWith("\"TRUE\";\"TRUE\";\"FALSE\"")) {
            return number -> number.signum() != 0;
        }
        String digits = code.replace("\"$\"", "$")
                .replace("\\$", "$")
                .replace("[$$-409]", "$")
                .split("[;_]", -1)[0];
        if (DIGITS.matcher(digits).matches()) {
            DecimalFormat format = new DecimalFormat(digits, DecimalFormatSymbols.getInstance(Locale.ROOT));
            format.setRoundingMode(RoundingMode.HALF_UP);
            return number -> format.format(number);
        }
        String letters = LITERALS.matcher(code).replaceAll("").toLowerCase(Locale.ROOT);
        boolean time = letters.contains("h") || letters.contains("s") || code.startsWith("[h");
        boolean day = letters.contains("d") || letters.contains("y") || (letters.contains("m") && !time);
        return day || time ? number -> date(number.doubleValue(), day) : NumberStyles::plain;
    }

    private Object date(double days, boolean showsDay) {
        if (days < 0 || days > LAST_DAY) {
            return new Unreadable("a date that is out of range. Format the cell as text and type it again.");
        }
        long seconds = Math.round(days * 86_400);
        if (!showsDay) {
            return String.format(Locale.ROOT, "%02d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
        }
        LocalDateTime time = dayZero.plusSeconds(seconds);
        return seconds % 86_400 == 0
                ? time.toLocalDate().toString()
                : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
    }

    private static Object plain(BigDecimal number) {
        return new Numeral(number.stripTrailingZeros().toPlainString());
    }
}
