package dev.assay.lambda;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ObjectVersion;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Reads and writes S3. A fault that the SDK's own retries do not get past is thrown. */
final class Storage {
    static final String JSON = "application/json";

    /** A small object. */
    static final class Content {
        final Upload upload;
        final byte[] bytes;

        private Content(Upload upload, byte[] bytes) {
            this.upload = upload;
            this.bytes = bytes;
        }
    }

    private final Aws aws;

    Storage(Aws aws) {
        this.aws = aws;
    }

    Optional<StoredFile> find(Upload upload) {
        Location location = upload.location();
        try {
            HeadObjectResponse head = aws.s3()
                    .headObject(request -> request.bucket(location.bucket())
                            .key(location.key())
                            .versionId(upload.version())
                            .ifMatch(upload.ifMatch()));
            return Optional.of(new StoredFile(
                    new Upload(location, head.versionId(), head.eTag(), upload.sequencer()),
                    head.contentLength(),
                    head.lastModified()));
        } catch (S3Exception e) {
            if (isGone(e)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** Lists the current version of each object under a folder, a page at a time. Only this listing has versions' ids. */
    Iterable<List<StoredFile>> versions(Location folder) {
        return () ->
                aws
                        .s3()
                        .listObjectVersionsPaginator(
                                request -> request.bucket(folder.bucket()).prefix(folder.key()))
                        .stream()
                        .map(page -> page.versions().stream()
                                .filter(ObjectVersion::isLatest)
                                .map(each -> new StoredFile(
                                        new Upload(
                                                new Location(folder.bucket(), each.key()),
                                                each.versionId(),
                                                each.eTag(),
                                                null),
                                        each.size(),
                                        each.lastModified()))
                                .toList())
                        .iterator();
    }

    /** Lists the objects under a folder. */
    List<Location> objects(Location folder) {
        return aws
                .s3()
                .listObjectsV2Paginator(
                        request -> request.bucket(folder.bucket()).prefix(folder.key()))
                .contents()
                .stream()
                .map(each -> new Location(folder.bucket(), each.key()))
                .toList();
    }

    boolean hasAny(Location folder) {
        return !aws.s3()
                .listObjectsV2(request ->
                        request.bucket(folder.bucket()).prefix(folder.key()).maxKeys(1))
                .contents()
                .isEmpty();
    }

    /** Opens the bytes from {@code start} up to {@code end}. Reading throws {@link Replaced} if the version goes. */
    InputStream open(Upload upload, long start, long end) {
        return new RangeStream(aws.s3(), upload, start, end);
    }

    /** Returns an object, cut to {@code mostBytes}, if there is one. */
    Optional<Content> read(Location location, int mostBytes) throws IOException {
        try (ResponseInputStream<GetObjectResponse> in =
                aws.s3().getObject(request -> request.bucket(location.bucket()).key(location.key()))) {
            byte[] bytes = in.readNBytes(mostBytes);
            if (bytes.length < Math.min(mostBytes, in.response().contentLength())) {
                throw new PassingFault("S3 cut short " + location);
            }
            return Optional.of(new Content(
                    new Upload(
                            location, in.response().versionId(), in.response().eTag(), null),
                    bytes));
        } catch (S3Exception e) {
            if (e.statusCode() == 404) {
                return Optional.empty();
            }
            throw e;
        }
    }

    void write(Location location, String type, byte[] bytes) {
        aws.s3()
                .putObject(
                        request -> request.bucket(location.bucket())
                                .key(location.key())
                                .contentType(type),
                        RequestBody.fromBytes(bytes));
    }

    /** Writes JSON if the object is still the one that was read, or is still absent. Returns whether it was. */
    boolean replace(Location location, @Nullable Content expected, byte[] bytes) {
        try {
            aws.s3()
                    .putObject(
                            request -> request.bucket(location.bucket())
                                    .key(location.key())
                                    .contentType(JSON)
                                    .ifMatch(expected == null ? null : '"' + expected.upload.etag() + '"')
                                    .ifNoneMatch(expected == null ? "*" : null),
                            RequestBody.fromBytes(bytes));
            return true;
        } catch (S3Exception e) {
            if (e.statusCode() == 409 || e.statusCode() == 412 || (expected != null && e.statusCode() == 404)) {
                return false;
            }
            throw e;
        }
    }

    void delete(Location location) {
        aws.s3().deleteObject(request -> request.bucket(location.bucket()).key(location.key()));
    }

    ObjectWriter create(Location location, String type) {
        return new ObjectWriter(aws.s3(), location, type);
    }

    static boolean isGone(S3Exception e) {
        return e.statusCode() == 404 || e.statusCode() == 412;
    }
}
