package dev.assay.internal.tally;

import dev.assay.api.Members;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** A row as a page embeds it. */
public final class PageRow {
    /** What the page writes around a row, its number included. */
    private static final int FRAME_BYTES = 24;

    final long number;

    /** The lower, the sooner the row is kept: a seeded draw from 0 to 1, and then how well it does on each metric. */
    final double[] ranks;

    final String json;
    private final int bytes;

    /** {@code json} is an object that lacks the row's number, since that changes as parts are added up. */
    public PageRow(long number, double[] ranks, String json) {
        this(number, ranks, json, FRAME_BYTES + bytesOnPage(json));
    }

    private PageRow(long number, double[] ranks, String json, int bytes) {
        this.number = number;
        this.ranks = ranks;
        this.json = json;
        this.bytes = bytes;
    }

    int bytes() {
        return bytes;
    }

    PageRow shifted(long shift) {
        return shift == 0 ? this : new PageRow(number + shift, ranks, json, bytes);
    }

    Map<String, Object> store() {
        Object texts = Arrays.stream(ranks).mapToObj(Double::toHexString).toList();
        return new TreeMap<>(Map.of("row", number, "ranks", texts, "json", json));
    }

    static PageRow load(Members stored) {
        double[] ranks =
                stored.texts("ranks").stream().mapToDouble(Double::parseDouble).toArray();
        return new PageRow(stored.count("row"), ranks, stored.text("json"));
    }

    /** Counts UTF-8, in which the page spells each {@code <} with six characters. */
    private static int bytesOnPage(String json) {
        int bytes = 0;
        for (int i = 0; i < json.length(); i++) {
            char c = json.charAt(i);
            bytes += c == '<' ? 6 : c < 0x80 ? 1 : c < 0x800 ? 2 : 3;
        }
        return bytes;
    }
}
