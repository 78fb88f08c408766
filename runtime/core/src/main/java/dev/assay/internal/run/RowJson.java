package dev.assay.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.RowScores;
import dev.assay.api.BadRowException;
import dev.assay.api.Field;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.fields.ColumnFinder;
import dev.assay.internal.fields.ColumnNames;
import dev.assay.internal.json.Json;
import dev.assay.internal.results.Trees;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.spi.render.Figures;
import dev.assay.spi.render.Texts;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows as the page's script reads them, on one thread. Partial results store this, so the script must go on
 * reading it.
 *
 * <pre>{id, groups, warnings, fields, systems: [{fields, figures, reasons}]}</pre>
 *
 * Empty members are left out. The outer fields are those that all systems have alike, and the figures are each metric's
 * score and then its values.
 */
final class RowJson {
    private static final List<String> QUESTION = List.of(ColumnNames.PROMPT, "source", "context");
    private static final int LONGEST_TEXT = 50_000;
    private static final int LONGEST_ROW = 200_000;
    private static final int ALWAYS_KEPT = 200;

    private final List<String> figureNames = new ArrayList<>();
    private final List<String> textNames = new ArrayList<>();
    private final Map<String, Field<?>> fields = new LinkedHashMap<>();
    private final List<String> kept;

    /** Not the run's own, which would report the columns that only the page read. */
    private final ColumnFinder columns;

    /** How many more characters of text the part of the row that is being written may have. */
    private int room;

    RowJson(List<OpenMetric> metrics, Settings settings) {
        QUESTION.forEach(name -> fields.put(name, Field.text(name)));
        Stream.of(Field.PREDICTION, Field.REFERENCES).forEach(field -> fields.put(field.name(), field));
        for (OpenMetric metric : metrics) {
            figureNames.addAll(metric.figureNames());
            textNames.addAll(metric.textNames());
            metric.descriptor().requiredFields().forEach(field -> fields.putIfAbsent(field.name(), field));
            metric.descriptor().optionalFields().forEach(field -> fields.putIfAbsent(field.name(), field));
        }
        kept = settings.keep();
        columns = new ColumnFinder(settings.columns());
    }

    String of(List<BoundRow> versions, List<RowScores> scores, List<String> groups, List<String> warnings) {
        List<Map<String, @Nullable Object>> lines =
                scores.stream().map(RowScores::toMap).toList();
        List<Map<String, Object>> texts = new ArrayList<>();
        for (int system = 0; system < versions.size(); system++) {
            texts.add(texts(versions.get(system), lines.get(system)));
        }
        Map<String, Object> shared = new LinkedHashMap<>(texts.get(0));
        shared.remove(ColumnNames.PREDICTION);
        shared.remove("prediction, as scored");
        shared.entrySet()
                .removeIf(field ->
                        texts.stream().anyMatch(own -> !field.getValue().equals(own.get(field.getKey()))));

        room = LONGEST_ROW;
        Map<String, @Nullable Object> row =
                Trees.object("id", cut(scores.get(0).id().orElse("")));
        row.putAll(Trees.object("groups", groups, "warnings", warnings, "fields", cut(shared)));
        List<Object> systems = new ArrayList<>();
        for (int system = 0; system < versions.size(); system++) {
            room = LONGEST_ROW / versions.size();
            texts.get(system).keySet().removeAll(shared.keySet());
            systems.add(system(texts.get(system), scores.get(system)));
        }
        row.put("systems", systems);
        return new String(Json.toBytes(withoutEmpty(row)), UTF_8);
    }

    private Object system(Map<String, Object> texts, RowScores scores) {
        Map<String, Object> reasons = new LinkedHashMap<>();
        textNames.forEach(name -> scores.text(name).ifPresent(text -> reasons.put(name, text)));
        List<Object> figures =
                figureNames.stream().map(name -> rounded(scores.score(name))).toList();
        return withoutEmpty(Trees.object("figures", figures, "reasons", cut(reasons), "fields", cut(texts)));
    }

    /** Returns each field as a text or a list of texts, and what the extraction rules made of any that they changed. */
    private Map<String, Object> texts(BoundRow scored, Map<String, @Nullable Object> line) {
        BoundRow given = new BoundRow(scored.raw(), columns, scored.number());
        Map<String, Object> texts = new LinkedHashMap<>();
        fields.forEach((name, field) -> texts.compute(name, (key, none) -> read(given, field)));
        String answer = scored.predictionRead();
        if (answer != null && !answer.equals(texts.get(ColumnNames.PREDICTION))) {
            texts.put("prediction, as scored", answer);
        }
        if (scored.referencesRead() > 0 && !scored.referencesUsed().equals(texts.get(ColumnNames.REFERENCES))) {
            texts.put("references, as scored", scored.referencesUsed());
        }
        kept.forEach(name -> texts.computeIfAbsent(name, key -> asTexts(line.get(name))));
        return texts;
    }

    /** A field that is not of the usual kind, such as a list of passages or a JSON answer, is shown as it stands. */
    private static @Nullable Object read(BoundRow row, Field<?> field) {
        Object value = null;
        try {
            if (row.has(field)) {
                value = row.copyOf(field.name());
                value = field.name().equals("context") ? value : row.get(field);
            }
            return asTexts(value);
        } catch (BadRowException e) {
            return asTexts(value);
        }
    }

    private static @Nullable Object asTexts(@Nullable Object value) {
        if (value == null || value instanceof String) {
            return value;
        }
        boolean isTexts = value instanceof List<?> list && list.stream().allMatch(String.class::isInstance);
        return isTexts ? value : new String(Json.toBytes(value), UTF_8);
    }

    private Object cut(Object texts) {
        if (texts instanceof Map<?, ?> byName) {
            Map<Object, Object> shorter = new LinkedHashMap<>();
            byName.forEach((name, value) -> shorter.put(name, cut(value)));
            return shorter;
        }
        if (texts instanceof List<?> list) {
            List<Object> shorter = new ArrayList<>();
            for (Object item : list) {
                if (room <= 0 && !shorter.isEmpty()) {
                    shorter.add("[" + Figures.brief(list.size() - shorter.size()) + " more are not on this page]");
                    break;
                }
                shorter.add(cut(item));
            }
            return shorter;
        }
        String text = texts.toString();
        int most = Math.max(ALWAYS_KEPT, Math.min(LONGEST_TEXT, room));
        room -= 1 + Math.min(most, text.length());
        return text.length() <= most
                ? text
                : Texts.shorten(text, most) + " [cut from " + Figures.brief(text.length()) + " characters]";
    }

    /** Seven digits are more than the page shows. JSON has no NaN or infinity, so those are texts. */
    private static Object rounded(double figure) {
        if (!Double.isFinite(figure)) {
            return Double.toString(figure);
        }
        return figure == Math.rint(figure) ? figure : new BigDecimal(figure, MathContext.DECIMAL32).doubleValue();
    }

    private static Map<String, @Nullable Object> withoutEmpty(Map<String, @Nullable Object> tree) {
        tree.values()
                .removeIf(value ->
                        "".equals(value) || List.of().equals(value) || Map.of().equals(value));
        return tree;
    }
}
