package dev.assay.metrics.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.api.EnvironmentException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Keeps each answer in a file of its own, which appears whole or not at all. So processes need no lock. */
final class AnswerCache {
    /** The files whose answers are being fetched now. An equal row waits for that answer and makes no call. */
    private static final Set<Path> ASKING = ConcurrentHashMap.newKeySet();

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(10);

    private final Path folder;
    private final URI address;

    AnswerCache(Path folder, URI address) {
        this.folder = folder;
        this.address = address;
    }

    /** Returns the kept answer to a request, or else asks and keeps the answer. */
    Answer answer(Map<String, Object> request, Supplier<Answer> ask) {
        // Two endpoints may have different models of one name.
        String name = Tree.sha256(List.of(address.toString(), request));
        Path file = folder.resolve(name.substring(0, 2)).resolve(name + ".json");
        while (!ASKING.add(file)) {
            Waiting.pause(BETWEEN_LOOKS);
        }
        try {
            // A cache from release 0.2.0 may hold temporary failures, and answers to prompts that were cut.
            Optional<Answer> kept =
                    read(file).filter(answer -> answer.isFinal() && !Truncation.isCertain(request, answer));
            return kept.isPresent() ? kept.get() : askAndKeep(file, ask);
        } catch (IOException e) {
            throw new EnvironmentException(
                    "the judge's answers cannot be kept in " + folder + " (" + e
                            + "). Set XDG_CACHE_HOME to a writable folder with room.",
                    e);
        } finally {
            ASKING.remove(file);
        }
    }

    /** A damaged file, as after a power cut, counts as none. */
    private static Optional<Answer> read(Path file) throws IOException {
        return Files.exists(file)
                ? Answer.load(Tree.parse(new String(Files.readAllBytes(file), UTF_8)))
                : Optional.empty();
    }

    private static Answer askAndKeep(Path file, Supplier<Answer> ask) throws IOException {
        // Check first that the answer can be stored, so that none is paid for and then lost.
        Path shelf = Files.createDirectories(file.resolveSibling(""));
        if (!Files.isWritable(shelf)) {
            throw new IOException("it is read-only");
        }
        Answer answer = ask.get();
        if (answer.isFinal()) {
            Path temporary = Files.createTempFile(shelf, ".", ".tmp");
            try {
                Files.write(temporary, Tree.write(answer.store()).getBytes(UTF_8));
                Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(temporary);
            }
        }
        return answer;
    }
}
