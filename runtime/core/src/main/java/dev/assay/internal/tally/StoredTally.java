package dev.assay.internal.tally;

import dev.assay.api.EnvironmentException;
import dev.assay.api.Members;
import dev.assay.internal.results.Trees;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A tally as JSON. Format 2 adds clusters, losses, the largest rows, and which rows the tally covers. */
public final class StoredTally {
    private static final int FORMAT = 2;

    /** Format 1 does not name the fields that were grouped by. No field has this name. */
    private static final String UNNAMED = "\0";

    private StoredTally() {}

    public static Map<String, @Nullable Object> store(Tally tally) {
        Map<String, Object> groups = new LinkedHashMap<>();
        tally.groups().forEach((name, group) -> groups.put(name, group.store()));
        Tally.References references = tally.references();
        return Trees.object(
                "format",
                FORMAT,
                "name",
                tally.name(),
                "signatures",
                tally.shape().specs(),
                "by",
                tally.shape().by(),
                "cluster",
                tally.shape().cluster(),
                "intervals",
                tally.shape().intervals(),
                "rules",
                tally.shape().rules(),
                "placed",
                tally.extent().placed(),
                "runs",
                tally.extent().runs(),
                "corpus",
                tally.corpus().store(),
                "groups",
                groups,
                "largest",
                tally.largest(0).store(),
                "warnings",
                tally.warnings().store(),
                "copies_references",
                tally.mixups().copiesReferences(),
                "columns",
                tally.aliasesUsed(),
                "references",
                references == null ? null : List.of(references.least(), references.most()),
                "page_rows",
                tally.pageRows().seen() == 0 ? null : tally.pageRows().store(),
                "highlights",
                tally.series().stream().map(Series::store).toList());
    }

    public static Tally load(Members stored) {
        long format = stored.count("format");
        if (format < 1 || format > FORMAT) {
            throw new EnvironmentException("a part of the input was scored by a later release of Assay. Run again.");
        }
        try {
            Tally tally = format == 1 ? startFormat1(stored) : start(stored);
            fill(tally, stored);
            return tally;
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new EnvironmentException("stored statistics are damaged: " + e.getMessage() + ". Run again.", e);
        }
    }

    /** Returns whether two shapes are the same, as far as each is known. */
    static boolean fits(Shape one, Shape other) {
        if (!one.by().equals(UNNAMED) && !other.by().equals(UNNAMED)) {
            return one.equals(other);
        }
        return one.specs().equals(other.specs())
                && one.width() == other.width()
                && one.rules().equals(other.rules())
                && one.series() == other.series()
                && one.cluster().equals(other.cluster())
                && (one.intervals() || one.series() > 0) == (other.intervals() || other.series() > 0);
    }

    private static Tally start(Members stored) {
        Shape shape = shape(stored, stored.text("by"), stored.text("cluster"), stored.isTrue("intervals"));
        Tally tally = new Tally(stored.text("name"), shape, 1, stored.isTrue("placed"));
        SortedMap<Long, Long> runs = new TreeMap<>();
        stored.object("runs")
                .names()
                .forEach(first ->
                        runs.put(Long.valueOf(first), stored.object("runs").count(first)));
        tally.cover(new Extent(stored.isTrue("placed"), runs));
        tally.largest(0).load(stored.object("largest"));
        if (stored.has("references")) {
            List<Long> references = stored.counts("references");
            tally.noteReferences(references.get(0).intValue(), references.get(1).intValue());
        }
        return tally;
    }

    /** Format 1 always has the rows' numbers in the whole corpus. */
    private static Tally startFormat1(Members stored) {
        Members groups = stored.object("groups");
        boolean intervals = (groups.names().isEmpty()
                        ? stored.object("corpus")
                        : groups.object(groups.names().get(0)))
                .has("sample");
        return new Tally("the rows", shape(stored, UNNAMED, "", intervals), 1, true);
    }

    private static Shape shape(Members stored, String by, String cluster, boolean intervals) {
        int width = stored.object("corpus").text("sums").split(" ", -1).length;
        int series = stored.has("highlights") ? stored.list("highlights").size() : 0;
        Map<String, List<String>> rules = new LinkedHashMap<>();
        for (String member : stored.has("rules") ? stored.object("rules").names() : List.<String>of()) {
            rules.put(member, stored.object("rules").texts(member));
        }
        return new Shape(stored.texts("signatures"), width, by, cluster, intervals, series, rules);
    }

    private static void fill(Tally tally, Members stored) {
        tally.corpus().load(stored.object("corpus"));
        if (stored.has("skipped")) {
            tally.corpus().losses().skip(stored.count("skipped"));
        }
        for (String name : stored.object("groups").names()) {
            tally.group(name).load(stored.object("groups").object(name));
        }
        tally.mixups().load(stored.has("copies_references") && stored.isTrue("copies_references"));
        tally.warnings().load(stored.objects("warnings"));
        for (String field : stored.object("columns").names()) {
            tally.noteAliases(Map.of(field, stored.object("columns").text(field)));
        }
        if (stored.has("page_rows")) {
            tally.pageRows().load(stored.object("page_rows"));
        }
        for (int i = 0; i < tally.series().size(); i++) {
            tally.series().get(i).load(stored.objects("highlights").get(i));
        }
    }
}
