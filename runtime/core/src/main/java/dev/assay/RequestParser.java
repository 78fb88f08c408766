package dev.assay;

import dev.assay.api.UsageException;
import dev.assay.internal.fields.Nearest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Reads a request's JSON members into a builder. */
final class RequestParser {
    private final Map<String, ?> members;
    private final List<String> known = new ArrayList<>();

    RequestParser(Map<String, ?> members) {
        this.members = members;
    }

    Request parse(List<String> others) {
        Request.Builder request = Request.builder()
                .metrics(texts("metrics", "an array of specs, such as [\"bleu\", \"rougeL:stem=true\"]"))
                .inline(
                        member("rows", List.class, "an array of objects"),
                        member("systems", List.class, "an array of objects, each with \"name\" and \"rows\""))
                .encoding(member("encoding", String.class, "an encoding's name"))
                .sheet(member("sheet", String.class, "a sheet's name"))
                .inputFormat(choice("input_format", Request.InputFormat.class))
                .unanswered(choice("unanswered", Request.Unanswered.SKIP))
                .match(choice("match", Request.Match.AUTO))
                .extract(texts("extract", "a rule such as \"boxed\", or an array of rules"))
                .extractReferences(texts("extract_references", "a rule such as \"boxed\", or an array of rules"))
                .onError(choice("on_error", Request.Action.FAIL))
                .by(texts("by", "a field's name, or an array of names"))
                .ci(flag("ci"))
                .cluster(member("cluster", String.class, "a field's name"))
                .perRow(flag("per_row"))
                .keep(texts("keep", "a column's name, or an array of names"))
                .unpaired(choice("unpaired", Request.Action.FAIL))
                .systemsFrom(member("systems_from", String.class, "a field's name"))
                .failOnRegression(flag("fail_on_regression"))
                .gateGroups(flag("gate_groups"));
        pairs(
                "columns",
                String.class,
                "an object of field to column, such as {\"prediction\": \"answer\"}",
                request::column);
        pairs("where", Object.class, "an object of field to value, such as {\"split\": \"test\"}", (field, values) -> {
            for (Object value : values instanceof List<?> list ? list : List.of(values)) {
                request.where(field, String.valueOf(value));
            }
        });
        thresholds("fail_under", request::failUnder);
        thresholds("fail_over", request::failOver);
        thresholds("max_drop", request::maxDrop);
        thresholds("ignore_drop", request::ignoreDrop);
        Number maxLost = member("max_lost", Number.class, "a share from 0 to 1");
        if (maxLost != null) {
            request.maxLost(maxLost.doubleValue());
        }
        refuseUnknown(others);
        for (String name : List.of("encoding", "sheet", "input_format")) {
            if (members.get("rows") != null && members.get(name) != null) {
                throw new UsageException(
                        "\"encoding\", \"sheet\" and \"input_format\" are for files. Leave them out of a request with \"rows\".");
            }
        }
        return request.build();
    }

    /** A misspelt member would change the result in silence. */
    private void refuseUnknown(List<String> others) {
        known.addAll(others);
        for (String name : members.keySet()) {
            if (!known.contains(name)) {
                String hint = Nearest.suggestion(name, known);
                throw new Wording(Terms.JSON, null)
                        .translate(new UsageException("the request has an unknown member \"" + name + "\"."
                                + (hint.isEmpty() ? " The members are: " + String.join(", ", known) + "." : hint)));
            }
        }
    }

    private String[] texts(String name, String wanted) {
        Object value = member(name, Object.class, wanted);
        List<String> texts = new ArrayList<>();
        for (Object item : value == null ? List.of() : value instanceof List<?> list ? list : List.of(value)) {
            if (!(item instanceof String text)) {
                throw mistyped(name, wanted);
            }
            texts.add(text);
        }
        return texts.toArray(new String[0]);
    }

    private <E extends Enum<E>> E choice(String name, E usual) {
        return Objects.requireNonNullElse(choice(name, usual.getDeclaringClass()), usual);
    }

    private <E extends Enum<E>> @Nullable E choice(String name, Class<E> type) {
        Map<String, E> byName = new LinkedHashMap<>();
        for (E constant : type.getEnumConstants()) {
            byName.put(constant.name().toLowerCase(Locale.ROOT).replace('_', '-'), constant);
        }
        String wanted = '"' + String.join("\" or \"", byName.keySet()) + '"';
        String given = member(name, String.class, wanted);
        E chosen = byName.get(given);
        if (given != null && chosen == null) {
            throw mistyped(name, wanted);
        }
        return chosen;
    }

    private void thresholds(String name, BiConsumer<String, Double> gate) {
        pairs(
                name,
                Number.class,
                "an object of metric to number, such as {\"bleu\": 30}",
                (key, number) -> gate.accept(key, number.doubleValue()));
    }

    private <T> void pairs(String name, Class<T> type, String wanted, BiConsumer<String, T> setter) {
        Map<?, ?> given = member(name, Map.class, wanted);
        for (Map.Entry<?, ?> pair : (given == null ? Map.of() : given).entrySet()) {
            if (!type.isInstance(pair.getValue())) {
                throw mistyped(name, wanted);
            }
            setter.accept(String.valueOf(pair.getKey()), type.cast(pair.getValue()));
        }
    }

    private boolean flag(String name) {
        return Objects.equals(member(name, Boolean.class, "true or false"), true);
    }

    private <T> @Nullable T member(String name, Class<T> type, String wanted) {
        known.add(name);
        Object value = members.get(name);
        if (value != null && !type.isInstance(value)) {
            throw mistyped(name, wanted);
        }
        return type.cast(value);
    }

    private static UsageException mistyped(String name, String wanted) {
        return new UsageException("the request's \"" + name + "\" must be " + wanted + ".");
    }
}
