package dev.assay.lambda;

import dev.assay.Request;
import dev.assay.api.AssayException;
import dev.assay.api.UsageException;
import dev.assay.wire.Wire;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code assay.json} that applies to an upload, or {@link #NONE}. */
final class Rules {
    static final String DATASET = "dataset";
    static final Rules NONE = new Rules(null, Map.of(), null);
    private static final int MOST_BYTES = 64 << 10;

    private final @Nullable Upload file;
    private final Map<String, @Nullable Object> members;

    /** Thrown only by {@link #members}, so that a bad file does not fail an upload that is ignored anyway. */
    private final @Nullable AssayException unreadable;

    private Rules(@Nullable Upload file, Map<String, @Nullable Object> members, @Nullable AssayException unreadable) {
        this.file = file;
        this.members = members;
        this.unreadable = unreadable;
    }

    /** Returns the nearest at or above a file's folder, or a folder. It looks no higher than the function may read. */
    static Rules nearest(Storage storage, Config config, Location place) throws IOException {
        int slash = place.key().length();
        do {
            slash = place.key().lastIndexOf('/', slash - 1);
            Location candidate = new Location(place.bucket(), place.key().substring(0, slash + 1) + Names.RULES);
            Optional<Storage.Content> content =
                    config.isOutsidePrefix(candidate) ? Optional.empty() : storage.read(candidate, MOST_BYTES + 1);
            if (content.isPresent()) {
                return parse(content.get());
            }
        } while (slash >= 0);
        return NONE;
    }

    @Nullable
    Upload file() {
        return file;
    }

    boolean isDataset() {
        return members.get(DATASET) instanceof Boolean wanted && wanted;
    }

    boolean namesAsGold(Location object) {
        return Companions.isGold(members, object);
    }

    /**
     * Returns the request.
     *
     * @throws AssayException if the file is not one
     */
    Map<String, @Nullable Object> members() {
        if (unreadable != null) {
            throw unreadable;
        }
        try {
            if (Request.fromMap(members, Order.OWN_MEMBERS.toArray(String[]::new))
                    .rows()
                    .isPresent()) {
                throw new UsageException("the request has \"rows\". Upload them as a file of their own.");
            }
            if (members.get(DATASET) != null && !(members.get(DATASET) instanceof Boolean)) {
                throw new UsageException("the request's \"dataset\" must be true or false.");
            }
        } catch (UsageException e) {
            throw new UsageException(Objects.requireNonNull(file).location() + ": " + e.getMessage());
        }
        return members;
    }

    private static Rules parse(Storage.Content content) {
        String name = content.upload.location().toString();
        try {
            if (content.bytes.length > MOST_BYTES) {
                throw new UsageException(name + " is larger than the limit of 64 KiB. Keep only the request in it.");
            }
            return new Rules(content.upload, Wire.read(content.bytes, name), null);
        } catch (AssayException e) {
            return new Rules(content.upload, Map.of(), e);
        }
    }
}
