package dev.assay.internal.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.api.UsageException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AllowedModelsTest {
    @Test
    void readsACommaSeparatedList() {
        AllowedModels allowed = AllowedModels.parse(" gpt2, org/name,,gpt2 ");
        assertThat(allowed.names()).containsExactly("gpt2", "org/name");
        allowed.accept("org/name");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "GPT2", "gpt2/..", "./gpt2", "/srv/models/gpt2", "org"})
    void refusesEveryOtherName(String model) {
        assertThatThrownBy(() -> AllowedModels.parse("gpt2,org/name").accept(model))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("ASSAY_MODELS");
    }

    @Test
    void allowsNothingByDefault() {
        assertThatThrownBy(() -> AllowedModels.parse("").accept("gpt2")).hasMessageContaining("No model is");
    }
}
