package dev.assay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.api.Descriptor;
import dev.assay.api.MeanScorer;
import dev.assay.api.Metric;
import dev.assay.api.Option;
import dev.assay.api.Row;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import dev.assay.api.UsageException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WarmModelsTest {
    private static final Option<String> MODEL = Option.text("model", "a model");
    private static final Option<Integer> LAYER = Option.integer("layer", "a layer", 0, 9);

    private final List<String> open = new ArrayList<>();
    private final Engine engine = Engine.builder()
            .metric(new Layered())
            .allowModels("tuned, my \"own\"")
            .build();

    @Test
    void keepsAllowedModelsForGoodAndOnlyTheLatestVariants() {
        assertThat(engine.preload("tuned")).contains("layered:model=tuned");
        assertThat(engine.preload("my \"own\"")).isEmpty();
        assertThat(open).containsExactly("tuned 7", "my \"own\" 0");

        for (int layer : new int[] {1, 2, 1, 3}) {
            use("layered:model=tuned,layer=" + layer, "layered:model=tuned,as=other", "layered:as=plain");
        }
        assertThat(open).containsExactly("tuned 7", "my \"own\" 0", "tuned 1", "tuned 3");
    }

    @Test
    void opensNoOtherModel() {
        assertThatThrownBy(() -> use("layered:model=other,layer=1"))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("not allowed");
        assertThat(open).isEmpty();
    }

    private void use(String... specs) {
        engine.open(Request.builder().metrics(specs).build()).close();
    }

    private final class Layered implements Metric {
        @Override
        public Descriptor describe() {
            return Descriptor.builder(API_LEVEL, "layered", "Notes what is open")
                    .options(MODEL, LAYER)
                    .build();
        }

        @Override
        public Scorer open(Setup setup) {
            String model = setup.find(MODEL).orElse("none");
            setup.find(MODEL).ifPresent(setup::checkModel);
            int layer = model.startsWith("my")
                    ? setup.get(LAYER)
                    : setup.find(LAYER).orElse(7);
            open.add(model + " " + layer);
            return new MeanScorer() {
                @Override
                protected double scoreOf(Row row) {
                    return 0;
                }

                @Override
                public void close() {
                    open.remove(open.lastIndexOf(model + " " + layer));
                }
            };
        }
    }
}
