package dev.assay.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the uploads in S3's events, whether S3 or EventBridge wrote them. */
final class Notifications {
    private Notifications() {}

    static boolean isEvent(Map<String, @Nullable Object> payload) {
        return payload.containsKey("Records")
                || payload.containsKey("detail-type")
                || "s3:TestEvent".equals(payload.get("Event"));
    }

    /** Returns an event's records from one service, such as {@code aws:sqs}. */
    static List<Map<?, ?>> records(Map<String, @Nullable Object> event, String service) {
        List<Map<?, ?>> records = new ArrayList<>();
        if (event.get("Records") instanceof List<?> all) {
            for (Object each : all) {
                if (each instanceof Map<?, ?> entry && service.equals(entry.get("eventSource"))) {
                    records.add(entry);
                }
            }
        }
        return records;
    }

    /** Leaves out deletions, folder markers and {@code assay.json}. */
    static List<Upload> uploads(Map<String, @Nullable Object> event) {
        List<Upload> uploads = new ArrayList<>();
        for (Map<?, ?> entry : records(event, "aws:s3")) {
            String name = text(entry, "eventName");
            if (name == null || name.contains("ObjectCreated")) {
                Map<?, ?> s3 = object(entry, "s3");
                uploads.add(upload(s3, decode(required(object(s3, "object"), "key")), true));
            }
        }
        if ("aws.s3".equals(event.get("source")) && "Object Created".equals(event.get("detail-type"))) {
            // AWS does not say whether these keys are encoded. Only a reading that has the event's version is scored.
            Map<?, ?> detail = object(event, "detail");
            String key = required(object(detail, "object"), "key");
            boolean certain = decode(key).equals(key);
            uploads.add(upload(detail, key, certain));
            if (!certain) {
                uploads.add(upload(detail, decode(key), false));
            }
        }
        uploads.removeIf(upload -> upload.location().isFolder() || FolderRequests.isOne(upload.location()));
        return uploads;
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
