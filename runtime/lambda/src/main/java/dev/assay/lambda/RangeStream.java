package dev.assay.lambda;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * A range of one version's bytes. Where the connection breaks, it goes on from the same byte of the same version. It
 * never ends early, where a reader would take it for a shorter file.
 */
final class RangeStream extends InputStream {
    private static final int MOST_FRUITLESS_TRIES = 3;

    private final S3Client s3;
    private final Upload upload;
    private final long end;
    private long position;
    private @Nullable ResponseInputStream<GetObjectResponse> response;

    RangeStream(S3Client s3, Upload upload, long start, long end) {
        this.s3 = s3;
        this.upload = upload;
        this.position = start;
        this.end = end;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
        if (length == 0) {
            return 0;
        }
        if (position >= end) {
            return -1;
        }
        for (int tries = 0; tries < MOST_FRUITLESS_TRIES; tries++) {
            int read = readOnce(bytes, offset, (int) Math.min(length, end - position));
            if (read > 0) {
                position += read;
                return read;
            }
            disconnect();
        }
        throw new PassingFault("S3 kept cutting " + upload.location() + " short, at byte " + position);
    }

    @Override
    public void close() throws IOException {
        if (response != null && position >= end) {
            // Read to its end, the connection can serve the next request.
            response.close();
            response = null;
        }
        disconnect();
    }

    private int readOnce(byte[] bytes, int offset, int length) {
        if (response == null) {
            response = connect();
        }
        try {
            return response.read(bytes, offset, length);
        } catch (IOException | IllegalStateException broken) {
            // The SDK throws the second for a body that is shorter than its header said.
            return -1;
        }
    }

    private ResponseInputStream<GetObjectResponse> connect() {
        try {
            return s3.getObject(request -> request.bucket(upload.location().bucket())
                    .key(upload.location().key())
                    .versionId(upload.version())
                    .ifMatch(upload.ifMatch())
                    .range("bytes=" + position + "-" + (end - 1)));
        } catch (S3Exception e) {
            // A shorter object in its place may fail the range before the condition.
            throw Storage.isGone(e) || e.statusCode() == 416 ? new Replaced(upload.location()) : e;
        }
    }

    private void disconnect() {
        if (response != null) {
            response.abort();
            response = null;
        }
    }
}
