package dev.assay.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.wire.Wire;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.eventbridge.model.PutEventsRequestEntry;
import software.amazon.awssdk.services.eventbridge.model.PutEventsResponse;
import software.amazon.awssdk.services.eventbridge.model.PutEventsResultEntry;

/**
 * Makes sure that each published report gets its history lines and its event, even if the call dies in between.
 *
 * <p>A note goes to the work bucket before the report is written, and is deleted after the event. So a report with a note
 * is still owed its event. The retry of the call sends it, or whoever is about to replace the report, or else the sweep.
 */
final class Outbox {
    private static final String FOLDER = "outbox/";

    private final Config config;
    private final Aws aws;
    private final Storage storage;

    Outbox(Config config, Aws aws, Storage storage) {
        this.config = config;
        this.aws = aws;
        this.storage = storage;
    }

    /** Call this before the report is written. */
    void owe(Location report, byte[] bytes) {
        if (config.announces()) {
            storage.write(note(report, bytes), Storage.JSON, Wire.write(Map.of("report", report.toString())));
        }
    }

    /** Call this once the report is written. */
    void send(Location report, byte[] bytes) {
        if (!config.announces()) {
            return;
        }
        Verdict verdict = new Verdict(report, Wire.members(Wire.read(bytes, report.toString())));
        if (config.historyBucket() != null && verdict.hasScores()) {
            storage.write(
                    new Location(config.historyBucket(), History.key(verdict)),
                    Publisher.ROWS_TYPE,
                    History.lines(verdict));
        }
        if (config.eventBus() != null) {
            put(config.eventBus(), verdict.event(id(report, bytes), config.stack()));
        }
        storage.delete(note(report, bytes));
    }

    void sendIfOwed(Storage.Content report) {
        Location place = report.upload.location();
        if (config.announces()
                && storage.find(Upload.latest(note(place, report.bytes))).isPresent()) {
            send(place, report.bytes);
        }
    }

    /**
     * Sends what no retry did, as after a direct request that died. A note whose report never came is left to expire, since
     * its writer may still be at work.
     */
    void sweep(Log log) {
        PassingFault fault = null;
        for (Location note : storage.objects(folder())) {
            try {
                Optional<Storage.Content> content = storage.read(note, Integer.MAX_VALUE);
                if (content.isPresent()) {
                    Location report = Location.parse(
                            Wire.read(content.get().bytes, note.toString()).get("report"), "report");
                    storage.read(report, Integer.MAX_VALUE).ifPresent(this::sendIfOwed);
                }
            } catch (IOException | RuntimeException e) {
                fault = PassingFault.of(e);
                log.note("retry", Map.of("note", note.toString()));
            }
        }
        if (fault != null) {
            throw fault;
        }
    }

    private void put(String bus, Map<String, @Nullable Object> detail) {
        PutEventsResponse response = aws.eventBridge()
                .putEvents(request -> request.entries(PutEventsRequestEntry.builder()
                        .eventBusName(bus)
                        .source("assay")
                        .detailType("Report Published")
                        .detail(new String(Wire.write(detail), UTF_8))
                        .build()));
        // EventBridge answers 200 also when it has not taken the event.
        for (PutEventsResultEntry entry : response.entries()) {
            if (entry.errorCode() != null) {
                throw new PassingFault("EventBridge did not take the event: " + entry.errorCode());
            }
        }
    }

    private Location note(Location report, byte[] bytes) {
        return folder().resolve(id(report, bytes) + ".json");
    }

    private Location folder() {
        return new Location(Config.require(config.workBucket(), "ASSAY_WORK_BUCKET"), FOLDER);
    }

    private static String id(Location report, byte[] bytes) {
        return Digest.of(List.of(report.toString(), Digest.ofBytes(bytes)));
    }
}
