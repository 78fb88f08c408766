package dev.assay.metrics.classifier;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Here each character is a token, so the spaces between sentences count too. */
class PassageTest {
    @Test
    void packsWholeSentencesAndRepeatsAShortLastOne() {
        assertThat(chunks("The ferry left. It sank. Nobody was hurt at all. The keeper saw it all.", 32))
                .containsExactly(
                        "The ferry left. It sank.", "It sank. Nobody was hurt at all.", "The keeper saw it all.");
    }

    @Test
    void everyChunkFitsAndNoCharacterIsDropped() {
        List<String> gaps = List.of("", "", "", "", " ", " ", ". ", "。", "\n", "\r\n\r\n", " ".repeat(50));
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            int kinds = 1 + random.nextInt(gaps.size());
            int room = 10 + random.nextInt(80);
            StringBuilder text = new StringBuilder();
            // No two letters are alike, and each is two chars, which a cut must not part.
            int[] letters = random.ints(0x20000, 0x2A000).distinct().limit(200).toArray();
            for (int letter : letters) {
                text.appendCodePoint(letter).append(gaps.get(random.nextInt(kinds)));
            }
            List<String> chunks = chunks(text.toString(), room);

            assertThat(chunks).as("seed " + seed).allMatch(chunk -> chunk.length() <= room && text.indexOf(chunk) >= 0);
            assertThat(String.join("", chunks)
                            .codePoints()
                            .filter(c -> c > 0xFFFF)
                            .distinct()
                            .toArray())
                    .as("seed " + seed)
                    .isEqualTo(letters);
        }
    }

    @Test
    void aListsMarksAndRulesAreNoClaims() {
        String answer =
                "## Times\r\n1. Dr. Lund sails at 9.30. He is\r\n   never late.\n- Tea is free\n\n---\n-5 is cold.";

        assertThat(new Parts(String::length, 40).claims(answer))
                .extracting(Parts.Part::text)
                .containsExactly("Times", "Dr. Lund sails at 9.30.", "He is never late.", "Tea is free", "-5 is cold.");
    }

    @Test
    void aSentenceThatIsTooLongIsCheckedInParts() {
        assertThat(new Parts(String::length, 20).claims("The keeper lit the lamp and slept."))
                .extracting(Parts.Part::text)
                .containsExactly("The keeper lit", "the lamp and slept.");
    }

    private static List<String> chunks(String text, int room) {
        return new Passage(text, String::length, new Parts(String::length, room)).chunks(room);
    }
}
