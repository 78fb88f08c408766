package dev.assay.metrics.ranking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.api.Field;
import dev.assay.api.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QueryTest {
    private record Fields(Map<String, ?> values) implements Row {
        @Override
        public boolean has(Field<?> field) {
            return values.containsKey(field.name());
        }

        @Override
        @SuppressWarnings("unchecked")
        public <T> T get(Field<T> field) {
            return (T) values.get(field.name());
        }
    }

    /** Few distinct scores make many ties, and many make none. Zero comes with either sign. */
    @Test
    void countingAroundTheJudgedResultsEqualsSortingThemAll() {
        Random random = new Random(5);
        for (int trial = 0; trial < 2000; trial++) {
            Map<String, Double> scores = new LinkedHashMap<>();
            Map<String, Integer> grades = new HashMap<>();
            int distinct = trial % 2 == 0 ? 4 : 1000;
            for (int i = random.nextInt(30); i > 0; i--) {
                scores.put("d" + random.nextInt(40), random.nextInt(distinct) * (random.nextBoolean() ? 1.0 : -1.0));
                if (random.nextBoolean()) {
                    grades.put("d" + random.nextInt(40), random.nextInt(4) - 1);
                }
            }
            List<String> order = new ArrayList<>(scores.keySet());
            order.sort(Comparator.<String, Double>comparing(id -> scores.get(id) + 0.0)
                    .thenComparing(Comparator.naturalOrder())
                    .reversed());
            int[] ranks = IntStream.rangeClosed(1, order.size())
                    .filter(rank -> grades.containsKey(order.get(rank - 1)))
                    .toArray();

            JudgedRanking judged = new Query(new Fields(Map.of("scores", scores, "relevant", grades))).judge();

            assertThat(judged.ranks).as("trial %d", trial).isEqualTo(ranks);
            assertThat(judged.grades)
                    .isEqualTo(Arrays.stream(ranks)
                            .map(rank -> grades.get(order.get(rank - 1)))
                            .toArray());
        }
    }

    @Test
    void answersIgnoreCaseAndOuterSpacesAndARepeatEarnsNothing() {
        JudgedRanking judged = new Query(new Fields(
                        Map.of("ranking", List.of("Bergen", " OSLO ", "oslo"), "references", List.of("Oslo"))))
                .judge();

        assertThat(judged.ranks).containsExactly(2);
        assertThat(judged.length).isEqualTo(3);
        assertThat(judged.hasRepeats).isTrue();
    }
}
