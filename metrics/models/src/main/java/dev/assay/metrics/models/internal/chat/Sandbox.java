package dev.assay.metrics.models.internal.chat;

import com.hubspot.jinjava.interpret.JinjavaInterpreter;
import com.hubspot.jinjava.lib.exptest.ExpTest;
import com.hubspot.jinjava.lib.filter.Filter;
import com.hubspot.jinjava.util.ForLoop;
import com.hubspot.jinjava.util.ObjectTruthValue;
import dev.assay.api.Cancellation;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import jinjava.javax.el.CompositeELResolver;
import jinjava.javax.el.ELContext;
import org.jspecify.annotations.Nullable;

/**
 * All that a template can do with a value. It replaces Jinjava's resolver, which calls any Java method by reflection, so
 * no class, file or connection is within a template's reach.
 */
final class Sandbox extends CompositeELResolver {
    /** A template's own complaint about the messages. */
    static final class Raised extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Raised(String message) {
            super(message);
        }
    }

    /** Llama 3's templates fall back on this date. Today's would change the score from day to day. */
    private static final Map<String, String> DATE =
            Map.of("%d", "26", "%m", "07", "%b", "Jul", "%B", "July", "%Y", "2024", "%A", "Friday");

    private static final Set<String> FILTERS = Set.of(
            "length",
            "count",
            "first",
            "last",
            "list",
            "reverse",
            "unique",
            "map",
            "select",
            "reject",
            "selectattr",
            "rejectattr",
            "upper",
            "lower",
            "capitalize",
            "int");

    @Override
    public @Nullable Object getValue(ELContext context, @Nullable Object base, Object property) {
        context.setPropertyResolved(true);
        String name = property.toString();
        if (base instanceof Map<?, ?> map) {
            return map.get(name);
        } else if (base instanceof ForLoop loop) {
            return ofLoop(loop, name);
        } else if (!name.matches("-?\\d{1,9}")) {
            return null;
        }
        List<?> items = base instanceof String text
                ? text.codePoints().mapToObj(Character::toString).toList()
                : base instanceof List<?> list ? list : List.of();
        int index = Integer.parseInt(name) + (name.startsWith("-") ? items.size() : 0);
        return index >= 0 && index < items.size() ? items.get(index) : null;
    }

    @Override
    public @Nullable Object invoke(ELContext context, Object base, Object method, Class<?>[] types, Object[] params) {
        Cancellation.check();
        context.setPropertyResolved(true);
        if (base instanceof Filter filter
                && params[2] instanceof Object[] args
                && params[3] instanceof Map<?, ?> named) {
            return filter(filter, params[0], args, named);
        } else if (base instanceof ExpTest test) {
            boolean holds = test.evaluate(
                    params[0], JinjavaInterpreter.getCurrent(), Arrays.copyOfRange(params, 2, params.length));
            return holds == method.equals("evaluate");
        } else if (base.equals(this) && method.equals("raise_exception")) {
            throw new Raised(Python.str(params[0]));
        } else if (base.equals(this) && method.equals("strftime_now")) {
            return Pattern.compile("%.").matcher(Python.str(params[0])).replaceAll(code -> date(code.group()));
        }
        return Python.call(base, method.toString(), Arrays.asList(params));
    }

    @SuppressWarnings("unchecked") // Jinjava names the arguments by texts.
    private static @Nullable Object filter(Filter filter, @Nullable Object value, Object[] args, Map<?, ?> named) {
        String name = filter.getName();
        if (name.equals("map") && args.length > 0) {
            // Jinjava's own would run any of its filters.
            Filter each = JinjavaInterpreter.getCurrent().getContext().getFilter(Python.str(args[0]));
            Object[] rest = Arrays.copyOfRange(args, 1, args.length);
            return ((List<?>) Objects.requireNonNull(value))
                    .stream().map(item -> filter(each, item, rest, named)).toList();
        } else if (FILTERS.contains(name)) {
            return filter.filter(value, JinjavaInterpreter.getCurrent(), args, (Map<String, Object>) named);
        }
        Set<?> others = new HashSet<>(named.keySet());
        others.remove("indent");
        if (Boolean.FALSE.equals(named.get("ensure_ascii"))) {
            others.remove("ensure_ascii");
        }
        if (!others.isEmpty() || (name.equals("tojson") && args.length > 0)) {
            throw new Unsupported("such arguments to the filter " + name);
        }
        return switch (name) {
            case "string", "safe" -> Python.str(value);
            case "tojson" -> Python.json(value, (Number) named.get("indent"));
            case "trim" -> Python.call(Python.str(value), "strip", Arrays.asList(args));
            case "replace" -> Python.call(Python.str(value), name, Arrays.asList(args));
            case "join" -> Python.call(args.length > 0 ? args[0] : "", name, Collections.singletonList(value));
            case "items" -> value == null ? List.of() : Python.call(value, name, List.of());
            case "default" ->
                value == null || (args.length > 1 && args[1].equals(true) && !ObjectTruthValue.evaluate(value))
                        ? (args.length > 0 ? args[0] : "")
                        : value;
            default -> throw new Unsupported("the filter " + name);
        };
    }

    private static Object ofLoop(ForLoop loop, String name) {
        return switch (name) {
            case "index" -> loop.getIndex();
            case "index0" -> loop.getIndex0();
            case "first" -> loop.isFirst();
            case "last" -> loop.isLast();
            case "length" -> loop.getLength();
            default -> throw new Unsupported("loop." + name);
        };
    }

    private static String date(String code) {
        String value = DATE.get(code);
        if (value == null) {
            throw new Unsupported("the date's " + code);
        }
        return value;
    }
}
