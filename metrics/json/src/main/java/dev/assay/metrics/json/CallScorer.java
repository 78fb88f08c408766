package dev.assay.metrics.json;

import dev.assay.api.BadRowException;
import dev.assay.api.Batch;
import dev.assay.api.Explanation;
import dev.assay.api.Field;
import dev.assay.api.Layout;
import dev.assay.api.Row;
import dev.assay.api.Scorer;
import dev.assay.api.Scores;
import dev.assay.api.Stats;
import dev.assay.api.Totals;
import java.util.ArrayList;
import java.util.List;

/** Matches each row's calls with those expected. Each call matches at most one. */
final class CallScorer implements Scorer {
    private static final Layout LAYOUT =
            Layout.statistics("match", "f1", "made", "expected").withValues("f1");
    private static final int MATCH = 0;
    private static final int F1 = 1;
    private static final int MADE = 2;
    private static final int EXPECTED = 3;

    @Override
    public Layout layout() {
        return LAYOUT;
    }

    @Override
    public void measure(Batch rows, Stats out) {
        for (int i = 0; i < rows.size(); i++) {
            List<Call> expected = expected(rows.row(i));
            List<Call> made = made(rows.row(i));
            double f1 = made.equals(expected) ? 1 : Trees.f1(made, expected);
            out.set(i, MATCH, f1 == 1 ? 1 : 0);
            out.set(i, F1, f1);
            out.set(i, MADE, made.size());
            out.set(i, EXPECTED, expected.size());
            if (f1 < 1 && made.stream().anyMatch(call -> call.flaw() != null)) {
                out.warn(
                        i,
                        "invalid-tool-call",
                        "A tool call is not valid JSON, or has no known form, so it counts as a wrong call.");
            }
        }
    }

    @Override
    public void score(Totals totals, Scores out) {
        out.score(totals.get(MATCH) / totals.rows());
        out.value(0, totals.get(F1) / totals.rows());
        if (totals.get(MADE) == 0 && totals.get(EXPECTED) > 0) {
            out.warn("no-tool-calls", "No row has a tool call. Check that the field tool_calls is where they are.");
        }
    }

    @Override
    public void explain(Batch row, Explanation out) {
        List<Call> expected = expected(row.row(0));
        List<Call> made = made(row.row(0));
        List<Call> unexpected = Trees.without(made, expected);
        List<Call> missing = Trees.without(expected, made);
        out.note("Calls made: " + made.size() + ". Expected: " + expected.size() + ". Matched: "
                + (made.size() - unexpected.size()) + ".");
        List<List<Object>> unmatched = new ArrayList<>();
        unexpected.forEach(call -> unmatched.add(List.of("made, not expected", call.toString())));
        missing.forEach(call -> unmatched.add(List.of("expected, not made", call.toString())));
        if (!unmatched.isEmpty()) {
            out.table("Calls that differ", List.of("fault", "call"), unmatched);
            Leaf.showDifferences(arguments(unexpected, missing), arguments(missing, unexpected), out);
        }
    }

    /** Returns the arguments of those calls whose tool the other side calls too, each under its tool's name. */
    private static List<Leaf> arguments(List<Call> calls, List<Call> others) {
        List<String> tools = others.stream().map(Call::name).toList();
        return calls.stream()
                .filter(call -> call.flaw() == null && tools.contains(call.name()))
                .flatMap(call -> Leaf.allOf(call.name(), call.arguments(), true).stream())
                .toList();
    }

    /** An API gives null for no calls, or leaves the member out of a row that has an answer in words. */
    private static List<Call> made(Row row) {
        if (row.has(ToolCalls.MADE)) {
            return Calls.in(Trees.of(row.get(ToolCalls.MADE)));
        }
        if (row.isNull(ToolCalls.MADE)) {
            return List.of();
        }
        Object value = row.get(row.has(JsonMatch.PREDICTION) ? JsonMatch.PREDICTION : ToolCalls.MADE);
        return Calls.in(value instanceof String ? row.prediction() : Trees.of(value));
    }

    private static List<Call> expected(Row row) {
        Field<Object> field =
                row.has(ToolCalls.EXPECTED) || row.isNull(ToolCalls.EXPECTED) || !row.has(JsonMatch.REFERENCES)
                        ? ToolCalls.EXPECTED
                        : JsonMatch.REFERENCES;
        Object tree = row.isNull(field) ? "" : Trees.of(row.get(field));
        if (tree instanceof String text && Calls.isAnswerInWords(text)) {
            throw badReference(field, "it is blank, or is not JSON");
        }
        List<Call> calls = Calls.in(tree);
        for (Call call : calls) {
            if (call.flaw() != null) {
                throw badReference(field, call.flaw());
            }
        }
        return calls;
    }

    private static BadRowException badReference(Field<?> field, String flaw) {
        return new BadRowException("\"" + field.name() + "\" is no list of tool calls, as " + flaw
                + ". Write each as {\"name\": ..., \"arguments\": {...}}, and [] if none is expected.");
    }
}
