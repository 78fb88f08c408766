package dev.assay.api;

import java.util.Map;

/**
 * A look at a run's first rows, which settles options that the spec left out, such as the tokeniser for their language.
 * The first rows may be unlike the rest, so {@link Scorer#measure} should throw a {@link UsageException} at a row that
 * calls for other options.
 */
public interface Preview {
    /**
     * Returns values by option name, or none if the scorer suits the rows as it is. The metric is then opened again
     * with those values, which its signature records though they do not count as {@linkplain Setup#isGiven given}.
     *
     * @param firstRows up to 64 rows for each system, which have the metric's required fields
     * @throws UsageException if no options suit all of them
     */
    Map<String, String> options(Batch firstRows);
}
