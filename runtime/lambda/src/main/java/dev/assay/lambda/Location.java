package dev.assay.lambda;

import dev.assay.api.UsageException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An object in S3, or a folder, whose key is empty or ends in a slash. */
record Location(String bucket, String key) {
    /** The key is taken as it stands, as the AWS command line takes it. */
    private static final Pattern ADDRESS = Pattern.compile("s3://([a-z0-9][a-z0-9.-]{1,61}[a-z0-9])(?:/(?s)(.*))?");

    /** Reads a request's member. */
    static Location parse(@Nullable Object value, String member) {
        Matcher address = ADDRESS.matcher(value instanceof String text ? text : "");
        if (!address.matches()) {
            throw new UsageException("the request's \"" + member + "\" must look like s3://bucket/key.");
        }
        return new Location(address.group(1), address.group(2) == null ? "" : address.group(2));
    }

    boolean isFolder() {
        return key.isEmpty() || key.endsWith("/");
    }

    Location asFolder() {
        return isFolder() ? this : resolve("/");
    }

    /** Returns what follows the key's last slash. */
    String name() {
        return key.substring(key.lastIndexOf('/') + 1);
    }

    /** Returns the folder that an object is in. */
    Location parent() {
        return new Location(bucket, key.substring(0, key.lastIndexOf('/') + 1));
    }

    Location resolve(String name) {
        return new Location(bucket, key + name);
    }

    @Override
    public String toString() {
        return "s3://" + bucket + "/" + key;
    }
}
