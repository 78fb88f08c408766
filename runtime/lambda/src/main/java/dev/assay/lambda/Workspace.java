package dev.assay.lambda;

import dev.assay.api.UsageException;
import dev.assay.wire.Wire;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The folder of the work bucket through which the steps of one execution talk. */
final class Workspace {
    static final String ORDER = "order";

    /** A deployment can land between two steps. Raise this when a file's meaning changes. */
    private static final int FORMAT = 1;

    private final Storage storage;
    private final Location folder;

    Workspace(Config config, Storage storage, String run) {
        if (!run.matches("[0-9a-f]{24}")) {
            throw new UsageException("\"step\" and \"run\" are for the state machine. Send \"rows\" or \"input\".");
        }
        this.storage = storage;
        this.folder = new Location(Config.require(config.workBucket(), "ASSAY_WORK_BUCKET"), run + "/");
    }

    void put(String name, Map<String, ?> members) {
        Map<String, Object> file = new LinkedHashMap<>();
        file.put("format", FORMAT);
        file.putAll(members);
        storage.write(folder.resolve(name + ".json"), Storage.JSON, Wire.write(file));
    }

    /** Fails the run if the file is missing, since a report without one range would be wrong. */
    Map<String, @Nullable Object> get(String name) throws IOException {
        Location location = folder.resolve(name + ".json");
        Storage.Content content =
                storage.read(location, Integer.MAX_VALUE).orElseThrow(() -> new PassingFault(location + " is missing"));
        Map<String, @Nullable Object> file = Wire.read(content.bytes, location.toString());
        if (Wire.members(file).count("format") != FORMAT) {
            throw new PassingFault(location + " was written by another release of Assay. Send the upload again");
        }
        return file;
    }

    Location rows(int range) {
        return folder.resolve("rows/" + range + ".jsonl");
    }
}
