package dev.assay.lambda;

import dev.assay.api.Members;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One version of an object.
 *
 * @param version S3's id for it, in a bucket that keeps versions
 * @param etag without quotes; it stands for the version in any other bucket
 * @param sequencer the hexadecimal number by which S3 orders the events of one key
 */
record Upload(
        Location location,
        @Nullable String version,
        @Nullable String etag,
        @Nullable String sequencer) {

    Upload {
        // S3 calls every version that was written with versioning off "null", so that name pins nothing.
        version = version == null || version.isEmpty() || version.equals("null") ? null : version;
        etag = etag == null || etag.isEmpty() ? null : etag.replace("\"", "");
        sequencer = sequencer != null && sequencer.matches("\\p{XDigit}+") ? sequencer : null;
    }

    /** Stands for whichever version is current. */
    static Upload latest(Location location) {
        return new Upload(location, null, null, null);
    }

    static Upload load(Members source) {
        return new Upload(
                new Location(source.text("bucket"), source.text("key")),
                source.has("version") ? source.text("version") : null,
                source.has("etag") ? source.text("etag") : null,
                source.has("sequencer") ? source.text("sequencer") : null);
    }

    /** Returns a report's {@code source}. */
    Map<String, @Nullable Object> toTree() {
        Map<String, @Nullable Object> source = new LinkedHashMap<>();
        source.put("bucket", location.bucket());
        source.put("key", location.key());
        source.put("version", version);
        source.put("etag", etag);
        source.put("sequencer", sequencer);
        return source;
    }

    @Nullable
    String ifMatch() {
        return version != null || etag == null ? null : '"' + etag + '"';
    }

    boolean isSameVersion(Upload other) {
        return version != null ? version.equals(other.version) : etag != null && etag.equals(other.etag);
    }

    /** A folder may have gained files since its event. */
    boolean isFromSameEvent(Upload other) {
        return sequencer != null
                && sequencer.equals(other.sequencer)
                && location.equals(other.location)
                && (location.isFolder() || isSameVersion(other));
    }

    /** Returns above 0 if this came after the other, below 0 if before, and 0 if their events do not say. */
    int compareEvents(Upload other) {
        return sequencer == null || other.sequencer == null || !location.equals(other.location)
                ? 0
                : new BigInteger(sequencer, 16).compareTo(new BigInteger(other.sequencer, 16));
    }
}
