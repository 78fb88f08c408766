package dev.assay.lambda;

import dev.assay.Engine;
import dev.assay.Evaluator;
import dev.assay.Format;
import dev.assay.Input;
import dev.assay.InputException;
import dev.assay.Partial;
import dev.assay.Report;
import dev.assay.Request;
import dev.assay.RowListener;
import dev.assay.Survey;
import dev.assay.api.AssayException;
import dev.assay.api.Members;
import dev.assay.api.UsageException;
import dev.assay.wire.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One step of the state machine: plan, survey each range, prepare, tally each range, merge.
 *
 * <p>The survey always runs, as a range needs its rows' numbers in the whole input: for its results, its errors and the
 * buckets of the bootstrap. A range stores a lasting error as its result, and the next step publishes the first.
 */
final class FanOut {
    private static final String PLAN = "plan";
    private static final String SHARDS = "shards";
    private static final Map<String, Object> DONE = Map.of("done", true);

    /** What the steps work with. */
    record Tools(Config config, Storage storage, Engine engine, UploadScorer scorer, Publisher publisher) {}

    private interface Work {
        Map<String, Object> run() throws IOException;
    }

    private final Tools tools;
    private final Invocation invocation;
    private final Workspace files;
    private final Order order;
    private final Downloads downloads;

    private FanOut(Tools tools, Invocation invocation, String run) throws IOException {
        this.tools = tools;
        this.invocation = invocation;
        this.files = new Workspace(tools.config(), tools.storage(), run);
        this.downloads = new Downloads(tools.storage());
        this.order = Order.load(files.get(Workspace.ORDER));
    }

    static Map<String, Object> step(Tools tools, Map<String, @Nullable Object> payload, Invocation invocation)
            throws IOException {
        FanOut run = new FanOut(tools, invocation, String.valueOf(payload.get("run")));
        Members call = Wire.members(payload);
        int range = call.has("range") ? Math.toIntExact(call.count("range")) : 0;
        return switch (call.text("step")) {
            case "plan" -> run.publishingErrors(run::plan);
            case "survey" -> run.storing("surveys/" + range, () -> run.survey(range));
            case "prepare" -> run.publishingErrors(run::prepare);
            case "tally" -> run.storing("tallies/" + range, () -> run.tally(range));
            case "merge" -> run.publishingErrors(run::merge);
            default -> throw new UsageException("the state machine has a step that this release of Assay lacks.");
        };
    }

    /** An upload that came only for the model function's sake is scored here and now. */
    private Map<String, Object> plan() throws IOException {
        if (!tools.scorer().isWorthSplitting(order)) {
            tools.scorer().score(order, invocation);
            return DONE;
        }
        Plan plan = new Plan(
                tools.scorer().step(order),
                tools.scorer().settleMetrics(order, invocation.deadline()),
                tools.scorer().cut(order));
        files.put(PLAN, plan.store());
        return goOn(plan);
    }

    private Map<String, Object> survey(int index) throws IOException {
        Plan plan = storedPlan();
        Plan.Range range = plan.ranges().get(index);
        Shard shard = Shard.UNNUMBERED;
        if (range.kind() == Plan.Kind.LINES) {
            Ranges ranges = new Ranges(file(range).size(), plan.step());
            // Any line but the first will do for now: only there is a BOM dropped.
            shard = new Shard(
                    ranges.start(range.number(), bytes(range)),
                    ranges.start(range.number() + 1, bytes(range)),
                    range.continuesLines() ? 2 : 1,
                    1);
        }
        Map<String, Object> result = new LinkedHashMap<>(shard.store());
        LineCounter counter = new LineCounter(bytes(range));
        try {
            result.put("survey", tree(survey(plan, range, shard, counter).toBytes()));
            result.put("lines", counter.lines());
        } catch (AssayException e) {
            result.put("error", Errors.describe(e));
            result.put("misnumbered", e instanceof InputException);
        }
        return result;
    }

    private Survey survey(Plan plan, Plan.Range range, Shard shard, Ranges.Bytes lines) throws IOException {
        try (Evaluator evaluator = evaluator(plan, null)) {
            return downloads.unbroken(() -> evaluator.survey(input(evaluator, plan, range, shard, lines)));
        }
    }

