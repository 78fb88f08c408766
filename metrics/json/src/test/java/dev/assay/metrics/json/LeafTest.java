package dev.assay.metrics.json;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LeafTest {
    @Test
    void walkingTwoTreesCountsWhatListingTheirLeavesDoes() {
        Random random = new Random(5);
        for (int trial = 0; trial < 2000; trial++) {
            Object one = tree(random, 3);
            Object other = tree(random, 3);
            List<Leaf> leaves = Leaf.allOf("$", one, true);
            List<Leaf> unmatched = Trees.without(leaves, Leaf.allOf("$", other, true));

            assertThat(Leaf.count(one)).isEqualTo(leaves.size());
            assertThat(Leaf.countShared(one, other))
                    .as("%s and %s", one, other)
                    .isEqualTo(leaves.size() - unmatched.size());
        }
    }

    /** Names look like indexes, and there are few values, so that trees often meet. */
    private static Object tree(Random random, int depth) {
        Stream<String> names = Stream.of("0", "1", "2").filter(name -> random.nextInt(4) > 0);
        return switch (depth == 0 ? 0 : random.nextInt(5)) {
            case 0 -> random.nextBoolean();
            case 1, 2 -> names.map(name -> tree(random, depth - 1)).toList();
            default -> names.collect(Collectors.toMap(name -> name, name -> tree(random, depth - 1)));
        };
    }
}
