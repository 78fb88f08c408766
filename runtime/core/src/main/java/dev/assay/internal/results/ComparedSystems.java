package dev.assay.internal.results;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The report on some systems against a baseline. */
public record ComparedSystems(
        Overview overview,
        Standing corpus,
        Map<String, Standing> groups,
        @Nullable Page page) {}
