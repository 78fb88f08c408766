package dev.assay.internal.inspect;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.assay.InputException;
import dev.assay.api.BadRowException;
import dev.assay.spi.format.Chunk;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.RowReader;
import dev.assay.spi.format.support.JsonValues;
import dev.assay.spi.format.support.Limits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A log's rows, by id and then by epoch. Inspect writes them as they finish, which differs from run to run. */
final class SampleRows implements RowReader {
    private static final String HEADER = "header.json";
    private static final Pattern SAMPLE = Pattern.compile("samples/(.*)_epoch_([0-9]{1,9})\\.json", Pattern.DOTALL);

    /** The transcript, which is most of a sample's bytes and holds nothing to score. */
    private static final Set<String> TRANSCRIPT =
            Set.of("events", "events_data", "timelines", "attachments", "error_retries");

    private record Sample(String path, String id, int epoch) {}

    private final LogArchive archive;
    private final List<Sample> samples = new ArrayList<>();
    private int next;

    SampleRows(LogArchive archive) {
        this.archive = archive;
        for (String path : archive.paths()) {
            Matcher name = SAMPLE.matcher(path);
            if (name.matches()) {
                samples.add(new Sample(path, name.group(1), Integer.parseInt(name.group(2))));
            }
        }
        // Shorter ids first, so that 9 comes before 10.
        samples.sort(Comparator.<Sample>comparingInt(sample -> sample.id().length())
                .thenComparing(Sample::id)
                .thenComparingInt(Sample::epoch));
        requireWhole();
    }

    @Override
    public @Nullable Chunk next(int maxRows) {
        int first = next;
        List<byte[]> rows = new ArrayList<>();
        for (long bytes = 0; next < samples.size() && rows.size() < maxRows && bytes < CHUNK_BYTES; next++) {
            byte[] row = archive.read(samples.get(next).path(), member -> !TRANSCRIPT.contains(member));
            rows.add(row);
            bytes += row.length;
        }
        return rows.isEmpty() ? null : new Rows(archive.name, samples.subList(first, next), rows);
    }

    @Override
    public long position() {
        return next;
    }

    @Override
    public long size() {
        return samples.size();
    }

    @Override
    public void close() throws IOException {
        archive.close();
    }

    /** The samples that finish first are the easy ones, so their mean is not the task's. */
    private void requireWhole() {
        Map<String, @Nullable Object> header = header();
        Object status = header.getOrDefault("status", "started");
        if (!"success".equals(status)) {
            throw new InputException(archive.name + " is the log of a run that did not finish: its status is " + status
                    + ". Finish it with \"inspect eval-retry\". To score just the samples that it has, convert it with"
                    + " \"inspect log convert --to json\".");
        }
        if (samples.isEmpty()) {
            throw new InputException(
                    archive.name + " is an Inspect log without samples. Run the task with log_samples=True.");
        }
        // No checksum covers the entries' names, so a damaged one would only go missing.
        if (header.get("results") instanceof Map<?, ?> results
                && results.get("completed_samples") instanceof Number completed
                && samples.size() < completed.longValue()) {
            throw new InputException(archive.name + " has " + samples.size() + " of the " + completed
                    + " samples that its run completed. Copy the log again.");
        }
    }

    /** Inspect writes the header last, so a run that was killed has none. */
    private Map<String, @Nullable Object> header() {
        try {
            return archive.paths().contains(HEADER)
                    ? parse(archive.read(HEADER, Set.of("status", "results")::contains))
                    : Map.of();
        } catch (BadRowException e) {
            throw new InputException(archive.name + ", " + HEADER + ": " + e.getMessage());
        }
    }

    private static Map<String, @Nullable Object> parse(byte[] json) {
        if (Limits.hasTooManyValues(json, 0, json.length)) {
            throw new BadRowException(Limits.TOO_MANY_VALUES);
        }
        try (JsonParser parser = JsonValues.FACTORY.createParser(json)) {
            parser.nextToken();
            return JsonValues.readObject(parser);
        } catch (JsonProcessingException e) {
            throw new BadRowException(JsonValues.describe(e) + ".");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private record Rows(String log, List<Sample> samples, List<byte[]> rows) implements Chunk {
        @Override
        public int size() {
            return rows.size();
        }

        @Override
        public RawRow row(int index) {
            return RawRow.of(parse(rows.get(index)));
        }

        @Override
        public String place(int index) {
            return log + ", sample " + samples.get(index).id() + ", epoch "
                    + samples.get(index).epoch();
        }
    }
}
