package dev.assay.internal.spec;

import dev.assay.api.Message;
import dev.assay.api.Scorer;
import dev.assay.api.UsageException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sets up metrics for a contest in which each model is a system. */
public final class Rivals {
    private static final String MODEL = "model";
    private static final Message SETTING = Message.setting("models");

    private Rivals() {}

    /** Returns the specs with one model in each. With none, the metric is perplexity. */
    public static List<String> specs(Registry registry, List<String> specs, String model) {
        List<String> all = new ArrayList<>();
        for (Spec spec : Spec.parse(specs.isEmpty() ? List.of("perplexity") : specs)) {
            if (!registry.lookUp(spec.id()).stream().allMatch(metric -> metric.hasOption(MODEL))) {
                throw judgesNoModel(spec.id());
            }
            Map<String, String> options = new LinkedHashMap<>(spec.options());
            if (options.put(MODEL, model) != null) {
                throw new UsageException(
                        Message.of(SETTING, " gives each system its model. Drop model= from ", spec.id(), "."));
            }
            all.add(new Spec(spec.id(), options).text());
        }
        return all;
    }

    /** Returns a system's metrics as they are to be held against the baseline's. */
    public static List<OpenMetric> against(List<OpenMetric> baseline, List<OpenMetric> own) {
        List<OpenMetric> rivals = new ArrayList<>();
        for (OpenMetric metric : own) {
            Scorer rival = metric.scorer()
                    .rivalOf(baseline.get(rivals.size()).scorer())
                    .filter(scorer -> scorer.prepass().isEmpty())
                    .orElseThrow(() -> judgesNoModel(metric.key()));
            rivals.add(new OpenMetric(
                    metric.key(), metric.signature(), metric.installed(), rival, metric.layout(), metric.hasModel()));
        }
        return rivals;
    }

    /** Refuses metrics that differ in their model, once the systems have turned out to be the same rows. */
    public static void refuseModelsAsMetrics(List<OpenMetric> metrics) {
        Map<String, String> modelById = new HashMap<>();
        for (OpenMetric metric : metrics) {
            String id = metric.descriptor().id();
            String model =
                    Spec.parse(List.of(metric.signature())).get(0).options().get(MODEL);
            String other = model == null ? null : modelById.put(id, model);
            if (other != null && !other.equals(model)) {
                throw new UsageException(Message.of(
                        "the systems have the same texts, so " + other + " and " + model
                                + " would each be compared with itself. To compare the models, give the input once, ",
                        id + " with no model, and ",
                        Message.setting("models", "NAME", "MODEL"),
                        " for each."));
            }
        }
    }

    private static UsageException judgesNoModel(String metric) {
        return new UsageException(Message.of(
                metric + " scores texts, so it cannot compare the models in ",
                SETTING,
                ". Use perplexity or bits_per_byte."));
    }
}
