package dev.assay.internal.sums;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.api.Counts;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** How many rows are in each category. */
final class CategoryCounts {
    private final Map<Category, Long> rows = new HashMap<>();

    void add(Category category, long count) {
        rows.merge(category, count, Long::sum);
    }

    void forEach(BiConsumer<Category, Long> action) {
        rows.forEach(action);
    }

    int size() {
        return rows.size();
    }

    Counts of(int slot) {
        Counts counts = new Counts();
        rows.forEach((category, count) -> {
            if (category.slot() == slot) {
                counts.add(category.name(), count);
            }
        });
        return counts;
    }

    /** Writes {@code slot=name=rows} for each, between commas, with no space anywhere. */
    String encode() {
        return rows.entrySet().stream()
                .map(each -> each.getKey().slot() + "="
                        + URLEncoder.encode(each.getKey().name(), UTF_8) + "=" + each.getValue())
                .sorted()
                .collect(Collectors.joining(","));
    }

    static CategoryCounts decode(String text) {
        CategoryCounts counts = new CategoryCounts();
        for (String entry : text.split(",", -1)) {
            String[] parts = entry.split("=", -1);
            counts.add(
                    new Category(Integer.parseInt(parts[0]), URLDecoder.decode(parts[1], UTF_8)),
                    Long.parseLong(parts[2]));
        }
        return counts;
    }
}
