package dev.assay.metrics.models.internal.files;

import dev.assay.api.AssayException;
import dev.assay.api.EnvironmentException;
import dev.assay.api.Progress;
import dev.assay.api.UsageException;
import java.io.IOException;
import java.net.UnknownHostException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One commit of a hub model, kept in the cache layout of Python's {@code huggingface_hub}. */
final class HubSource implements Source {
    private static final Pattern MODEL_ID = Pattern.compile("(?!.*(--|\\.\\.))(\\w[\\w.-]{0,95}/)?\\w[\\w.-]{0,95}");
    private static final Pattern REVISION = Pattern.compile("(?!.*\\.\\.)\\w[\\w.+@-]{0,99}(/\\w[\\w.+@-]{0,99}){0,8}");

    private final Environment environment;
    private final String model;
    private final String revision;
    private final boolean refresh;
    private final Progress progress;
    private final HubClient hub;
    private final Checksums checksums;
    private final Path repository;
    private final String commit;

    /** Once the hub has failed, the cache alone answers, and a file that it lacks is blamed on this. */
    private @Nullable EnvironmentException outage;

    /** With {@code refresh}, the hub is asked even about what the cache knows, and damaged files are replaced. */
    HubSource(Environment environment, String model, String revision, boolean refresh, Progress progress) {
        if (!MODEL_ID.matcher(model).matches()) {
            throw new UsageException("the model \"" + model + "\" is neither a folder nor a Hugging Face id such as"
                    + " roberta-base or owner/name.");
        }
        if (!REVISION.matcher(revision).matches()) {
            throw new UsageException("the revision \"" + revision + "\" is not a branch, tag or commit.");
        }
        this.environment = environment;
        this.model = model;
        this.revision = revision;
        this.refresh = refresh && !environment.offline();
        this.progress = progress;
        this.hub = new HubClient(environment, model);
        this.checksums = new Checksums(environment);
        this.repository = chooseRepository();
        this.commit = (this.refresh ? Optional.<String>empty() : cachedCommit(repository)).orElseGet(this::askCommit);
    }

    static boolean isCommit(String revision) {
        return revision.length() == 40 && Checksums.isChecksum(revision);
    }

    @Override
    public Path folder() {
        return repository.resolve("snapshots").resolve(commit);
    }

    @Override
    public boolean fetch(String file) {
        Path path = folder().resolve(file);
        Path absence = absenceOf(file);
        if (Files.isRegularFile(path)) {
            if (isIntact(path)) {
                return true;
            } else if (!refresh) {
                throw new EnvironmentException(path + " is damaged: its checksum is wrong. " + repairAdvice());
            }
        } else if (environment.offline() || outage != null || (!refresh && Files.exists(absence))) {
            return false;
        }
        Optional<HubClient.Listing> listing;
        try {
            listing = HubClient.withRetries(() -> hub.describe(commit, file));
        } catch (IOException e) {
            outage = failure(file, e);
            if (refresh) {
                throw outage;
            }
            return false;
        }
        listing.ifPresentOrElse(found -> download(file, found), () -> note(absence, ""));
        return listing.isPresent();
    }

    @Override
    public boolean surelyLacks(String file) {
        return Files.exists(absenceOf(file)) || (!environment.offline() && outage == null);
    }

    @Override
    public AssayException missing(String file, String advice) {
        if (outage != null) {
            return outage;
        }
        return environment.offline() ? notCached(file) : new UsageException(model + " has no " + file + ". " + advice);
    }

    @Override
    public String repairAdvice() {
        return "Run \"" + pullCommand() + "\" to replace it.";
    }

    /** The branch moves to the new commit only now, so a download that is killed leaves the old one in use. */
    @Override
    public String pin(List<String> files) {
        if (!cachedCommit(repository).equals(Optional.of(commit))) {
            note(repository.resolve("refs").resolve(revision), commit);
        }
        return commit;
    }

    /** Python files a model under the name that was typed, so its other name may be the one with the weights. */
    private Path chooseRepository() {
        List<Path> candidates = Stream.of(model, ModelNames.fullName(model), ModelNames.shortName(model))
                .map(name -> environment.hubCache().resolve("models--" + name.replace("/", "--")))
                .toList();
        return candidates.stream().filter(this::hasWeights).findFirst().orElse(candidates.get(0));
    }

