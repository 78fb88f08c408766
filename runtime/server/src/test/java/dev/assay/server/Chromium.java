package dev.assay.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One tab of a headless Chromium, driven through the DevTools protocol. */
final class Chromium implements AutoCloseable {
    /** The addresses asked for since {@link #open}, other than {@code data:} ones. */
    final List<String> requests = new CopyOnWriteArrayList<>();

    /** Everything that reached the console since {@link #open}: errors and policy violations too. */
    final List<String> complaints = new CopyOnWriteArrayList<>();

    private final Map<Integer, CompletableFuture<JsonNode>> pending = new ConcurrentHashMap<>();
    private final Process process;
    private WebSocket socket;
    private String session;
    private int lastId;

    Chromium(Path profile) throws Exception {
        Optional<Path> program = find();
        String missing = "this test needs chromium or google-chrome on PATH";
        assumeTrue(program.isPresent() || "true".equals(System.getenv("CI")), missing);
        List<String> command = new ArrayList<>(List.of(
                program.orElseThrow(() -> new AssertionError(missing)).toString(),
                "--headless",
                "--disable-gpu",
                "--disable-dev-shm-usage",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-extensions",
                "--disable-sync",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--remote-debugging-port=0",
                "--user-data-dir=" + profile));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        command.add("about:blank");
        Path log = profile.resolve("chromium.log");
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            attach(profile.resolve("DevToolsActivePort"), log);
        } catch (Exception | AssertionError e) {
            close();
            throw e;
        }
    }

    void open(String url) throws Exception {
        requests.clear();
        complaints.clear();
        call("Page.navigate", Map.of("url", url));
        until("location.href === '" + url + "' && document.readyState === 'complete'");
    }

    JsonNode evaluate(String script) throws Exception {
        JsonNode reply = call("Runtime.evaluate", Map.of("expression", script, "returnByValue", true));
        assertThat(reply.has("exceptionDetails")).as(reply.toString()).isFalse();
        return reply.at("/result/value");
    }

    void until(String condition) throws Exception {
        Await.until(condition, () -> evaluate(condition).asBoolean());
    }

    String text(String selector) throws Exception {
        return evaluate("document.querySelector('" + selector + "').textContent")
                .asText();
    }

    void click(String selector) throws Exception {
        evaluate("document.querySelector('" + selector + "').click()");
    }

    /** Types into whatever has the focus. */
    void type(String text) throws Exception {
        call("Input.insertText", Map.of("text", text));
    }

    /** Types over a field's content. */
    void type(String selector, String text) throws Exception {
        evaluate("{ const field = document.querySelector('" + selector + "'); field.focus(); field.select(); }");
        type(text);
    }

    /** Presses a key, such as Tab or Enter, as a keyboard does. */
    void press(String key) throws Exception {
        int code = Map.of("Tab", 9, "Enter", 13, "ArrowDown", 40).get(key);
        String text = key.equals("Enter") ? "\r" : "";
        for (String type : List.of("keyDown", "keyUp")) {
            call(
                    "Input.dispatchKeyEvent",
                    Map.of("type", type, "key", key, "windowsVirtualKeyCode", code, "text", text));
        }
    }

    void emulate(int width, String scheme) throws Exception {
        call(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 1100, "deviceScaleFactor", 1, "mobile", false));
        call(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    }

    void screenshot(Path png) throws Exception {
        Files.createDirectories(png.getParent());
        Files.write(
                png,
                Base64.getDecoder()
                        .decode(call("Page.captureScreenshot", Map.of())
                                .get("data")
                                .asText()));
    }

    /** Ends its child processes too, which would go on writing to the profile. */
    @Override
    public void close() {
        List<ProcessHandle> family = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        family.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }

    private static Optional<Path> find() {
        return Stream.of("chromium", "google-chrome", "chromium-browser")
                .flatMap(name -> Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .map(folder -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
    }

    private void attach(Path portFile, Path log) throws Exception {
        Await.until("Chromium listens", () -> {
            assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
            return Files.exists(portFile) && Files.readAllLines(portFile).size() == 2;
        });
        socket = HttpClient.newBuilder()
                .proxy(HttpClient.Builder.NO_PROXY)
                .build()
                .newWebSocketBuilder()
                .buildAsync(URI.create("ws://127.0.0.1:" + String.join("", Files.readAllLines(portFile))), new Inbox())
                .join();
        JsonNode tab = call("Target.createTarget", Map.of("url", "about:blank")).get("targetId");
        session = call("Target.attachToTarget", Map.of("targetId", tab, "flatten", true))
                .get("sessionId")
                .asText();
        for (String domain : List.of("Page", "Runtime", "Log", "Network")) {
            call(domain + ".enable", Map.of());
        }
    }

    private JsonNode call(String method, Map<String, ?> params) throws Exception {
        CompletableFuture<JsonNode> reply = new CompletableFuture<>();
        pending.put(++lastId, reply);
        Map<String, Object> message = new HashMap<>(Map.of("id", lastId, "method", method, "params", params));
        if (session != null) {
            message.put("sessionId", session);
        }
        socket.sendText(Server.JSON.writeValueAsString(message), true).join();
        JsonNode answer = reply.get(Await.LIMIT.toSeconds(), TimeUnit.SECONDS);
        assertThat(answer.has("error")).as(answer.toString()).isFalse();
        return answer.get("result");
    }

    private void receive(JsonNode message) {
        switch (message.path("method").asText()) {
            case "" -> pending.remove(message.get("id").asInt()).complete(message);
            case "Network.requestWillBeSent" -> {
                String url = message.at("/params/request/url").asText();
                if (!url.startsWith("data:")) {
                    requests.add(url);
                }
            }
            case "Log.entryAdded" -> {
                // The lowest level is the browser's own advice.
                if (!message.at("/params/entry/level").asText().equals("verbose")) {
                    complaints.add(message.toString());
                }
            }
            case "Runtime.exceptionThrown", "Runtime.consoleAPICalled" -> complaints.add(message.toString());
            default -> {}
        }
    }

    private final class Inbox implements WebSocket.Listener {
        private final StringBuilder text = new StringBuilder();

        @Override
        public CompletionStage<?> onText(WebSocket from, CharSequence piece, boolean last) {
            text.append(piece);
            if (last) {
                try {
                    receive(Server.JSON.readTree(text.toString()));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                text.setLength(0);
            }
            from.request(1);
            return null;
        }
    }
}
