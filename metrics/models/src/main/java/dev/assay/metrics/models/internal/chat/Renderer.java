package dev.assay.metrics.models.internal.chat;

import com.hubspot.jinjava.Jinjava;
import com.hubspot.jinjava.JinjavaConfig;
import com.hubspot.jinjava.LegacyOverrides;
import com.hubspot.jinjava.interpret.JinjavaInterpreter;
import com.hubspot.jinjava.interpret.RenderResult;
import com.hubspot.jinjava.lib.exptest.ExpTest;
import com.hubspot.jinjava.lib.filter.Filter;
import com.hubspot.jinjava.lib.tag.Tag;
import com.hubspot.jinjava.tree.Node;
import com.hubspot.jinjava.tree.TagNode;
import com.hubspot.jinjava.util.ForLoop;
import dev.assay.api.Cancellation;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Jinjava, set up for one template. */
final class Renderer {
    private static final int MOST_TURNS = 100_000;
    private static final int LONGEST_TEXT = 1 << 25;
    private static final String TURNS = "__turns";

    /** To Jinjava the text "false" is false. It is hidden by this mark, which Unicode keeps for a program's own use. */
    private static final String MARK = "\uFDD0";

    private final Jinjava jinjava;
    private final Translation translation;
    private final Sandbox sandbox = new Sandbox();

    Renderer(String template) {
        translation = new Translation(template);
        jinjava = new Jinjava(JinjavaConfig.newBuilder()
                .withElResolver(sandbox)
                .withNestedInterpretationEnabled(false)
                .withEnableRecursiveMacroCalls(true)
                .withMaxMacroRecursionDepth(20)
                .withMaxOutputSize(LONGEST_TEXT)
                .withMaxStringLength(LONGEST_TEXT)
                .withMaxListSize(MOST_TURNS)
                .withRangeLimit(MOST_TURNS + 1)
                .withLegacyOverrides(LegacyOverrides.newBuilder()
                        .withEvaluateMapKeys(true)
                        .withIterateOverMapKeys(true)
                        .withUseNaturalOperatorPrecedence(true)
                        .build())
                .build());
        jinjava.setResourceLocator((name, encoding, interpreter) -> {
            throw new Unsupported("another template");
        });
        jinjava.registerTag(new Turn());
        // Jinjava would take a filter or a test that it lacks for an undefined value, in silence.
        for (String name : translation.filters) {
            if (jinjava.getGlobalContext().getFilter(name) == null) {
                jinjava.registerFilter(new NamedFilter(name));
            }
        }
        for (String name : translation.tests) {
            if (jinjava.getGlobalContext().getExpTest(name) == null) {
                jinjava.registerExpTest(new Test(name, value -> {
                    throw new Unsupported("the test " + name);
                }));
            }
        }
        jinjava.registerExpTest(new Test("none", value -> value == Python.NONE));
        for (String name : List.of("iterable", "sequence")) {
            jinjava.registerExpTest(new Test(
                    name,
                    value -> value == null
                            || value instanceof String
                            || value instanceof Collection
                            || value instanceof Map));
        }
    }

    String render(Map<String, ?> variables) {
        Map<String, Object> all = new HashMap<>();
        variables.forEach((name, value) -> all.put(name, asPython(value)));
        all.putAll(Map.of("none", Python.NONE, "None", Python.NONE, TURNS, new AtomicInteger()));
        all.putAll(Map.of(Translation.HOST, sandbox, "strftime_now", true));
        for (int i = 0; i < translation.texts.size(); i++) {
            all.put(Translation.TEXT + i, translation.texts.get(i));
        }
        RenderResult result = jinjava.renderForResult(translation.template, all);
        // Jinjava notes every exception and goes on, so a cancelled run must be looked for again.
        Cancellation.check();
        if (result.getErrors().isEmpty()) {
            return result.getOutput().replace(MARK, "");
        }
        for (Throwable cause = result.getErrors().get(0).getException(); cause != null; cause = cause.getCause()) {
            if (cause instanceof Sandbox.Raised || cause instanceof Unsupported) {
                throw (RuntimeException) cause;
            }
        }
        throw new Unsupported(
                "something that Jinjava fails on (" + result.getErrors().get(0).getMessage() + ")");
    }

    private static Object asPython(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            Map<Object, Object> copy = new LinkedHashMap<>();
            map.forEach((key, item) -> copy.put(key, asPython(item)));
            return copy;
        } else if (value instanceof List<?> list) {
            return list.stream().map(Renderer::asPython).toList();
        } else if (value instanceof String text && text.strip().equalsIgnoreCase("false")) {
            return text.replaceFirst("[aA]", "$0" + MARK);
        }
        return value == null ? Python.NONE : value;
    }

    /** One turn of a loop. In Jinja, what a turn sets is gone by the next. */
    private static final class Turn implements Tag {
        private static final long serialVersionUID = 1L;

        @Override
        public String getName() {
            return "turn";
        }

        @Override
        public String interpret(TagNode node, JinjavaInterpreter interpreter) {
            ForLoop loop =
                    (ForLoop) Objects.requireNonNull(interpreter.getContext().get("loop"));
            if (((AtomicInteger) Objects.requireNonNull(interpreter.getContext().get(TURNS))).incrementAndGet()
                    > MOST_TURNS) {
                loop.doBreak();
                throw new Unsupported("over 100,000 turns of loops");
            }
            StringBuilder text = new StringBuilder();
            try (JinjavaInterpreter.InterpreterScopeClosable scope = interpreter.enterScope()) {
                for (Node child : node.getChildren()) {
                    text.append(
                            loop.isContinued() ? "" : child.render(interpreter).getValue());
                }
            }
            return text.toString();
        }
    }

    /** A filter that Jinjava lacks, for {@link Sandbox} to run or refuse. */
    private record NamedFilter(String name) implements Filter {
        @Override
        public String getName() {
            return name;
        }

        @Override
        public Object filter(Object value, JinjavaInterpreter interpreter, String... args) {
            throw new Unsupported("the filter " + name);
        }
    }

    private record Test(String name, Predicate<@Nullable Object> holds) implements ExpTest {
        @Override
        public String getName() {
            return name;
        }

        @Override
        public boolean evaluate(@Nullable Object value, JinjavaInterpreter interpreter, Object... args) {
            return holds.test(value);
        }
    }
}
