package dev.assay.internal.render;

import dev.assay.internal.results.ComparedSystems;
import dev.assay.internal.results.MetricResult;
import dev.assay.internal.results.Overview;
import dev.assay.internal.results.RankedSystems;
import dev.assay.internal.results.Renderer;
import dev.assay.internal.results.Summary;
import dev.assay.internal.table.Differences;
import dev.assay.internal.table.Leaderboards;
import dev.assay.internal.table.Table;
import dev.assay.internal.table.Tables;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Lays results out as tables under headings. A subclass says how those are written. */
abstract class DocumentRenderer implements Renderer {
    /** Tables and headings, and then a footer. */
    interface Document {
        void heading(String heading);

        void table(Table table);

        /** {@code extent} says how many rows there were, and {@code notes} are sentences on how to read the tables. */
        String finish(String extent, List<String> notes, Overview overview, Collection<MetricResult> results);
    }

    abstract Document start();

    @Override
    public final String render(Summary summary) {
        Document document = start();
        document.table(Tables.scores(summary.metrics()));
        if (summary.overview().by() != null) {
            document.table(Tables.groups(summary));
        }
        return document.finish(
                Tables.extent(summary.overview()),
                List.of(),
                summary.overview(),
                summary.metrics().values());
    }

    @Override
    public final String render(ComparedSystems comparison) {
        Document document = start();
        document.table(Tables.standing(comparison.corpus()));
        comparison.groups().forEach((name, group) -> {
            document.heading(Tables.groupTitle(comparison.overview(), name, group.rows()));
            document.table(Tables.standing(group));
        });
        return document.finish(
                Tables.extent(comparison.overview())
                        + "; a verdict needs p below 0.05, by paired approximate randomisation",
                Differences.footnotes(
                        Stream.concat(Stream.of(comparison.corpus()), comparison.groups().values().stream())
                                .toList()),
                comparison.overview(),
                comparison.corpus().baseline().metrics().values());
    }

    @Override
    public final String render(RankedSystems ranking) {
        Document document = start();
        document.table(Leaderboards.table(ranking.corpus()));
        ranking.groups().forEach((name, group) -> {
            document.heading(Tables.groupTitle(ranking.overview(), name, group.rows()));
            document.table(Leaderboards.table(group));
        });
        return document.finish(
                Tables.extent(ranking.overview()),
                List.of(Leaderboards.legend(ranking.corpus())),
                ranking.overview(),
                ranking.corpus().systems().get(0).metrics().values());
    }
}
