package dev.assay.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works through one call's events. One upload's fault does not hold up the others, and a retry passes over those. */
final class Events {
    private final Uploads uploads;
    private final Invocation invocation;
    private boolean first = true;

    Events(Uploads uploads, Invocation invocation) {
        this.uploads = uploads;
        this.invocation = invocation;
    }

    /** Returns the SQS messages that are to come again. Any other event comes again if this throws. */
    Map<String, Object> handle(Map<String, @Nullable Object> event) {
        List<Object> failed = new ArrayList<>();
        for (Map<?, ?> message : Notifications.records(event, "aws:sqs")) {
            try {
                notice(Json.read(Notifications.required(message, "body").getBytes(UTF_8), "the message"));
            } catch (RuntimeException e) {
                invocation.log().fault(PassingFault.of(e));
                failed.add(Map.of("itemIdentifier", Notifications.required(message, "messageId")));
            }
        }
        notice(event);
        return Map.of("batchItemFailures", failed);
    }

    private void notice(Map<String, @Nullable Object> event) {
        if (!Notifications.isEvent(event)) {
            throw new PassingFault("the message is not an event from S3");
        }
        PassingFault fault = null;
        for (Upload upload : Notifications.uploads(event)) {
            try {
                first &= !uploads.notice(upload, invocation, first);
            } catch (IOException | RuntimeException e) {
                first = false;
                fault = PassingFault.of(e);
                invocation
                        .log()
                        .note("retry", Map.of("upload", upload.location().toString()));
            }
        }
        if (fault != null) {
            throw fault;
        }
    }
}
