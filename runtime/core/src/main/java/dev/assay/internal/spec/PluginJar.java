package dev.assay.internal.spec;

import dev.assay.api.EnvironmentException;
import dev.assay.api.Metric;
import dev.assay.api.MetricFamily;
import dev.assay.api.TokenizerProvider;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Looks into a jar before any of its code runs. */
final class PluginJar {
    private static final String SERVICES = "META-INF/services/";

    private PluginJar() {}

    /**
     * Returns whether the jar provides metrics or tokenisers. Class loaders skip a jar that they cannot open and ignore checksums, so
     * damage would otherwise show late, or as a wrong score.
     *
     * @throws EnvironmentException if the jar is damaged
     */
    static boolean checkAndFindProviders(Path jar) {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
                    in.transferTo(OutputStream.nullOutputStream());
                    if (in.getChecksum().getValue() != entry.getCrc()) {
                        throw new ZipException(entry.getName() + " fails its checksum");
                    }
                }
            }
            return zip.getEntry(SERVICES + Metric.class.getName()) != null
                    || zip.getEntry(SERVICES + MetricFamily.class.getName()) != null
                    || zip.getEntry(SERVICES + TokenizerProvider.class.getName()) != null;
        } catch (IOException | IllegalArgumentException e) {
            throw new EnvironmentException(
                    "the plugin jar " + jar + " is damaged or unreadable (" + e.getMessage()
                            + "). Replace or remove it.",
                    e);
        }
    }
}
