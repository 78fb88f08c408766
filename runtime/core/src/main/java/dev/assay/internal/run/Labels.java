package dev.assay.internal.run;

import dev.assay.api.BadRowException;
import dev.assay.internal.fields.BoundRow;
import dev.assay.internal.fields.HumanLabel;
import dev.assay.internal.fields.Ids;
import dev.assay.internal.sums.Sample;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the request reads from a row, beside what the metrics do. {@code kept} has each system's values in turn. */
record Labels(List<String> groups, long cluster, double human, List<@Nullable Object> kept) {
    private static final Labels NONE = new Labels(List.of(), Sample.ALONE, Double.NaN, List.of());
    private static final int MOST_GROUPS = 1000;

    /** {@code byId} says whether rows that share an id are one cluster. */
    static Labels of(BoundRow row, Settings settings, boolean byId) {
        boolean needsCluster = settings.resamples() || settings.human() != null;
        if (settings.by().isEmpty() && settings.keep().isEmpty() && settings.cluster() == null && !needsCluster) {
            return NONE;
        }
        Object id = settings.cluster() == null && needsCluster && byId ? row.id() : null;
        String cluster =
                settings.cluster() != null ? row.label(settings.cluster()) : id == null ? null : Ids.spelling(id);
        double human = settings.human() == null ? Double.NaN : HumanLabel.of(row, settings.human());
        return new Labels(
                        groups(row, settings),
                        cluster == null ? Sample.ALONE : Sample.clusterOf(cluster),
                        human,
                        List.of())
                .keeping(row, settings);
    }

    /** Returns these with the values to keep from one more system's version of the row. */
    Labels keeping(BoundRow version, Settings settings) {
        if (settings.keep().isEmpty()) {
            return this;
        }
        List<@Nullable Object> more = new ArrayList<>(kept);
        for (String column : settings.keep()) {
            more.add(version.copyOf(column));
        }
        return new Labels(groups, cluster, human, more);
    }

    List<@Nullable Object> keptOf(int system, int systems) {
        int columns = kept.size() / systems;
        return systems == 1 ? kept : kept.subList(system * columns, (system + 1) * columns);
    }

    /** Returns a name for every way to take one value from each field. */
    static List<String> groups(BoundRow row, Settings settings) {
        List<String> names =
                settings.by().isEmpty() ? List.of() : row.labels(settings.by().get(0));
        for (int i = 1; i < settings.by().size(); i++) {
            List<String> values = row.labels(settings.by().get(i));
            if ((long) names.size() * values.size() > MOST_GROUPS) {
                throw new BadRowException(
                        "the row would be in more groups than the limit of " + MOST_GROUPS + ". Group by fewer lists.");
            }
            names = names.stream()
                    .flatMap(name -> values.stream().map(value -> name + Settings.JOINER + value))
                    .distinct()
                    .toList();
        }
        return names;
    }
}
