package dev.assay.metrics.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SentencesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "It left.| It sank!| Did it?| Yes.",
                "Dr. Lund paid 3.50 euros, e.g. for tea.| Then he left.",
                "She said \"Go.\"| He went.",
                "See no. 5 of J. Lund's list.",
                "船开了。|你来吗？|好。",
                "नाव चली गई।| वह आया।"
            })
    void endsAreWhereTheBarsAre(String text) {
        assertThat(String.join("|", Sentences.split(text.replace("|", "")))).isEqualTo(text);
    }
}
