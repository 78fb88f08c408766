package dev.assay.lambda;

import dev.assay.Input;
import dev.assay.api.Members;
import dev.assay.api.UsageException;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * A file, or the files of a folder, each at one version.
 *
 * @param whole the file, or the folder with a digest of its files' versions as its ETag
 * @param files at least one, in the order in which they are read
 */
record Corpus(Upload whole, List<StoredFile> files) {
    private static final int MOST_FILES = 100_000;

    static Corpus of(StoredFile file) {
        return new Corpus(file.upload(), List.of(file));
    }

    /** Returns the current version of a file, or of a folder's files, unless there is none. */
    static Optional<Corpus> current(Storage storage, Location place, Runnable beforeEachPage) {
        if (!place.isFolder()) {
            return storage.find(Upload.latest(place)).map(Corpus::of);
        }
        Map<String, StoredFile> byPath = new HashMap<>();
        for (List<StoredFile> page : storage.versions(place)) {
            beforeEachPage.run();
            for (StoredFile file : page) {
                if (!Names.isRules(file.upload().location()) && !Names.standsForFolder(file.key())) {
                    byPath.put(file.key().substring(place.key().length()), file);
                }
            }
            if (byPath.size() > MOST_FILES) {
                throw new UsageException(
                        place + " has more than the limit of 100,000 files. Write fewer, larger ones.");
            }
        }
        List<StoredFile> files = Input.filesOf(place.toString(), byPath.keySet()).stream()
                .map(byPath::get)
                .toList();
        String digest =
                Digest.of(files.stream().map(file -> file.upload().toTree()).toList());
        return files.isEmpty()
                ? Optional.empty()
                : Optional.of(new Corpus(new Upload(place, null, digest, null), files));
    }

    /** Returns what a request's member names. As on the command line, a folder's name needs no slash. */
    static Corpus named(Storage storage, @Nullable Object value, String member, Deadline deadline) {
        Location place = Location.parse(value, member);
        try {
            return current(storage, place, deadline::check)
                    .or(() -> place.isFolder() || !storage.hasAny(place.asFolder())
                            ? Optional.empty()
                            : current(storage, place.asFolder(), deadline::check))
                    .orElseThrow(() ->
                            new UsageException((place.isFolder() ? "there is no file in the folder " : "there is no ")
                                    + place + ". Check \"" + member + "\"."));
        } catch (S3Exception e) {
            if (e.statusCode() == 403) {
                throw new UsageException("the function may not read " + place + ". Use the stack's input bucket.");
            }
            throw e;
        }
    }

    static Corpus load(Members stored) {
        Upload whole = Upload.load(stored.object("source"));
        // Release 0.1.0 stored one file's size, and no time.
        return stored.has("files")
                ? new Corpus(
                        whole,
                        stored.objects("files").stream().map(StoredFile::load).toList())
                : of(new StoredFile(whole, stored.count("size"), Instant.now()));
    }

    Map<String, Object> store() {
        Map<String, Object> tree = new LinkedHashMap<>();
        tree.put("source", whole.toTree());
        tree.put("size", size());
        tree.put("files", files.stream().map(StoredFile::store).toList());
        return tree;
    }

    /** Returns its entry in a report's {@code source}. */
    Map<String, @Nullable Object> pin() {
        Map<String, @Nullable Object> tree = whole.toTree();
        tree.put(
                "time",
                Collections.max(files, Comparator.comparing(StoredFile::time))
                        .time()
                        .toString());
        if (isFolder()) {
            tree.put("files", files.size());
        }
        return tree;
    }

    /** Returns this folder with the sequencer of its {@code _SUCCESS} event, which orders its reports. */
    Corpus announcedBy(Upload marker) {
        return new Corpus(new Upload(whole.location(), null, whole.etag(), marker.sequencer()), files);
    }

    boolean isFolder() {
        return whole.location().isFolder();
    }

    /** Returns what errors and results call it. */
    String name() {
        return whole.location().key().isEmpty()
                ? whole.location().toString()
                : whole.location().key();
    }

    long size() {
        return files.stream().mapToLong(StoredFile::size).sum();
    }
}
