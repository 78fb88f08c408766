package dev.assay.lambda;

import dev.assay.api.Members;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One version of an object that was found to exist.
 *
 * @param time when it was written
 */
record StoredFile(Upload upload, long size, Instant time) {
    StoredFile {
        // A listing has milliseconds, where a single object's headers have none.
        time = time.truncatedTo(ChronoUnit.SECONDS);
    }

    static StoredFile load(Members stored) {
        return new StoredFile(Upload.load(stored), stored.count("size"), Instant.parse(stored.text("time")));
    }

    Map<String, @Nullable Object> store() {
        Map<String, @Nullable Object> tree = upload.toTree();
        tree.put("size", size);
        tree.put("time", time.toString());
        return tree;
    }

    String key() {
        return upload.location().key();
    }
}
