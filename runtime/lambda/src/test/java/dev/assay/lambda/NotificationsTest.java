package dev.assay.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.internal.json.Json;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NotificationsTest {
    @ParameterizedTest
    @CsvSource({"a+b, a b", "a%2Bb, a+b", "100%2525, 100%25", "%ED%95%9C%2Fa, 한/a", "50%, 50%"})
    void decodesAKeyOnce(String sent, String key) {
        assertThat(fromS3("ObjectCreated:Put", sent))
                .containsExactly(new Upload(new Location("in", key), "v", "e", "0A"));
    }

    @ParameterizedTest
    @CsvSource({"ObjectRemoved:Delete, a", "ObjectCreated:Put, runs/", "ObjectCreated:Put, runs/assay.json"})
    void passesOverWhatIsNoUpload(String name, String key) {
        assertThat(fromS3(name, key)).isEmpty();
    }

    @Test
    void offersBothReadingsOfAnEventBridgeKey() {
        assertThat(uploads("""
                        {"source": "aws.s3", "detail-type": "Object Created", "detail": {"bucket": {"name": "in"},
                         "object": {"key": "a+b", "version-id": "v", "etag": "e", "sequencer": "0A"}}}"""))
                .containsExactly(
                        new Upload(new Location("in", "a+b"), "v", "e", null),
                        new Upload(new Location("in", "a b"), "v", "e", null));
    }

    @Test
    void comparesSequencersAsNumbers() {
        Location key = new Location("in", "a");
        assertThat(new Upload(key, null, null, "100").compareEvents(new Upload(key, null, null, "FF")))
                .isPositive();
    }

    @Test
    void pinsTheNullVersionByItsEtag() {
        assertThat(new Upload(new Location("in", "a"), "null", "e", null).ifMatch())
                .isEqualTo("\"e\"");
    }

    private static List<Upload> fromS3(String name, String key) {
        return uploads("""
                {"Records": [{"eventSource": "aws:s3", "eventName": "%s", "s3": {"bucket": {"name": "in"},
                 "object": {"key": "%s", "versionId": "v", "eTag": "e", "sequencer": "0A"}}}]}""".formatted(name, key));
    }

    private static List<Upload> uploads(String event) {
        return Notifications.uploads(Notifications.event(Json.readObject(event.getBytes(UTF_8), "the event")));
    }
}
