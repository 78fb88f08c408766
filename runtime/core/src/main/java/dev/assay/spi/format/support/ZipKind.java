package dev.assay.spi.format.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.spi.format.ByteSource;
import java.io.IOException;
import java.util.stream.Stream;

/** Which format is to read a zip archive. Two formats are zips, and only one may claim a file. */
public enum ZipKind {
    NO_ZIP,
    INSPECT_LOG,
    OTHER;

    private static final int FIRST_ENTRY_NAME = 30;

    /** An upload or a pipe may have no extension, so the name of the first entry counts too. */
    public static ZipKind of(ByteSource file) throws IOException {
        String head = new String(file.head(), ISO_8859_1);
        if (!head.startsWith("PK\3\4")) {
            return NO_ZIP;
        }
        boolean isLog = FileNames.extension(file.name()).equals("eval")
                || Stream.of("_journal/", "header.json").anyMatch(name -> head.startsWith(name, FIRST_ENTRY_NAME));
        return isLog ? INSPECT_LOG : OTHER;
    }
}
