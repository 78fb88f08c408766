package dev.assay.lambda;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.eventbridge.EventBridgeClient;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.sfn.SfnClient;

/** The AWS clients. Each is made on first use, so that an inline request starts without them. */
final class Aws {
    private @Nullable S3Client s3;
    private @Nullable SfnClient stepFunctions;
    private @Nullable EventBridgeClient eventBridge;

    synchronized S3Client s3() {
        if (s3 == null) {
            // The newer checksums need a native library, which a native image cannot have.
            s3 = build(S3Client.builder()
                    .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                    .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED));
        }
        return s3;
    }

    synchronized SfnClient stepFunctions() {
        if (stepFunctions == null) {
            stepFunctions = build(SfnClient.builder());
        }
        return stepFunctions;
    }

    synchronized EventBridgeClient eventBridge() {
        if (eventBridge == null) {
            eventBridge = build(EventBridgeClient.builder());
        }
        return eventBridge;
    }

    /** Lambda always sets these variables. The default chains would go on to try an instance's metadata address. */
    private static <C, B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>> C build(B builder) {
        return builder.region(Region.of(Config.require(System.getenv("AWS_REGION"), "AWS_REGION")))
                .credentialsProvider(EnvironmentVariableCredentialsProvider.create())
                .httpClientBuilder(UrlConnectionHttpClient.builder()
                        .connectionTimeout(Duration.ofSeconds(5))
                        .socketTimeout(Duration.ofSeconds(30)))
                .build();
    }
}
