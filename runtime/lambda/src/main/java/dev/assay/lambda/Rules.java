package dev.assay.lambda;

import dev.assay.RequestFile;
import dev.assay.api.AssayException;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code assay.json} that applies to an upload, or {@link #NONE}. */
final class Rules {
    static final String DATASET = "dataset";
    static final Rules NONE = new Rules(null, Map.of(), null);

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
            Optional<Storage.Content> content = config.isOutsidePrefix(candidate)
                    ? Optional.empty()
                    : storage.read(candidate, RequestFile.MOST_BYTES + 1);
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
        return members;
    }

    private static Rules parse(Storage.Content content) {
        Location place = content.upload.location();
        Map<String, @Nullable Object> members = Map.of();
        try {
            RequestFile file = RequestFile.parse(content.bytes, place.toString());
            members = file.members(path -> address(place.parent(), path));
            file.check();
            return new Rules(content.upload, members, null);
        } catch (AssayException e) {
            return new Rules(content.upload, members, e);
        }
    }

    /** Turns a path that is relative to a folder into an address. Anything else stays, for {@link Location#parse}. */
    static String address(Location folder, String path) {
        if (path.contains("://") || path.startsWith("/")) {
            return path;
        }
        String key = folder.key();
        for (String step : path.split("/", -1)) {
            if (step.equals("..") && key.isEmpty()) {
                return path;
            } else if (step.equals("..")) {
                key = key.substring(0, key.lastIndexOf('/', key.length() - 2) + 1);
            } else if (!step.equals(".") && !step.isEmpty()) {
                key += step + "/";
            }
        }
        boolean isFolder = path.endsWith("/") || key.isEmpty();
        return new Location(folder.bucket(), isFolder ? key : key.substring(0, key.length() - 1)).toString();
    }
}
