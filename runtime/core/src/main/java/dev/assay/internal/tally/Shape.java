package dev.assay.internal.tally;

import dev.assay.internal.spec.Spec;
import java.util.List;
import java.util.Map;

/**
 * What a tally holds. Only tallies of one shape can merge.
 *
 * @param specs the signature of each metric, with its key
 * @param width how many statistics a row has
 * @param by the fields that are grouped by, joined as the groups' names are; empty if there are none
 * @param cluster the field that clusters rows; empty if none was named
 * @param intervals whether groups keep a sample, as the corpus also does for the page
 * @param series how many series the page has, which is 0 if there is no page
 * @param rules the extraction rules, by their member of a request
 */
public record Shape(
        List<String> specs,
        int width,
        String by,
        String cluster,
        boolean intervals,
        int series,
        Map<String, List<String>> rules) {
    /** Returns this shape with another's signatures, if both have the same metrics under the same keys. */
    Shape withOptionsOf(Shape other) {
        return metrics().equals(other.metrics())
                ? new Shape(other.specs, width, by, cluster, intervals, series, rules)
                : this;
    }

    private List<String> metrics() {
        return Spec.parse(specs).stream()
                .map(spec -> spec.id() + " " + spec.options().get("as"))
                .toList();
    }

    /** Says what sets another shape apart from this one. */
    String difference(Shape other) {
        if (!specs.equals(other.specs) || width != other.width) {
            return "other metrics: " + String.join(" ", other.specs) + " against " + String.join(" ", specs);
        }
        if (!rules.equals(other.rules)) {
            return "other extraction rules";
        }
        return "another choice of groups, clusters, intervals or page";
    }
}
