package dev.assay.internal.run;

import dev.assay.InputException;
import dev.assay.api.Cancellation;
import dev.assay.api.Counts;
import dev.assay.api.Message;
import dev.assay.api.Prepass;
import dev.assay.api.Scorer;
import dev.assay.internal.rows.RowSource;
import dev.assay.internal.spec.Host;
import dev.assay.internal.spec.OpenMetric;
import dev.assay.internal.spec.Spec;
import dev.assay.internal.sums.RowLayout;
import dev.assay.internal.tally.CorpusCounts;
import dev.assay.internal.tally.Extent;
import dev.assay.internal.tally.Shape;
import dev.assay.internal.tally.Tally;
import dev.assay.spi.format.Chunk;
import dev.assay.spi.format.RowReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One run of some open metrics. For several systems, the input's chunks hold each row's versions side by side.
 *
 * <p>A whole input is prepared and then tallied. For one in parts: {@link #count} each part, prepare with their sum, and
 * {@link #tally} each part.
 */
public final class Evaluation {
    private static final int MOST_IN_FLIGHT = 1024;

    private final RowLayout layout;
    private final Settings settings;
    private final Host host;
    private final Workspace.Pool workspaces;

    /** By metric: one scorer, or one for each system if a pre-pass or their models tell them apart. */
    private final List<List<Scorer>> scorers = new ArrayList<>();

    private boolean needsPrepass;

    public Evaluation(RowLayout layout, Settings settings, Host host, Workspace.Pool workspaces) {
        this.layout = layout;
        this.settings = settings;
        this.host = host;
        this.workspaces = workspaces;
        for (OpenMetric metric : layout.metrics()) {
            scorers.add(layout.scorers(scorers.size()));
            needsPrepass |= metric.scorer().prepass().isPresent();
        }
    }

    public RowLayout layout() {
        return layout;
    }

    public Settings settings() {
        return settings;
    }

    public Host host() {
        return host;
    }

    /** Returns the scorer that measures a system's rows, which a pre-pass may have replaced. */
    public Scorer scorer(int system, int metric) {
        return scorers.get(metric).get(sharesScorer(metric) ? 0 : system);
    }

    boolean sharesScorer(int metric) {
        return scorers.get(metric).size() == 1;
    }

    /** Returns whether some metric still waits for the counts of all rows. */
    public boolean needsPrepass() {
        return needsPrepass;
    }

    /** Returns what this run's tallies hold. */
    public Shape shape() {
        List<String> specs = new ArrayList<>();
        for (OpenMetric metric : layout.metrics()) {
            specs.add(metric.signature() + ",as=" + Spec.quote(metric.key()));
        }
        return new Shape(
                specs,
                layout.width(),
                String.join(Settings.JOINER, settings.by()),
                settings.cluster() == null ? "" : settings.cluster(),
                settings.intervals(),
                settings.page() ? Math.max(1, layout.systems() - 1) * specs.size() : 0,
                settings.extraction().byMember());
    }

    /** Reads the whole input for the pre-pass, if one is needed. */
    public void prepare(RowSource input) throws IOException {
        if (needsPrepass) {
            input.keepForRereading();
            prepare(count(input, 1));
        }
    }

    /** Counts the rows, and runs any pre-pass. Without one it parses nothing. */
    public CorpusCounts count(RowSource input, long firstRow) throws IOException {
        CorpusCounts counts = new CorpusCounts();
        try (RowReader reader = input.open()) {
            counts.addRows(run(reader, firstRow, "Counting", (scorer, chunk, first) -> {
                List<Map<String, Counts>> share = needsPrepass ? scorer.count(chunk, first) : List.of();
                return () -> counts.add(share);
            }));
        }
        return counts;
    }

    /** Hands each pre-pass the counts of all rows. */
    public void prepare(CorpusCounts counts) {
        for (int m = 0; m < scorers.size(); m++) {
            OpenMetric metric = layout.metrics().get(m);
            Optional<Prepass> prepass = metric.scorer().prepass();
            if (prepass.isPresent()) {
                scorers.set(m, finish(metric, prepass.get(), counts));
            }
        }
        needsPrepass = false;
    }

    /** Scores rows that are numbered from {@code firstRow}. {@code placed} says that those are their numbers for good. */
    public Tally tally(RowSource input, long firstRow, boolean placed, List<RowSink> sinks) throws IOException {
        Tally tally = new Tally(input.name(), shape(), layout.systems(), placed);
        List<RowSink> all = new ArrayList<>(sinks);
        if (settings.page()) {
            all.add(new HighlightSink(layout, tally.series()));
        }
        // Last, so that it sees the aliases that the others used.
        all.add(new TallySink(layout, settings, tally));
        try (RowReader reader = input.open()) {
            long rows =
                    run(reader, firstRow, "Scoring", (scorer, chunk, first) -> stage(scorer.score(chunk, first), all));
            tally.cover(Extent.of(placed, firstRow, rows));
            sinks.forEach(sink -> sink.finish(tally));
            reader.warnings().forEach(tally.warnings()::addGeneral);
        }
        return tally;
    }

    /** Scores one chunk on this thread, with no sums: the short way for a caller that wants only row scores. */
    public <T> List<T> scoreRows(Chunk chunk, Function<ScoredBatch, List<T>> figures) {
        host.check();
        Workspace workspace = workspaces.take();
        List<T> rows = new ArrayList<>();
        Cancellation.watch(
                host::check, () -> rows.addAll(figures.apply(new BatchScorer(this, workspace).score(chunk, 1))));
        workspaces.giveBack(workspace);
        return rows;
    }

    /** Refuses a tally that no score could come of. */
    public static void requireRows(Tally tally) {
        for (String code : List.of(ParsedBatch.SKIPPED, ParsedBatch.UNPAIRED, ParsedBatch.UNANSWERED)) {
            Message reason = tally.warnings().message(code);
            if (reason != null && tally.corpus().rows() == 0) {
                throw new InputException(Message.of("no row is left to score. ", reason));
            }
        }
        if (tally.corpus().rows() == 0) {
            throw noRows(tally.name());
        }
    }

    static InputException noRows(String input) {
        return new InputException(input + " has no rows: it is empty. Give at least one row to score.");
    }

    private List<Scorer> finish(OpenMetric metric, Prepass prepass, CorpusCounts all) {
        boolean alike = true;
        for (int system = 1; system < layout.systems(); system++) {
            alike &= all.of(system, metric.key())
                    .asMap()
                    .equals(all.of(0, metric.key()).asMap());
        }
        List<Scorer> finished = new ArrayList<>();
        try {
            for (int system = 0; system < (alike ? 1 : layout.systems()); system++) {
                Counts counts = all.of(system, metric.key());
                MetricFault.guard(metric, () -> finished.add(prepass.finish(counts)));
            }
        } catch (MetricFault fault) {
            throw metric.installed().failure("to finish its pre-pass", fault.fault);
        }
        return finished;
    }

    private interface Work {
        RowSink.Step on(BatchScorer scorer, Chunk chunk, long firstRow);
    }

    private long run(RowReader reader, long firstRow, String task, Work work) throws IOException {
        int rows = RowReader.CHUNK_ROWS;
        int inFlight = 0;
        for (OpenMetric metric : layout.metrics()) {
            rows = Math.min(rows, metric.scorer().batchRows());
            int wanted = Math.min(metric.scorer().rowsInFlight(), MOST_IN_FLIGHT);
            inFlight = wanted > 0 && (inFlight == 0 || wanted < inFlight) ? wanted : inFlight;
        }
        Queue<Workspace> taken = new ConcurrentLinkedDeque<>();
        Supplier<Pipeline.Worker> workers = () -> {
            Workspace workspace = workspaces.take();
            taken.add(workspace);
            BatchScorer scorer = new BatchScorer(this, workspace);
            return (chunk, first) -> work.on(scorer, chunk, first);
        };
        long read = new Pipeline(
                        reader, host, task, Math.max(1, rows / layout.systems()), inFlight, layout.systems(), workers)
                .run(firstRow);
        taken.forEach(workspaces::giveBack);
        return read;
    }

    private static RowSink.Step stage(ScoredBatch batch, List<RowSink> sinks) {
        List<RowSink.Step> steps = new ArrayList<>();
        for (RowSink sink : sinks) {
            steps.add(sink.stage(batch));
        }
        return RowSink.Step.inTurn(steps);
    }
}
