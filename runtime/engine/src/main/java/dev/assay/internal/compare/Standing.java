package dev.assay.internal.compare;

import dev.assay.internal.report.Results;
import dev.assay.internal.run.Vector;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.stats.Bootstrap;
import dev.assay.internal.stats.Randomisation;
import dev.assay.internal.sums.Subtotal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;

/** All systems on the corpus or on one group, the baseline first. */
public record Standing(long rows, List<Contender> systems) {
    static Standing of(List<String> names, Vector vector, Subtotal subtotal, Results results, boolean corpus) {
        Bootstrap bootstrap = Objects.requireNonNull(results.bootstrap(subtotal), "a comparison keeps a sample");
        List<double[]> units = subtotal.units();
        List<Contender> systems = new ArrayList<>();
        List<double[]> pValues = new ArrayList<>();
        for (int system = 0; system < names.size(); system++) {
            systems.add(new Contender(
                    names.get(system),
                    names.get(system).substring(sharedFolder(names)),
                    results.of(subtotal, bootstrap, system, corpus),
                    new LinkedHashMap<>()));
            if (system > 0) {
                pValues.add(Randomisation.pValues(vector, subtotal.sums(), units, system));
            }
        }
        for (int m = 0; m < vector.metrics().size(); m++) {
            int index = m;
            OpenMetric metric = vector.metrics().get(m);
            double[] raw = pValues.stream().mapToDouble(each -> each[index]).toArray();
            double[] adjusted = Randomisation.holm(raw);
            for (int system = 1; system < names.size(); system++) {
                systems.get(system)
                        .differences()
                        .put(
                                metric.key(),
                                new Difference(
                                        systems.get(0).result(metric.key()).score(),
                                        systems.get(system).result(metric.key()).score(),
                                        bootstrap.differenceInterval(system, m),
                                        raw[system - 1],
                                        adjusted[system - 1],
                                        metric.descriptor().higherIsBetter()));
            }
        }
        return new Standing(subtotal.rows(), systems);
    }

    /** Returns the length of the folder that every name starts with. */
    private static int sharedFolder(List<String> names) {
        String first = names.get(0);
        int end = first.lastIndexOf('/') + 1;
        for (String name : names) {
            while (!name.startsWith(first.substring(0, end))) {
                end = first.lastIndexOf('/', end - 2) + 1;
            }
        }
        return end;
    }

    public Contender baseline() {
        return systems.get(0);
    }

    public List<Contender> others() {
        return systems.subList(1, systems.size());
    }
}
