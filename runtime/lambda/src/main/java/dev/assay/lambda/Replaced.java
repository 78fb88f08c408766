package dev.assay.lambda;

import dev.assay.api.AssayException;

/** The version that was to be read is gone. */
final class Replaced extends AssayException {
    static final String CODE = "replaced";
    private static final long serialVersionUID = 1L;

    Replaced(Location location) {
        super(location + " was replaced or deleted before all of it was read. Send the request again.", null);
    }
}
