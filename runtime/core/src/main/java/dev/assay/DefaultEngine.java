package dev.assay;

import dev.assay.api.UsageException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The engine behind {@link Assay}. It finds metrics through the calling thread's class loader, and is never closed. */
final class DefaultEngine {
    private static final int MOST_KEPT = 32;

    private static volatile @Nullable DefaultEngine last;

    final Engine engine = Engine.builder().build();
    private final @Nullable ClassLoader loader = Thread.currentThread().getContextClassLoader();
    private final Map<String, Evaluator> bySpec = new ConcurrentHashMap<>();

    private DefaultEngine() {}

    static DefaultEngine get() {
        DefaultEngine current = last;
        if (current == null
                || !Objects.equals(current.loader, Thread.currentThread().getContextClassLoader())) {
            current = new DefaultEngine();
            last = current;
        }
        return current;
    }

    /** Scores a row with a spec of one metric, whose evaluator stays open for the next call. */
    double scoreRow(String spec, Map<String, ?> row) {
        Evaluator kept = bySpec.get(spec);
        if (kept != null) {
            return kept.scoreRow(row).figures[0];
        }
        Evaluator opened = engine.open(Request.builder().metrics(spec).build());
        boolean keep = false;
        try {
            if (opened.keys().size() > 1) {
                throw new UsageException("\"" + spec + "\" names several metrics. Name one, or use Assay.metrics.");
            }
            // A model's folder may hold a new checkpoint by the next call. The engine keeps its weights if it does not.
            keep = !opened.hasModel() && bySpec.size() < MOST_KEPT && bySpec.putIfAbsent(spec, opened) == null;
            return opened.scoreRow(row).figures[0];
        } finally {
            if (!keep) {
                opened.close();
            }
        }
    }
}
