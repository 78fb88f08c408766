package dev.assay.python;

import dev.assay.api.Descriptor;
import dev.assay.api.Metric;
import dev.assay.api.Option;
import dev.assay.api.Scorer;
import dev.assay.api.Setup;
import java.util.List;
import java.util.stream.Stream;

/** The metric that stands for a function in the Python process. {@code _functions.py} writes its specs. */
final class FunctionMetric implements Metric {
    private enum Better {
        HIGHER,
        LOWER
    }

    private static final Option<String> FUNCTION = Option.text("function", "the function's name");
    private static final Option<String> FIELDS = Option.text("fields", "its parameters, with + between them");
    private static final Option<Better> BETTER = Option.choice("better", "which scores are better", Better.HIGHER);

    private final Pipe pipe;

    FunctionMetric(Pipe pipe) {
        this.pipe = pipe;
    }

    @Override
    public Descriptor describe() {
        return builder().build();
    }

    @Override
    public Descriptor describe(Setup setup) {
        Descriptor.Builder descriptor = builder().key(setup.get(FUNCTION));
        for (Parameter parameter : parameters(setup)) {
            if (parameter.optional()) {
                descriptor.reads(parameter.field());
            } else {
                descriptor.requires(parameter.field());
            }
        }
        return (setup.get(BETTER) == Better.LOWER ? descriptor.lowerIsBetter() : descriptor).build();
    }

    @Override
    public Scorer open(Setup setup) {
        return new FunctionScorer(pipe, setup.get(FUNCTION), parameters(setup));
    }

    private static Descriptor.Builder builder() {
        return Descriptor.builder(API_LEVEL, "python", "The mean of what a Python function returns")
                .options(FUNCTION, FIELDS, BETTER)
                .range(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    private static List<Parameter> parameters(Setup setup) {
        return Stream.of(setup.get(FIELDS).split("\\+", -1))
                .map(Parameter::parse)
                .toList();
    }
}
