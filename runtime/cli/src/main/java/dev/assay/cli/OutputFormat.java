package dev.assay.cli;

import dev.assay.Format;
import dev.assay.api.UsageException;
import java.util.Locale;

/** The values of {@code --format}. */
enum OutputFormat {
    TABLE,
    JSON,
    CSV,
    MARKDOWN,
    LATEX;

    Format format() {
        return Format.valueOf(name());
    }

    /** Refuses the formats that only a table of scores has. */
    void requireTableOrJson(String command) {
        if (this != TABLE && this != JSON) {
            throw new UsageException("assay " + command + " prints a table or json, not " + this + ".");
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
