package dev.assay.cli;

import java.io.IOException;

/** One verb of the command line. */
interface Subcommand {
    /** Returns the exit status. */
    int run() throws IOException;
}
