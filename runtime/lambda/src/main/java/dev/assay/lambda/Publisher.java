package dev.assay.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.Format;
import dev.assay.InputException;
import dev.assay.Outcome;
import dev.assay.Report;
import dev.assay.api.AssayException;
import dev.assay.api.Members;
import dev.assay.wire.Wire;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes {@code report.json}, last of all and on a condition, so that it never takes the place of a newer one. */
final class Publisher {
    static final String ROWS_TYPE = "application/x-ndjson";
    private static final int MOST_RACES = 10;

    /** What an existing report is about. An error has no page. */
    private record Published(Upload source, @Nullable String page) {}

    private final Storage storage;
    private final Outbox outbox;

    Publisher(Storage storage, Outbox outbox) {
        this.storage = storage;
        this.outbox = outbox;
    }

    /**
     * Returns whether an event needs no scoring: its report is there, or that of a later version. That report's own event
     * is sent, if a call died before it could.
     */
    boolean settle(Order order, Invocation invocation) throws IOException {
        Optional<Storage.Content> existing = read(order);
        if (existing.flatMap(Publisher::parse)
                .filter(published -> isScored(published, order) || isNewer(published, order))
                .isEmpty()) {
            return false;
        }
        outbox.sendIfOwed(existing.get());
        invocation.log().note("stale", order.facts());
        return true;
    }

    /** Writes the page and then the report, which it returns. A single system's rows must be in place. */
    Map<String, Object> publish(Order order, Outcome outcome, Invocation invocation) throws IOException {
        Map<String, String> files = new TreeMap<>(Map.of("html", order.page().key()));
        try (ObjectWriter page = storage.create(order.page(), "text/html; charset=utf-8")) {
            // In pieces: to encode a large page at once takes three times its size.
            Writer text = new BufferedWriter(new OutputStreamWriter(page, UTF_8));
            text.append(outcome.render(Format.HTML)).flush();
            page.commit();
        }
        if (outcome instanceof Report) {
            files.put("rows", order.rows().key());
        }
        if (order.input().isFolder() || order.companions().hasFolder()) {
            storage.write(order.inventory(), Storage.JSON, Wire.write(order.store()));
            files.put("inputs", order.inventory().key());
        }
        Map<String, Object> report = outcome.toMap();
        report.put("source", order.source());
        report.put("files", files);
        return write(order, report, invocation);
    }

    /** Writes a report that holds an error, and returns it. */
    Map<String, Object> refuse(Order order, Map<?, ?> error, Invocation invocation) throws IOException {
        Map<String, Object> report = new LinkedHashMap<>();
        report.put("schema", Outcome.SCHEMA);
        report.put("error", error);
        report.put("source", order.source());
        // If the upload itself was replaced, the new version's event will write the report. If a file beside it was,
        // no event follows, so the error must be published.
        if (Replaced.CODE.equals(error.get("code")) && !order.input().isFolder() && !isCurrent(order)) {
            invocation.log().note("replaced", order.facts());
            return report;
        }
        return write(order, report, invocation);
    }

    /** Whether the order's input is still what lies in its place. This also runs when the time for scoring is up. */
    boolean isCurrent(Order order) {
        try {
            return Corpus.current(storage, order.upload().location(), () -> {})
                    .filter(current -> order.upload().isSameVersion(current.whole()))
                    .isPresent();
        } catch (InputException folderIsNowRefused) {
            return false;
        }
    }

    /** The old report is read before the versions are compared, so the write fails if either has moved on since. */
    private Map<String, Object> write(Order order, Map<String, Object> report, Invocation invocation)
            throws IOException {
        byte[] bytes = (Wire.writeIndented(report) + "\n").getBytes(UTF_8);
        for (int race = 0; race < MOST_RACES; race++) {
            Storage.Content existing = read(order).orElse(null);
            if (existing != null) {
                // Send the old report's pending event first: that needs the report, which is about to be overwritten.
                outbox.sendIfOwed(existing);
                if (parse(existing)
                        .filter(published -> outranks(published, order, report))
                        .isPresent()) {
                    invocation.log().note("stale", order.facts());
                    return report;
                }
                if (Arrays.equals(existing.bytes, bytes)) {
                    invocation.log().outcome(report, order.facts());
                    return report;
                }
            }
            outbox.owe(order.report(), bytes);
            if (storage.replace(order.report(), existing, bytes)) {
                invocation.log().outcome(report, order.facts());
                outbox.send(order.report(), bytes);
                return report;
            }
        }
        throw new PassingFault("other writers kept replacing " + order.report());
    }

    /** A duplicate that ran out of time must not undo the scores of its twin. */
    private boolean outranks(Published published, Order order, Map<String, Object> report) {
        return (report.containsKey("error") && isScored(published, order)) || isNewer(published, order);
    }

    /** An event that comes again is not scored again, even if the baseline or the request has changed since. */
    private static boolean isScored(Published published, Order order) {
        return published.page() != null
                && (published.page().equals(order.page().key())
                        || published.source().isFromSameEvent(order.upload()));
    }

    /** Where the events give no order, only the current version may replace a report. */
    private boolean isNewer(Published published, Order order) {
        int sequence = published.source().compareEvents(order.upload());
        return sequence != 0 ? sequence > 0 : !isCurrent(order);
    }

    private Optional<Storage.Content> read(Order order) throws IOException {
        return storage.read(order.report(), Integer.MAX_VALUE);
    }

    private static Optional<Published> parse(Storage.Content content) {
        try {
            Members report = Wire.members(Wire.read(content.bytes, "report.json"));
            return Optional.of(new Published(
                    Upload.load(report.object("source")),
                    report.has("files") ? report.object("files").text("html") : null));
        } catch (AssayException notAReport) {
            return Optional.empty();
        }
    }
}
