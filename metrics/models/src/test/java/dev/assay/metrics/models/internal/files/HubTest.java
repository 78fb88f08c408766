package dev.assay.metrics.models.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.api.EnvironmentException;
import dev.assay.api.Progress;
import dev.assay.api.UsageException;
import dev.assay.metrics.models.internal.files.LoopbackHub.Fault;
import dev.assay.metrics.models.internal.files.LoopbackHub.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HubTest {
    private static final String MODEL = LoopbackHub.MODEL;

    @TempDir
    Path home;

    private final byte[] weights = new byte[200_000];
    private final Map<String, String> variables = new HashMap<>();
    private final List<Long> progress = Collections.synchronizedList(new ArrayList<>());
    private LoopbackHub hub;
    private Path repository;

    @BeforeEach
    void startHub() throws IOException {
        new Random(1).nextBytes(weights);
        hub = new LoopbackHub();
        hub.files.put("config.json", "{\"model_type\": \"bert\"}".getBytes(UTF_8));
        hub.files.put("model.safetensors", weights);
        variables.put("HOME", home.toString());
        variables.put("HF_ENDPOINT", hub.endpoint() + "/");
        repository = home.resolve(".cache/huggingface/hub/models--acme--tiny");
    }

    @AfterEach
    void stopHub() {
        hub.close();
    }

    @Test
    void fillsTheCacheAsPythonLaysItOut() throws IOException {
        Path file = fetch(MODEL, "main", false);

        assertThat(file).isEqualTo(repository.resolve("snapshots/" + hub.commit + "/model.safetensors"));
        assertThat(file).hasBinaryContent(weights);
        assertThat(Files.readSymbolicLink(file)).hasToString("../../blobs/" + LoopbackHub.hash("SHA-256", weights));
        assertThat(repository.resolve("refs/main")).hasContent(hub.commit);
        assertThat(progress).last().isEqualTo((long) weights.length);
    }

    @Test
    void makesNoRequestForACachedModel() {
        fetch(MODEL, "main", false);
        hub.hubRequests.clear();

        assertThat(fetch(MODEL, "main", false)).hasBinaryContent(weights);
        assertThat(fetch(MODEL, hub.commit, false)).hasBinaryContent(weights);
        assertThat(hub.hubRequests).isEmpty();
    }

    @Test
    void findsAModelThatWasCachedUnderItsOtherName() throws IOException {
        fetch(MODEL, "main", false);
        Path moved = Files.move(repository, repository.resolveSibling("models--openai-community--gpt2"));
        hub.hubRequests.clear();

        assertThat(fetch("gpt2", "main", false)).startsWithRaw(moved);
        assertThat(hub.hubRequests).isEmpty();
    }

    @Test
    void followsARenameAndEncodesTheRevision() {
        assertThat(fetch("old-name", "refs/pr/1", false)).hasBinaryContent(weights);
    }

    @Test
    void sendsTheTokenToTheHubAlone() {
        variables.put("HF_TOKEN", "hf_dummy");
        fetch(MODEL, "main", false);

        assertThat(hub.hubRequests).extracting(Request::authorization).containsOnly("Bearer hf_dummy");
        assertThat(hub.storageRequests).extracting(Request::authorization).containsOnlyNulls();
    }

    @Test
    void doesWithoutATokenThatHasExpired() {
        variables.put("HF_TOKEN", "hf_expired");
        fetch(MODEL, "main", false);

        assertThat(hub.hubRequests).extracting(Request::authorization).containsOnlyOnce("Bearer hf_expired");
        assertThatThrownBy(() -> fetch("acme/gated", "main", false)).hasMessageContainingAll("gated", "expired");
    }

    @Test
    void sendsNoTokenIfToldSo() {
        variables.put("HF_TOKEN", "hf_dummy");
        variables.put("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1");
        fetch(MODEL, "main", false);

        assertThat(hub.hubRequests).extracting(Request::authorization).containsOnlyNulls();
    }

    @Test
    void usesAProxyUnlessTheHostIsSpared() throws IOException {
        try (LoopbackHub proxy = new LoopbackHub()) {
            proxy.files.putAll(hub.files);
            variables.put("HTTP_PROXY", proxy.endpoint());
            Environment environment = new Environment(variables);
            ModelFiles.onHub(environment, MODEL, "main", true, Progress.NONE);
            assertThat(proxy.hubRequests).hasSize(1);
            assertThat(hub.hubRequests).isEmpty();

            variables.put("no_proxy", "localhost, 127.0.0.1");
            ModelFiles.onHub(environment, MODEL, "main", true, Progress.NONE);
            assertThat(proxy.hubRequests).hasSize(1);
            assertThat(hub.hubRequests).hasSize(1);
        }
    }

    @Test
    void retriesAndResumes() {
        hub.faults.addAll(List.of(Fault.BUSY, Fault.CUT_SHORT));

        assertThat(fetch(MODEL, "main", false)).hasBinaryContent(weights);
        assertThat(hub.storageRequests).extracting(Request::range).containsExactly(null, null, "bytes=100000-");
    }

    @Test
    void startsOverWhenTheServerCannotResume() {
        hub.faults.addAll(List.of(Fault.CUT_SHORT, Fault.IGNORE_RANGE));

        assertThat(fetch(MODEL, "main", false)).hasBinaryContent(weights);
        assertThat(hub.storageRequests).hasSize(2);
    }

    @Test
    void keepsNothingWithAWrongChecksum() {
        hub.faults.addAll(Collections.nCopies(4, Fault.CORRUPT));

        assertThatThrownBy(() -> fetch(MODEL, "main", false))
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContaining("checksum");
        assertThat(repository.resolve("blobs").toFile().list()).hasSize(1);
    }

    @Test
    void anUnfinishedUpdateLeavesTheOldCommitInUseAndResumesLater() {
        Path old = fetch(MODEL, "main", false);
        byte[] newer = Arrays.copyOf(weights, 320_000);
        hub.commit = "b".repeat(40);
        hub.files.put("model.safetensors", newer);
        hub.faults.addAll(Collections.nCopies(4, Fault.CUT_SHORT));

        assertThatThrownBy(() -> fetch(MODEL, "main", true)).isInstanceOf(EnvironmentException.class);
        assertThat(fetch(MODEL, "main", false)).isEqualTo(old);

        assertThat(fetch(MODEL, "main", true)).hasBinaryContent(newer);
        assertThat(hub.storageRequests).last().extracting(Request::range).isEqualTo("bytes=300000-");
        assertThat(fetch(MODEL, "main", false)).hasBinaryContent(newer);
    }

    @Test
    void twoAtOnceDownloadOnce() {
        CompletableFuture<Path> other = CompletableFuture.supplyAsync(() -> fetch(MODEL, "main", false));

        assertThat(fetch(MODEL, "main", false)).hasBinaryContent(weights).isEqualTo(other.join());
        assertThat(hub.storageRequests).hasSize(1);
    }

    @Test
    void oneDownloadHoldsUpNoOther() {
        Environment elsewhere = new Environment(Map.of("HOME", home + "/other", "HF_ENDPOINT", hub.endpoint()));
        Supplier<String> other = () -> ModelFiles.onHub(elsewhere, MODEL, "main", false, Progress.NONE)
                .config()
                .text("model_type");
        List<String> meanwhile = new ArrayList<>();
        Progress stalling = (task, done, total) -> meanwhile.add(CompletableFuture.supplyAsync(other)
                .orTimeout(20, TimeUnit.SECONDS)
                .join());

        ModelFiles.onHub(new Environment(variables), MODEL, "main", false, stalling)
                .config();

        assertThat(meanwhile).containsOnly("bert");
    }

    @Test
    void refusesADamagedBlobUntilItIsPulledAgain() throws IOException {
        Path blob = fetch(MODEL, "main", false).toRealPath();
        Files.write(blob, new byte[weights.length]);

        assertThatThrownBy(() -> fetch(MODEL, "main", false))
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContainingAll("damaged", "assay models pull acme/tiny");
        assertThat(fetch(MODEL, "main", true)).hasBinaryContent(weights);
    }

    @Test
    void followsABlobThatLinksOnToASharedStore() throws IOException {
        Path blob = fetch(MODEL, "main", false).toRealPath();
        Path store = Files.createDirectories(repository.resolveSibling("blobs/cc"));
        Path stored = Files.move(blob, store.resolve("c".repeat(64)));
        Files.createSymbolicLink(blob, blob.getParent().relativize(stored));
        hub.storageRequests.clear();

        assertThat(fetch(MODEL, "main", false)).hasBinaryContent(weights);
        assertThat(fetch(MODEL, "main", true)).hasBinaryContent(weights);
        assertThat(hub.storageRequests).isEmpty();

        Files.write(stored, new byte[weights.length]);
        assertThatThrownBy(() -> fetch(MODEL, "main", false)).hasMessageContaining("damaged");
        assertThat(fetch(MODEL, "main", true)).hasBinaryContent(weights);
        assertThat(fetch(MODEL, "main", false)).hasBinaryContent(weights);
    }

    @Test
    void offlineAFileThatWasNeverAskedForIsNotTakenToBeAbsent() {
        fetch(MODEL, "main", false);
        variables.put("HF_HUB_OFFLINE", "1");
        ModelFiles files = ModelFiles.onHub(new Environment(variables), MODEL, "main", false, Progress.NONE);

        assertThat(files.extra("special_tokens_map.json")).isEmpty();
        assertThatThrownBy(() -> files.extra("modules.json")).hasMessageContaining("assay models pull");
    }

    @Test
    void offlineMakesNoRequest() {
        variables.put("HF_HUB_OFFLINE", "yes");

        assertThatThrownBy(() -> fetch(MODEL, "main", false))
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContainingAll("HF_HUB_OFFLINE", "assay models pull acme/tiny");
        assertThat(hub.hubRequests).isEmpty();
    }

    @Test
    void saysWhenTheHubCannotBeReached() {
        hub.close();

        assertThatThrownBy(() -> fetch(MODEL, "main", false))
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContainingAll("cannot download", hub.endpoint(), "network");
    }

    @Test
    void saysWhenTheCacheCannotBeWritten() throws IOException {
        variables.put("HF_HOME", Files.createFile(home.resolve("file")).toString());

        assertThatThrownBy(() -> fetch(MODEL, "main", false))
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContainingAll("cannot store", "HF_HOME");
    }

    @ParameterizedTest
    @CsvSource({
        "acme/tinny, main, UsageException, Check its spelling",
        "acme/unmirrored, main, UsageException, HTTP 403",
        "acme/gated, main, EnvironmentException, is gated",
        "acme/tiny, v9, UsageException, no revision",
        "../acme/tiny, main, UsageException, neither a folder nor",
        "acme/tiny, ../main, UsageException, not a branch"
    })
    void explainsARefusal(String model, String revision, String type, String words) {
        assertThatThrownBy(() -> fetch(model, revision, false))
                .hasMessageContaining(words)
                .satisfies(e -> assertThat(e.getClass().getSimpleName()).isEqualTo(type));
    }

    @Test
    void asksForAPickleOnlyWhereThereAreNoSafetensors() {
        hub.files.put("pytorch_model.bin", hub.files.get("model.safetensors"));
        assertThat(fetch(MODEL, "main", false)).hasFileName("model.safetensors");
        assertThat(hub.hubRequests).noneMatch(request -> request.path().endsWith(".bin"));
    }

    @Test
    void takesAPickleWhereThereAreNoSafetensors() {
        hub.files.put("pytorch_model.bin", hub.files.remove("model.safetensors"));
        assertThat(fetch(MODEL, "main", false)).hasFileName("pytorch_model.bin");

        hub.hubRequests.clear();
        assertThat(fetch(MODEL, "main", false)).hasFileName("pytorch_model.bin");
        assertThat(hub.hubRequests).isEmpty();
    }

    @Test
    void namesBothKindsOfWeightsWhereThereAreNone() {
        hub.files.remove("model.safetensors");

        assertThatThrownBy(() -> fetch(MODEL, "main", false))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("no model.safetensors or pytorch_model.bin");
    }

    @Test
    void refusesAShardOutsideTheModel() {
        hub.files.remove("model.safetensors");
        hub.files.put(
                "model.safetensors.index.json", "{\"weight_map\": {\"w\": \"../w.safetensors\"}}".getBytes(UTF_8));

        assertThatThrownBy(() -> fetch(MODEL, "main", false)).hasMessageContaining("not a safetensors file beside it");
    }

    /** Asks for files as a model does, one absent file among them, and returns the weights. */
    private Path fetch(String model, String revision, boolean refresh) {
        ModelFiles files = ModelFiles.onHub(
                new Environment(variables), model, revision, refresh, (task, done, total) -> progress.add(done));
        assertThat(files.config().text("model_type")).isEqualTo("bert");
        assertThat(files.has("special_tokens_map.json")).isFalse();
        Path file = files.folder().resolve(files.weights().get(0));
        assertThat(file.getParent()).hasFileName(files.pin());
        return file;
    }
}
