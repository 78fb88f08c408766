package dev.assay;

import dev.assay.internal.results.Trees;
import dev.assay.spi.render.Verdict;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One gate's verdict on one figure. */
public final class Gate implements Verdict {
    private final Gatekeeper.Subject subject;
    private final String name;
    private final String key;
    private final double threshold;
    private final double value;
    private final boolean passed;
    private final String message;

    /** {@code value} is what was held against the threshold: a score, a drop or a share. */
    Gate(
            Gatekeeper.Subject subject,
            String name,
            String key,
            double threshold,
            double value,
            boolean passed,
            String message) {
        this.subject = subject;
        this.name = name;
        this.key = key;
        this.threshold = threshold;
        this.value = value;
        this.passed = passed;
        this.message = message;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String key() {
        return key;
    }

    @Override
    public Optional<String> system() {
        return Optional.ofNullable(subject.name());
    }

    @Override
    public Optional<String> group() {
        return Optional.ofNullable(subject.group());
    }

    @Override
    public boolean passed() {
        return passed;
    }

    @Override
    public String message() {
        return message;
    }

    Map<String, @Nullable Object> toMap() {
        Map<String, @Nullable Object> tree = Trees.object("gate", name, "key", key);
        system().ifPresent(system -> tree.put("system", system));
        group().ifPresent(group -> tree.put("group", group));
        tree.putAll(Trees.object("threshold", threshold, "value", value, "passed", passed, "message", message));
        return tree;
    }
}
