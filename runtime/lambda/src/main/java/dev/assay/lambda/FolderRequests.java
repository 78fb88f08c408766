package dev.assay.lambda;

import dev.assay.Json;
import dev.assay.Request;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the {@code assay.json} that rules an upload. */
final class FolderRequests {
    private static final String NAME = "assay.json";
    private static final int MOST_BYTES = 64 << 10;

    private FolderRequests() {}

    static boolean isOne(Location location) {
        return ("/" + location.key()).endsWith("/" + NAME);
    }

    /** Returns the members of the nearest one at or above the upload's folder, or none. */
    static Map<String, @Nullable Object> nearest(Storage storage, Location upload) throws IOException {
        int slash = upload.key().length();
        do {
            slash = upload.key().lastIndexOf('/', slash - 1);
            Location candidate = new Location(upload.bucket(), upload.key().substring(0, slash + 1) + NAME);
            Optional<Storage.Content> content = storage.read(candidate, MOST_BYTES + 1);
            if (content.isPresent()) {
                return parse(content.get().bytes, candidate.toString());
            }
        } while (slash >= 0);
        return Map.of();
    }

    private static Map<String, @Nullable Object> parse(byte[] bytes, String name) {
        if (bytes.length > MOST_BYTES) {
            throw new UsageException(name + " is larger than the limit of 64 KiB. Keep only the request in it.");
        }
        Map<String, @Nullable Object> members = Json.read(bytes, name);
        try {
            if (Request.fromMap(members).rows().isPresent()) {
                throw new UsageException("the request has \"rows\". Upload them as a file of their own.");
            }
        } catch (UsageException e) {
            throw new UsageException(name + ": " + e.getMessage());
        }
        return members;
    }
}
