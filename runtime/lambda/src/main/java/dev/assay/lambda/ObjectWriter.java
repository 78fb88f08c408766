package dev.assay.lambda;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;

/** Writes an object of any size in flat memory. Nothing shows in S3 unless {@link #commit} is called. */
final class ObjectWriter extends OutputStream {
    /** S3 takes 10,000 parts. All but the last need 5 MiB, and none may pass 5 GiB. */
    private static final int PART_BYTES = 8 << 20;

    private static final long LONGEST_COPY = 1L << 30;

    private final S3Client s3;
    private final Location location;
    private final String type;
    private final Buffer buffer = new Buffer();
    private final List<CompletedPart> parts = new ArrayList<>();
    private @Nullable String uploadId;
    private long size;

    ObjectWriter(S3Client s3, Location location, String type) {
        this.s3 = s3;
        this.location = location;
        this.type = type;
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, PART_BYTES - buffer.size());
            buffer.write(bytes, offset + done, count);
            done += count;
            if (buffer.size() == PART_BYTES) {
                sendBuffer();
            }
        }
        size += length;
    }

    /** Adds another object. S3 copies it by itself, but for the ends that are needed to make parts long enough. */
    void append(Location other, long length) throws IOException {
        long position = buffer.size() == 0 ? 0 : Math.min(length, PART_BYTES - buffer.size());
        download(other, 0, position);
        while (length - position >= PART_BYTES) {
            long end = Math.min(length, position + LONGEST_COPY);
            copy(other, position, end);
            position = end;
        }
        download(other, position, length);
    }

    /** Returns the object's size. */
    long commit() {
        if (uploadId == null) {
            s3.putObject(
                    request -> request.bucket(location.bucket())
                            .key(location.key())
                            .contentType(type),
                    buffer.body());
            return size;
        }
        if (buffer.size() > 0) {
            sendBuffer();
        }
        s3.completeMultipartUpload(request -> request.bucket(location.bucket())
                .key(location.key())
                .uploadId(uploadId)
                .multipartUpload(upload -> upload.parts(parts)));
        uploadId = null;
        return size;
    }

    @Override
    public void close() {
        if (uploadId == null) {
            return;
        }
        try {
            s3.abortMultipartUpload(request ->
                    request.bucket(location.bucket()).key(location.key()).uploadId(uploadId));
        } catch (SdkException ignored) {
            // The bucket's lifecycle rule removes the parts.
        }
        uploadId = null;
    }

    private void download(Location other, long start, long end) throws IOException {
        try (InputStream in = new RangeStream(s3, Upload.latest(other), start, end)) {
            in.transferTo(this);
        } catch (Replaced e) {
            throw new PassingFault(other + " is missing");
        }
    }

    private void copy(Location other, long start, long end) {
        String id = begin();
        addPart(s3.uploadPartCopy(request -> request.destinationBucket(location.bucket())
                        .destinationKey(location.key())
                        .uploadId(id)
                        .partNumber(parts.size() + 1)
                        .sourceBucket(other.bucket())
                        .sourceKey(other.key())
                        .copySourceRange("bytes=" + start + "-" + (end - 1)))
                .copyPartResult()
                .eTag());
        size += end - start;
    }

    private void sendBuffer() {
        String id = begin();
        addPart(s3.uploadPart(
                        request -> request.bucket(location.bucket())
                                .key(location.key())
                                .uploadId(id)
                                .partNumber(parts.size() + 1),
                        buffer.body())
                .eTag());
        buffer.reset();
    }

    private void addPart(String etag) {
        parts.add(
                CompletedPart.builder().partNumber(parts.size() + 1).eTag(etag).build());
    }

    private String begin() {
        if (uploadId == null) {
            uploadId = s3.createMultipartUpload(request -> request.bucket(location.bucket())
                            .key(location.key())
                            .contentType(type))
                    .uploadId();
        }
        return uploadId;
    }

    /** Lends its bytes to a request without a copy. */
    private static final class Buffer extends ByteArrayOutputStream {
        RequestBody body() {
            return RequestBody.fromContentProvider(
                    () -> new ByteArrayInputStream(buf, 0, count), count, "application/octet-stream");
        }
    }
}