    private Map<String, Object> prepare() throws IOException {
        Plan plan = storedPlan();
        Survey whole = null;
        List<Object> shards = new ArrayList<>();
        long line = 1;
        for (Plan.Range range : plan.ranges()) {
            invocation.deadline().check();
            Map<String, @Nullable Object> file = files.get("surveys/" + shards.size());
            Members result = Wire.members(file);
            if (file.get("error") instanceof Map<?, ?> error && !(file.get("misnumbered") instanceof Boolean b && b)) {
                return refuse(error);
            }
            line = range.continuesLines() ? line : 1;
            Shard shard =
                    new Shard(result.count("start"), result.count("end"), line, whole == null ? 1 : whole.rows() + 1);
            if (result.has("error")) {
                // Now that the range's numbers are known, reading it again gives an error that names the right line.
                survey(plan, range, shard, bytes(range));
                throw new PassingFault("range " + shards.size() + " was refused once but not twice");
            }
            Survey part = Survey.fromBytes(Wire.write(result.object("survey").values()));
            whole = whole == null ? part : whole.plus(part);
            line += result.count("lines");
            shards.add(shard.store());
        }
        files.put(
                SHARDS,
                Map.of(
                        "shards",
                        shards,
                        "survey",
                        tree(Objects.requireNonNull(whole).toBytes())));
        return goOn(plan);
    }

    private Map<String, Object> tally(int index) throws IOException {
        Plan plan = storedPlan();
        Plan.Range range = plan.ranges().get(index);
        Members shards = Wire.members(files.get(SHARDS));
        Shard shard = Shard.load(shards.objects("shards").get(index));
        try (Evaluator evaluator = evaluator(
                        plan,
                        Survey.fromBytes(Wire.write(shards.object("survey").values())));
                ObjectWriter rows = tools.storage().create(files.rows(index), Publisher.ROWS_TYPE)) {
            Partial part = downloads.unbroken(() -> evaluator.tally(
                    input(evaluator, plan, range, shard, bytes(range)), RowListener.writing(rows, Format.JSON)));
            return Map.of("tally", tree(part.toBytes()), "row_bytes", rows.commit());
        }
    }

    private Map<String, Object> merge() throws IOException {
        Members shards = Wire.members(files.get(SHARDS));
        try (Evaluator evaluator = evaluator(
                        storedPlan(),
                        Survey.fromBytes(Wire.write(shards.object("survey").values())));
                ObjectWriter rows = tools.storage().create(order.rows(), Publisher.ROWS_TYPE)) {
            Partial whole = null;
            for (int range = 0; range < shards.list("shards").size(); range++) {
                invocation.deadline().check();
                Map<String, @Nullable Object> file = files.get("tallies/" + range);
                if (file.get("error") instanceof Map<?, ?> error) {
                    return refuse(error);
                }
                Members result = Wire.members(file);
                Partial part =
                        Partial.fromBytes(Wire.write(result.object("tally").values()));
                whole = whole == null ? part : whole.plus(part);
                rows.append(files.rows(range), result.count("row_bytes"));
            }
            Report report = evaluator.report(Objects.requireNonNull(whole));
            rows.commit();
            tools.publisher().publish(order, report, invocation);
        }
        return DONE;
    }

    private Plan storedPlan() throws IOException {
        return Plan.load(Wire.members(files.get(PLAN)), order.input());
    }

    private Evaluator evaluator(Plan plan, @Nullable Survey survey) {
        Request.Builder request =
                order.request(invocation.deadline()).metrics(plan.metrics().toArray(String[]::new));
        return tools.engine().open(request.build(), survey);
    }

    /** A range goes by the whole input's name, which the merged report takes from it. */
    private Input input(Evaluator evaluator, Plan plan, Plan.Range range, Shard shard, Ranges.Bytes lines) {
        Input input =
                switch (range.kind()) {
                    case LINES -> shard.input(file(range).key(), lines);
                    case GROUPS ->
                        evaluator
                                .splitRowGroups(downloads.source(file(range), plan.step()), plan.step())
                                .get(range.number());
                    case FILES ->
                        downloads.input(order.input().files().subList(range.file(), range.file() + range.number()));
                };
        return input.startingAt(shard.firstRow()).named(order.input().name());
    }

    private StoredFile file(Plan.Range range) {
        return order.input().files().get(range.file());
    }

    private Ranges.Bytes bytes(Plan.Range range) {
        return (start, end) -> downloads.open(file(range), start, end);
    }

    private static Map<String, @Nullable Object> tree(byte[] json) {
        return Wire.read(json, "a range's result");
    }

    private Map<String, Object> goOn(Plan plan) {
        return Map.of(
                "done", false,
                "ranges", IntStream.range(0, plan.ranges().size()).boxed().toList(),
                "concurrency", tools.config().fanOutConcurrency());
    }

    /** Returns nothing, since the outputs of all ranges together must fit in 256 KiB. */
    private Map<String, Object> storing(String name, Work work) throws IOException {
        try {
            files.put(name, work.run());
        } catch (AssayException e) {
            files.put(name, Map.of("error", Errors.describe(e)));
        }
        return Map.of();
    }

    private Map<String, Object> publishingErrors(Work work) throws IOException {
        try {
            return work.run();
        } catch (AssayException e) {
            return refuse(Errors.describe(e));
        }
    }

    private Map<String, Object> refuse(Map<?, ?> error) throws IOException {
        tools.publisher().refuse(order, error, invocation);
        return DONE;
    }
}
