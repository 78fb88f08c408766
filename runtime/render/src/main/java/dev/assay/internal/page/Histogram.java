package dev.assay.internal.page;

import dev.assay.api.Descriptor;
import dev.assay.spi.render.Figures;
import dev.assay.spi.render.Page;
import java.math.BigDecimal;
import java.text.NumberFormat;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Draws a distribution as about twenty bars with round edges. */
final class Histogram {
    private static final int MOST_BARS = 25;
    private static final int MOST_LABELS = 6;

    /** For differences and unbounded scales, the axis ends at this quantile, so that a few outliers do not stretch it. */
    private static final double SHARE_SHOWN = 0.98;

    private final long low;
    private final long step;
    private final long[] bars;
    private final boolean overflows;

    private Histogram(SortedMap<Long, Long> counts, boolean bounded, boolean differences) {
        long first = differences ? quantile(counts, 1 - SHARE_SHOWN) : counts.firstKey();
        long last = bounded && !differences ? counts.lastKey() : quantile(counts, SHARE_SHOWN);
        step = roundStep(Math.max((last - first) / MOST_BARS, Math.max(Math.abs(first), Math.abs(last)) / 100));
        low = Math.floorDiv(first, step) * step;
        // The top edge belongs to the last bar, so that a perfect score has no bar of its own beyond the scale.
        bars = new long[(int) Math.max(1, differences ? (last - low) / step + 1 : (last - low + step - 1) / step)];
        overflows = counts.lastKey() > low + bars.length * step || counts.firstKey() < low;
        counts.forEach((figure, count) ->
                bars[(int) Math.max(0, Math.min(bars.length - 1, (figure - low) / step))] += count);
    }

    static void draw(SortedMap<Long, Long> all, Descriptor metric, boolean differences, Html out) {
        SortedMap<Long, Long> counts = new TreeMap<>(all);
        if (counts.isEmpty()) {
            out.element("p class=faint", "No row has a score.");
            return;
        }
        // Rows that did not change are often most, and would hide the shape of those that did.
        Long unchanged = differences ? counts.remove(0L) : null;
        String caption = differences
                ? "Rows by their difference from the baseline"
                        + (unchanged == null ? "" : "; " + Figures.rows(unchanged) + " did not change")
                : "Rows by score";
        out.raw("<figure>");
        if (!counts.isEmpty()) {
            Histogram histogram = new Histogram(counts, Double.isFinite(metric.max()), differences);
            histogram.draw(differences ? metric.higherIsBetter() : null, out);
            caption += histogram.overflows ? "; the outer bars also hold all rows beyond" : "";
        }
        out.element("figcaption", caption + ".").raw("</figure>");
    }

    private void draw(@Nullable Boolean gainIsGood, Html out) {
        long highest = Arrays.stream(bars).max().orElse(1);
        out.raw("<div class=bars>");
        for (int i = 0; i < bars.length; i++) {
            String tone = gainIsGood == null ? "" : (low + i * step >= 0) == gainIsGood ? " class=up" : " class=down";
            out.raw("<i" + tone + " style='height:" + (bars[i] == 0 ? 0 : Math.max(2, 100 * bars[i] / highest))
                    + "%' title='" + edge(i) + " to " + edge(i + 1) + ": " + Figures.rows(bars[i]) + "'>"
                    + (bars[i] == 0 ? "" : "<span>" + brief(bars[i]) + "</span>") + "</i>");
        }
        out.raw("</div><div class=axis>");
        long least = roundStep(Math.max(step, step * bars.length / MOST_LABELS));
        // Bars of 2 have no edge at 5.
        long every = least % step == 0 ? least : 2 * least;
        for (int i = 0; i <= bars.length; i++) {
            if ((low + i * step) % every == 0) {
                out.element("span style='left:" + 100 * i / bars.length + "%'", edge(i));
            }
        }
        out.raw("</div>");
    }

    /** Writes a count in the four characters that fit above a bar. */
    private static String brief(long count) {
        if (count < 10_000) {
            return Long.toString(count);
        }
        NumberFormat compact = NumberFormat.getCompactNumberInstance(Locale.US, NumberFormat.Style.SHORT);
        compact.setMaximumFractionDigits(count >= 1_000_000 && count < 10_000_000 ? 1 : 0);
        return compact.format(count);
    }

    private String edge(int bar) {
        BigDecimal edge = BigDecimal.valueOf(low + bar * step)
                .divide(BigDecimal.valueOf(Page.UNIT))
                .stripTrailingZeros();
        // The label of an outer edge has little room.
        return edge.precision() - edge.scale() > 4 ? edge.toString().replace("E+", "e") : edge.toPlainString();
    }

    private static long quantile(SortedMap<Long, Long> counts, double share) {
        double left =
                share * counts.values().stream().mapToLong(Long::longValue).sum();
        for (Map.Entry<Long, Long> bin : counts.entrySet()) {
            left -= bin.getValue();
            if (left <= 0) {
                return bin.getKey();
            }
        }
        return counts.lastKey();
    }

    /** Returns the least of 1, 2, 5, 10, 20 and so on that is at least the given step. */
    private static long roundStep(long atLeast) {
        long power = atLeast == 0 ? Page.UNIT / 100 : 1;
        while (5 * power < atLeast) {
            power *= 10;
        }
        return power >= atLeast ? power : 2 * power >= atLeast ? 2 * power : 5 * power;
    }
}
