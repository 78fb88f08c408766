package dev.assay.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.InputException;
import dev.assay.api.Members;
import dev.assay.wire.Wire;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the uploads in S3's events, whether S3 or EventBridge wrote them, and whether or not SNS passed them on. */
final class Notifications {
    private Notifications() {}

    static boolean isEvent(Map<String, @Nullable Object> payload) {
        return payload.containsKey("Records")
                || payload.containsKey("detail-type")
                || payload.containsKey("TopicArn")
                || isTest(event(payload));
    }

    /** Whether it is the tick of a schedule in EventBridge. */
    static boolean isTick(Map<String, @Nullable Object> event) {
        return "Scheduled Event".equals(event.get("detail-type"));
    }

    /** An event that lacks a member must end in the dead-letter queue too. */
    static Members event(Map<String, @Nullable Object> payload) {
        return new Members(payload, problem -> notUnderstood());
    }

    /** Returns the messages of a batch from SQS, or none if the event is something else. */
    static List<Members> queued(Members event) {
        List<Members> records = records(event);
        return records.stream()
                        .allMatch(entry -> "aws:sqs".equals(entry.values().get("eventSource")))
                ? records
                : List.of();
    }

    /** Reads the event that a member holds as a string. */
    static Members unwrap(Members envelope, String member) {
        try {
            return event(Wire.read(envelope.text(member).getBytes(UTF_8), "the message"));
        } catch (InputException e) {
            throw notUnderstood();
        }
    }

    /**
     * Leaves out deletions, folders and {@code assay.json}.
     *
     * @throws PassingFault if it is no event of S3's, so that it ends in the dead-letter queue and not in silence
     */
    static List<Upload> uploads(Members event) {
        List<Upload> uploads = new ArrayList<>();
        if (!records(event).isEmpty()) {
            records(event).forEach(entry -> uploads.addAll(inRecord(entry)));
        } else if ("Notification".equals(event.values().get("Type"))) {
            uploads.addAll(uploads(unwrap(event, "Message")));
        } else if ("aws.s3".equals(event.values().get("source"))
                && !String.valueOf(event.values().get("detail-type")).contains("CloudTrail")) {
            uploads.addAll(
                    "Object Created".equals(event.values().get("detail-type"))
                            ? inDetail(event.object("detail"))
                            : List.of());
        } else if (!isTest(event)) {
            throw notUnderstood();
        }
        uploads.removeIf(upload -> upload.location().isFolder() || Names.isRules(upload.location()));
        return uploads;
    }

    private static List<Upload> inRecord(Members entry) {
        if ("aws:sns".equals(entry.values().get("EventSource"))) {
            return uploads(unwrap(entry.object("Sns"), "Message"));
        }
        if (!"aws:s3".equals(entry.values().get("eventSource"))) {
            throw notUnderstood();
        }
        Members s3 = entry.object("s3");
        return !entry.has("eventName") || entry.text("eventName").contains("ObjectCreated")
                ? List.of(upload(s3, decode(s3.object("object").text("key")), true))
                : List.of();
    }

    /** AWS does not say whether EventBridge's keys are encoded. Only a reading that has the event's version is scored. */
    private static List<Upload> inDetail(Members detail) {
        String key = detail.object("object").text("key");
        return decode(key).equals(key)
                ? List.of(upload(detail, key, true))
                : List.of(upload(detail, key, false), upload(detail, decode(key), false));
    }

    private static List<Members> records(Members event) {
        return event.has("Records") ? event.objects("Records") : List.of();
    }

    private static boolean isTest(Members event) {
        return "s3:TestEvent".equals(event.values().get("Event"));
    }

    private static PassingFault notUnderstood() {
        return new PassingFault(
                "the event is not understood. Send S3's own: directly, or through SNS, SQS or EventBridge");
    }

    /** A sequencer orders one key's events, so it is kept only where the key is certain. */
    private static Upload upload(Members parent, String key, boolean certain) {
        Members object = parent.object("object");
        return new Upload(
                new Location(parent.object("bucket").text("name"), key),
                object.find(object.has("versionId") ? "versionId" : "version-id", String.class)
                        .orElse(null),
                object.find(object.has("eTag") ? "eTag" : "etag", String.class).orElse(null),
                certain ? object.find("sequencer", String.class).orElse(null) : null);
    }

    private static String decode(String key) {
        try {
            return URLDecoder.decode(key, UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return key;
        }
    }
}
