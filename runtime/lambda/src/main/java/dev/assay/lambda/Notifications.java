package dev.assay.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.InputException;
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
                || isTest(payload);
    }

    /** Whether it is the tick of a schedule in EventBridge. */
    static boolean isTick(Map<String, @Nullable Object> event) {
        return "Scheduled Event".equals(event.get("detail-type"));
    }

    /** Returns the messages of a batch from SQS, or none if the event is something else. */
    static List<Map<?, ?>> queued(Map<String, @Nullable Object> event) {
        List<Map<?, ?>> records = records(event);
        return records.stream().allMatch(entry -> "aws:sqs".equals(entry.get("eventSource"))) ? records : List.of();
    }

    /** Reads the event that a member holds as a string. */
    static Map<String, @Nullable Object> unwrap(Map<?, ?> envelope, String member) {
        try {
            return Wire.read(required(envelope, member).getBytes(UTF_8), "the message");
        } catch (InputException e) {
            throw notUnderstood();
        }
    }

    /**
     * Leaves out deletions, folders and {@code assay.json}.
     *
     * @throws PassingFault if it is no event of S3's, so that it ends in the dead-letter queue and not in silence
     */
    static List<Upload> uploads(Map<String, @Nullable Object> event) {
        List<Upload> uploads = new ArrayList<>();
        if (!records(event).isEmpty()) {
            records(event).forEach(entry -> uploads.addAll(inRecord(entry)));
        } else if ("Notification".equals(event.get("Type"))) {
            uploads.addAll(uploads(unwrap(event, "Message")));
        } else if ("aws.s3".equals(event.get("source"))
                && !String.valueOf(event.get("detail-type")).contains("CloudTrail")) {
            uploads.addAll(
                    "Object Created".equals(event.get("detail-type")) ? inDetail(object(event, "detail")) : List.of());
        } else if (!isTest(event)) {
            throw notUnderstood();
        }
        uploads.removeIf(upload -> upload.location().isFolder() || Names.isRules(upload.location()));
        return uploads;
    }

    private static List<Upload> inRecord(Map<?, ?> entry) {
        if ("aws:sns".equals(entry.get("EventSource"))) {
            return uploads(unwrap(object(entry, "Sns"), "Message"));
        }
        if (!"aws:s3".equals(entry.get("eventSource"))) {
            throw notUnderstood();
        }
        String name = text(entry, "eventName");
        Map<?, ?> s3 = object(entry, "s3");
        return name == null || name.contains("ObjectCreated")
                ? List.of(upload(s3, decode(required(object(s3, "object"), "key")), true))
                : List.of();
    }

    /** AWS does not say whether EventBridge's keys are encoded. Only a reading that has the event's version is scored. */
    private static List<Upload> inDetail(Map<?, ?> detail) {
        String key = required(object(detail, "object"), "key");
        return decode(key).equals(key)
                ? List.of(upload(detail, key, true))
                : List.of(upload(detail, key, false), upload(detail, decode(key), false));
    }

    private static List<Map<?, ?>> records(Map<String, @Nullable Object> event) {
        List<Map<?, ?>> records = new ArrayList<>();
        if (event.get("Records") instanceof List<?> all) {
            all.forEach(each -> records.add(each instanceof Map<?, ?> entry ? entry : Map.of()));
        }
        return records;
    }

    private static boolean isTest(Map<String, @Nullable Object> event) {
        return "s3:TestEvent".equals(event.get("Event"));
    }

    private static PassingFault notUnderstood() {
        return new PassingFault(
                "the event is not understood. Send S3's own: directly, or through SNS, SQS or EventBridge");
    }

    /** A sequencer orders one key's events, so it is kept only where the key is certain. */
    private static Upload upload(Map<?, ?> parent, String key, boolean certain) {
        Map<?, ?> object = object(parent, "object");
        return new Upload(
                new Location(required(object(parent, "bucket"), "name"), key),
                text(object, "versionId", "version-id"),
                text(object, "eTag", "etag"),
                certain ? text(object, "sequencer") : null);
    }

    private static String decode(String key) {
        try {
            return URLDecoder.decode(key, UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return key;
        }
    }

    private static Map<?, ?> object(Map<?, ?> parent, String name) {
        return parent.get(name) instanceof Map<?, ?> object ? object : Map.of();
    }

    static String required(Map<?, ?> object, String name) {
        String value = text(object, name);
        if (value == null) {
            throw new PassingFault("the event has no \"" + name + "\"");
        }
        return value;
    }

    private static @Nullable String text(Map<?, ?> object, String... spellings) {
        for (String name : spellings) {
            if (object.get(name) instanceof String text) {
                return text;
            }
        }
        return null;
    }
}
