package dev.assay.lambda;

import com.oracle.svm.core.annotate.Substitute;
import com.oracle.svm.core.annotate.TargetClass;
import software.amazon.awssdk.checksums.SdkChecksum;
import software.amazon.awssdk.checksums.internal.ChecksumProvider;
import software.amazon.awssdk.checksums.spi.ChecksumAlgorithm;
import software.amazon.awssdk.http.auth.aws.crt.internal.signer.DefaultAwsCrtV4aHttpSigner;
import software.amazon.awssdk.http.auth.aws.internal.signer.util.OptionalDependencyLoaderUtil;

/** Cuts the SDK's paths to its optional CRT library, which a native image would otherwise have to link. */
@SuppressWarnings({"DoNotCallSuggester", "unused"})
final class SdkSubstitutions {
    private static final String ABSENT = "this build has no AWS CRT library";

    private SdkSubstitutions() {}

    @TargetClass(ChecksumProvider.class)
    static final class Checksums {
        @Substitute
        static SdkChecksum createCrtCrc32C() {
            throw new UnsupportedOperationException(ABSENT);
        }

        @Substitute
        static SdkChecksum crc64NvmeCrtImplementation() {
            throw new UnsupportedOperationException(ABSENT);
        }

        @Substitute
        static SdkChecksum crtXxHash(ChecksumAlgorithm algorithm) {
            throw new UnsupportedOperationException(ABSENT);
        }
    }

    @TargetClass(OptionalDependencyLoaderUtil.class)
    static final class Signers {
        @Substitute
        public static DefaultAwsCrtV4aHttpSigner getDefaultAwsCrtV4aHttpSigner() {
            throw new UnsupportedOperationException(ABSENT);
        }
    }
}
