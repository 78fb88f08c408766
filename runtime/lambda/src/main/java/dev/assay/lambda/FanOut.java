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

    /** A small upload is here only because it needs the model function, and is scored in this step. */
    private Map<String, Object> plan() throws IOException {
        if (!tools.scorer().isWorthSplitting(order)) {
            tools.scorer().score(order, invocation);
            return DONE;
        }
        // A request that cannot open fails here once, and not in every range.
        tools.engine().open(order.request()).close();
        Plan plan = new Plan(
                tools.scorer().step(order),
                order.request().metrics(),
                tools.scorer().cut(order));
        files.put(PLAN, plan.store());
        return goOn(plan);
    }

    private Map<String, Object> survey(int index) throws IOException {
        Plan plan = storedPlan();
        try {
            Survey survey = survey(plan, plan.ranges().get(index), 1, 1);
            return Map.of("survey", tree(survey.toBytes()), "lines", survey.lines());
        } catch (InputException e) {
            return Map.of("error", Errors.describe(e), "misnumbered", true);
        }
    }

    private Survey survey(Plan plan, Plan.Range range, long firstRow, long firstLine) throws IOException {
        try (Evaluator evaluator = evaluator(plan, null)) {
            return downloads.unbroken(() -> evaluator.survey(input(evaluator, plan, range), firstRow, firstLine));
        }
    }

    private Map<String, Object> prepare() throws IOException {
        Plan plan = storedPlan();
        Survey whole = null;
        List<Object> shards = new ArrayList<>();
        long line = 1;
        for (Plan.Range range : plan.ranges()) {
            invocation.deadline().check();
            Members result = Wire.members(files.get("surveys/" + shards.size()));
            if (result.has("error") && !result.isTrue("misnumbered")) {
                return refuse(result.object("error").values());
            }
            long row = whole == null ? 1 : whole.rows() + 1;
            line = range.continuesFile() ? line : 1;
            if (result.has("error")) {
                // Now that the range's numbers are known, reading it again gives an error that names the right line.
                survey(plan, range, row, line);
                throw new PassingFault("range " + shards.size() + " was refused once but not twice");
            }
            Survey part = surveyIn(result);
            whole = whole == null ? part : whole.plus(part);
            shards.add(Map.of("row", row, "line", line));
            line += result.count("lines");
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
        Members shard = shards.objects("shards").get(index);
        try (Evaluator evaluator = evaluator(plan, surveyIn(shards));
                ObjectWriter rows = tools.storage().create(files.rows(index), Publisher.ROWS_TYPE)) {
            Partial part = downloads.unbroken(() -> evaluator.tally(
                    input(evaluator, plan, range),
                    shard.count("row"),
                    shard.count("line"),
                    RowListener.writing(rows, Format.JSON)));
            return Map.of("tally", tree(part.toBytes()), "row_bytes", rows.commit());
        }
    }

    private Map<String, Object> merge() throws IOException {
        Members shards = Wire.members(files.get(SHARDS));
        try (Evaluator evaluator = evaluator(storedPlan(), surveyIn(shards));
                ObjectWriter rows = tools.storage().create(order.rows(), Publisher.ROWS_TYPE)) {
            Partial whole = null;
            for (int range = 0; range < shards.list("shards").size(); range++) {
                invocation.deadline().check();
                Members result = Wire.members(files.get("tallies/" + range));
                if (result.has("error")) {
                    return refuse(result.object("error").values());
                }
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
    private Input input(Evaluator evaluator, Plan plan, Plan.Range range) {
        List<StoredFile> all = order.input().files();
        if (range.wholeFiles()) {
            return downloads
                    .input(all.subList(range.file(), range.file() + range.number()))
                    .named(order.input().name());
        }
        StoredFile file = all.get(range.file());
        List<Input> parts = evaluator.split(downloads.source(file, plan.step()), plan.step());
        if (parts.size() != plan.partsOf(range.file())) {
            throw new UsageException("another release of Assay began this run, and split " + file.key()
                    + " differently. Send the upload again.");
        }
        return parts.get(range.number()).named(order.input().name());
    }

    private static Survey surveyIn(Members file) {
        return Survey.fromBytes(Wire.write(file.object("survey").values()));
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
