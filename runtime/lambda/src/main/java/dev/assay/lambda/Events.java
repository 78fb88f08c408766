package dev.assay.lambda;

import dev.assay.api.Members;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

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
    Map<String, Object> handle(Members event) {
        List<Members> messages = Notifications.queued(event);
        if (messages.isEmpty()) {
            notice(event);
        }
        List<Object> failed = new ArrayList<>();
        for (Members message : messages) {
            try {
                notice(Notifications.unwrap(message, "body"));
            } catch (RuntimeException e) {
                invocation.log().fault(PassingFault.of(e));
                failed.add(Map.of("itemIdentifier", message.text("messageId")));
            }
        }
        return Map.of("batchItemFailures", failed);
    }

    private void notice(Members event) {
        List<Upload> named = Notifications.uploads(event);
        if (named.isEmpty()) {
            invocation.log().note("no-upload", Map.of());
        }
        PassingFault fault = null;
        for (Upload upload : named) {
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