    /** Returns the file that notes that the commit has no such file. */
    private Path absenceOf(String file) {
        return repository.resolve(".no_exist").resolve(commit).resolve(file);
    }

    private boolean hasWeights(Path candidate) {
        return cachedCommit(candidate).map(candidate.resolve("snapshots")::resolve).stream()
                .flatMap(folder -> ModelFiles.WEIGHTS.stream().map(folder::resolve))
                .anyMatch(Files::exists);
    }

    private Optional<String> cachedCommit(Path candidate) {
        try {
            String named = isCommit(revision)
                    ? revision
                    : Files.readString(candidate.resolve("refs").resolve(revision))
                            .strip();
            boolean cached = isCommit(named)
                    && Files.isDirectory(candidate.resolve("snapshots").resolve(named));
            return cached ? Optional.of(named) : Optional.empty();
        } catch (IOException neverFetched) {
            return Optional.empty();
        }
    }

    private String askCommit() {
        if (environment.offline()) {
            throw notCached("revision " + revision);
        }
        try {
            return HubClient.withRetries(() -> hub.describe(revision, ModelFiles.CONFIG))
                    .orElseThrow(() -> new UsageException("found no " + ModelFiles.CONFIG + " for \"" + model
                            + "\" at revision " + revision + " on " + environment.endpoint()
                            + ". Check the spelling of both."))
                    .commit();
        } catch (IOException e) {
            throw failure(ModelFiles.CONFIG, e);
        }
    }

    /**
     * A snapshot's file links to a blob that is named by its checksum, and that may link on to a store with other names.
     * A cache on a read-only disk, as in a Lambda, was checked when it was pulled.
     */
    private boolean isIntact(Path path) {
        try {
            Path blob = Files.isSymbolicLink(path) ? Files.readSymbolicLink(path) : path;
            String name = String.valueOf(blob.getFileName());
            boolean named =
                    Checksums.isChecksum(name) && blob.resolveSibling("").endsWith("blobs");
            if (!named || !Files.isWritable(repository.resolve("blobs"))) {
                return true;
            }
            return refresh ? Checksums.matchesNow(path, name) : checksums.matches(path, name);
        } catch (IOException e) {
            throw new EnvironmentException("cannot read " + path + " (" + e + ").", e);
        }
    }

    private void download(String file, HubClient.Listing listing) {
        Path blob = repository.resolve("blobs").resolve(listing.checksum());
        Path lock = repository
                .resolveSibling(".locks")
                .resolve(String.valueOf(repository.getFileName()))
                .resolve(listing.checksum() + ".assay.lock");
        String task = model + " " + file;
        try {
            new BlobDownload(hub, listing, blob, done -> progress.update(task, done, listing.size())).run(lock);
            checksums.remember(blob, listing.checksum());
            AtomicFiles.link(folder().resolve(file), blob);
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    private static void note(Path file, String content) {
        try {
            AtomicFiles.write(file, content);
        } catch (IOException readOnly) {
            // The next start asks the hub again.
        }
    }

    private EnvironmentException failure(String file, IOException e) {
        if (e instanceof FileSystemException || String.valueOf(e.getMessage()).contains("No space left")) {
            return new EnvironmentException(
                    "cannot store " + model + " in " + environment.hubCache() + " (" + e.getMessage()
                            + "). Set HF_HOME to a writable folder with room for it.",
                    e);
        }
        String reason = e instanceof UnknownHostException ? "unknown host" : e.getMessage();
        return new EnvironmentException(
                "cannot download " + file + " of " + model + " from " + environment.endpoint() + " (" + reason
                        + "). Check the network and try again, or give a model folder.",
                e);
    }

    private EnvironmentException notCached(String part) {
        return new EnvironmentException("HF_HUB_OFFLINE is set, and " + environment.hubCache() + " lacks " + part
                + " of " + model + ". Run \"" + pullCommand() + "\" with the network on.");
    }

    private String pullCommand() {
        return "assay models pull " + model + (revision.equals(ModelFiles.MAIN) ? "" : " --revision " + revision);
    }
}
