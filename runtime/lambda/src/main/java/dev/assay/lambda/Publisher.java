package dev.assay.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.Format;
import dev.assay.Json;
import dev.assay.Outcome;
import dev.assay.Report;
import dev.assay.api.AssayException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes {@code report.json}, last of all and on a condition, so that it never takes the place of a newer one. */
final class Publisher {
    static final String ROWS_TYPE = "application/x-ndjson";
    private static final int MOST_RACES = 10;

    /** What an existing report is about. An error has no rows. */
    private record Published(Upload source, @Nullable String rows) {}

    private final Storage storage;

    Publisher(Storage storage) {
        this.storage = storage;
    }

    /** Whether an event needs no work: its report is there, or that of a later version. */
    boolean isSettled(Order order) throws IOException {
        Optional<Published> published = read(order).flatMap(Publisher::parse);
        return published.isPresent()
                && (order.rows().key().equals(published.get().rows()) || isNewer(published.get(), order));
    }

    /** Writes the page and then the report, which it returns. The rows must be in place. */
    Map<String, Object> publish(Order order, Report scores, Log log) throws IOException {
        storage.write(
                order.page(),
                "text/html; charset=utf-8",
                scores.render(Format.HTML).getBytes(UTF_8));
        Map<String, Object> report = scores.toMap();
        report.put("source", order.upload().toTree());
        report.put(
                "files",
                new TreeMap<>(
                        Map.of("rows", order.rows().key(), "html", order.page().key())));
        return write(order, report, log);
    }

    /** Writes a report that holds an error, and returns it. */
    Map<String, Object> refuse(Order order, Map<?, ?> error, Log log) throws IOException {
        Map<String, Object> report = new LinkedHashMap<>();
        report.put("schema", Outcome.SCHEMA);
        report.put("error", error);
        report.put("source", order.upload().toTree());
        if (Replaced.CODE.equals(error.get("code"))) {
            log.note("replaced", order.facts());
            return report;
        }
        return write(order, report, log);
    }

    /** The old report is read before the versions are compared, so the write fails if either has moved on since. */
    private Map<String, Object> write(Order order, Map<String, Object> report, Log log) throws IOException {
        byte[] bytes = (Json.writeIndented(report) + "\n").getBytes(UTF_8);
        for (int race = 0; race < MOST_RACES; race++) {
            Optional<Storage.Content> existing = read(order);
            if (existing.flatMap(Publisher::parse)
                    .filter(published -> outranks(published, order, report))
                    .isPresent()) {
                log.note("stale", order.facts());
                return report;
            }
            if (storage.replace(order.report(), existing.orElse(null), bytes)) {
                log.outcome(report, order.facts());
                return report;
            }
        }
        throw new PassingFault("other writers kept replacing " + order.report());
    }

    /** A duplicate that ran out of time must not undo the scores of its twin. */
    private boolean outranks(Published published, Order order, Map<String, Object> report) {
        return (report.containsKey("error") && order.rows().key().equals(published.rows()))
                || isNewer(published, order);
    }

    /** Where the events give no order, only the current version may replace a report. */
    private boolean isNewer(Published published, Order order) {
        int sequence = published.source().compareEvents(order.upload());
        return sequence != 0
                ? sequence > 0
                : storage.find(Upload.latest(order.upload().location()))
                        .filter(current -> order.upload().isSameVersion(current.upload()))
                        .isEmpty();
    }

    private Optional<Storage.Content> read(Order order) throws IOException {
        return storage.read(order.report(), Integer.MAX_VALUE);
    }

    private static Optional<Published> parse(Storage.Content content) {
        try {
            Members report = new Members(Json.read(content.bytes, "report.json"));
            return Optional.of(new Published(
                    Upload.load(report.object("source")),
                    report.has("files") ? report.object("files").text("rows") : null));
        } catch (AssayException notAReport) {
            return Optional.empty();
        }
    }
}
