package dev.assay.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LifecycleIT {
    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "there is no SIGTERM")
    void shutdownFinishesARequestInFlight() throws Exception {
        // An answer of megabytes, which is still being sent when the server would like to exit.
        String row = "{\"prediction\": \"a b c\", \"reference\": \"a b d\"}";
        byte[] body = ("{\"per_row\": true, \"rows\": [" + (row + ",").repeat(19_999) + row + "]}").getBytes(UTF_8);
        try (Server server = Server.listening(Map.of());
                Socket socket = server.openRequest(body.length, "Expect: 100-continue\r\n")) {
            assertThat(Server.readThrough(socket, "\r\n\r\n")).startsWith("HTTP/1.1 100");
            server.terminate();
            Await.until("it takes no more", () -> server.score(ApiIT.CAT).status() != 200);
            assertThat(server.get("/q/health/ready").status()).isEqualTo(503);
            assertThat(server.score(ApiIT.CAT).error(503, "stopping")).contains("again");
            socket.getOutputStream().write(body);
            assertThat(Server.readThrough(socket, "\r\n\r\n")).startsWith("HTTP/1.1 200");
            assertThat(Server.JSON.readTree(socket.getInputStream()).get("per_row"))
                    .hasSize(20_000);
            assertThat(server.exitStatus()).isEqualTo(128 + 15);
        }
    }

    @Test
    void isLiveButNotReadyWhenAnAllowedModelCannotBeLoaded(@TempDir Path empty) throws Exception {
        try (Server server = Server.listening(Map.of("ASSAY_MODELS", empty.toString()))) {
            Await.until("the log says why", () -> server.log().contains("Not ready: cannot load " + empty));
            Server.Reply ready = server.get("/q/health/ready");
            assertThat(ready.status()).isEqualTo(503);
            assertThat(ready.json().findPath("models_loaded").asInt(-1)).isZero();
            server.get("/q/health/live").ok();
        }
    }

    @Test
    void aPortInUseIsOneLine() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Server server = new Server(Map.of(), "-Dquarkus.http.port=" + taken.getLocalPort())) {
            assertThat(server.exitStatus()).isEqualTo(3);
            assertThat(server.log().lines()).singleElement().asString().contains("--port", "" + taken.getLocalPort());
        }
    }

    @Test
    void anEmptyTokenIsRefusedRatherThanLeavingTheServerOpen() throws Exception {
        try (Server server = new Server(Map.of("ASSAY_TOKEN", " "))) {
            assertThat(server.exitStatus()).isEqualTo(2);
            assertThat(server.log().lines()).singleElement().asString().contains("ASSAY_TOKEN is empty");
        }
    }
}
