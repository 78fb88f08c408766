package dev.assay.lambda;

import java.util.StringJoiner;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/**
 * What the function throws to have a call tried again. It ends up in logs and in the dead-letter queue, so it keeps
 * the frames of its cause but no message that could quote a row.
 */
final class PassingFault extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int DEEPEST_CAUSE = 8;

    PassingFault(String message) {
        super(message);
    }

    static PassingFault of(Throwable failure) {
        if (failure instanceof PassingFault fault) {
            return fault;
        }
        StringJoiner chain = new StringJoiner(", caused by ");
        Throwable cause = failure;
        for (int depth = 0; cause != null && depth < DEEPEST_CAUSE; depth++, cause = cause.getCause()) {
            chain.add(describe(cause));
        }
        PassingFault fault = new PassingFault(chain.toString());
        fault.setStackTrace(failure.getStackTrace());
        return fault;
    }

    private static String describe(Throwable cause) {
        String type = cause.getClass().getSimpleName();
        if (cause instanceof AwsServiceException aws && aws.awsErrorDetails() != null) {
            return type + " " + aws.statusCode() + " " + aws.awsErrorDetails().errorCode();
        }
        return Errors.mayPass(cause) || cause instanceof LinkageError ? type + ": " + cause.getMessage() : type;
    }
}
