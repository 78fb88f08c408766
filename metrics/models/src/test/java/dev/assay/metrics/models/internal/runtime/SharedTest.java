package dev.assay.metrics.models.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SharedTest {
    @Test
    void loadsOnceAndFreesAfterTheLastUser() {
        List<String> freed = new ArrayList<>();
        Shared<String> shared = new Shared<>(freed::add);
        Shared.Lease<String> first = shared.acquire("key", () -> "model");
        Shared.Lease<String> second = shared.acquire("key", () -> "another");

        first.close();
        first.close();
        assertThat(second.get()).isEqualTo("model");
        assertThat(freed).isEmpty();

        second.close();
        assertThat(freed).containsExactly("model");
        assertThat(shared.acquire("key", () -> "another").get()).isEqualTo("another");
    }
}
