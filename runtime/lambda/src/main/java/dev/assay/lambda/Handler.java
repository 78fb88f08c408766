package dev.assay.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;

/** Lambda's entry point. It takes raw bytes, so that one function can tell all the kinds of event apart. */
@Startup
@Singleton
public final class Handler implements RequestStreamHandler {
    private final Dispatcher dispatcher = new Dispatcher(Config.of(System.getenv()));

    @Override
    public void handleRequest(InputStream input, OutputStream output, Context context) {
        Invocation invocation = new Invocation(
                context.getAwsRequestId(),
                context.getInvokedFunctionArn(),
                Duration.ofMillis(context.getRemainingTimeInMillis()),
                System.out);
        try {
            output.write(dispatcher.answer(input, invocation));
        } catch (IOException | RuntimeException | Error e) {
            // The native runtime reports only an Exception, and both runtimes log whatever is thrown.
            PassingFault fault = PassingFault.of(e);
            invocation.log().fault(fault);
            throw fault;
        }
    }
}
