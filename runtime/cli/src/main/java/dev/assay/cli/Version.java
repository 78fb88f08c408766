package dev.assay.cli;

import java.util.Objects;
import picocli.CommandLine;

/** The release, as the jar's manifest names it. */
final class Version implements CommandLine.IVersionProvider {
    static String text() {
        return "assay "
                + Objects.requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "(not packaged)");
    }

    @Override
    public String[] getVersion() {
        return new String[] {text()};
    }
}
