package dev.assay.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.wire.Wire;
import java.util.Map;
import java.util.TreeMap;
import software.amazon.awssdk.services.sfn.model.ExecutionAlreadyExistsException;

/** Starts deploy/fan-out.asl.json, which calls back the steps of {@link FanOut}. */
final class StateMachine {
    private final Config config;
    private final Aws aws;
    private final Storage storage;

    StateMachine(Config config, Aws aws, Storage storage) {
        this.config = config;
        this.aws = aws;
        this.storage = storage;
    }

    /** Starts one execution for each name, however often it is called. Returns what a direct caller is told. */
    Map<String, Object> start(Order order, String name, String function, Log log) {
        String arn = Config.require(config.stateMachine(), "ASSAY_STATE_MACHINE");
        new Workspace(config, storage, name).put(Workspace.ORDER, order.store());
        Map<String, Object> input = new TreeMap<>(Map.of(
                "run", name,
                "function", function,
                "upload", order.upload().location().toString()));
        try {
            aws.stepFunctions()
                    .startExecution(request ->
                            request.stateMachineArn(arn).name(name).input(new String(Wire.write(input), UTF_8)));
            log.note("started", input);
        } catch (ExecutionAlreadyExistsException duplicate) {
            log.note("stale", order.facts());
        }
        return new TreeMap<>(Map.of(
                "execution",
                arn.replace(":stateMachine:", ":execution:") + ":" + name,
                "report",
                order.report().toString()));
    }
}
