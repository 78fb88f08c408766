package dev.assay.cli;

import java.util.Locale;

/** The values of {@code --format}. */
enum Format {
    TABLE,
    JSON,
    CSV,
    MARKDOWN;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
