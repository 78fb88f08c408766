package dev.assay.internal.tablefile;

import dev.assay.internal.rows.ByteSource;
import dev.assay.internal.rows.TextFormat;
import dev.assay.internal.textfile.TextFile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One {@code --input-format} serves files that may differ, such as a raw TSV of references beside JSON Lines. */
public final class NamedFormat {
    private NamedFormat() {}

    /**
     * Returns the format for each set of files, or null where it is to be found out. It goes to those whose extension
     * agrees with it; failing that, to those whose extension promises no format; failing that, to all.
     */
    public static List<@Nullable TextFormat> share(@Nullable TextFormat named, List<List<ByteSource>> sets) {
        TextFormat agreeing = named == TextFormat.TSV_RAW ? TextFormat.TSV : named;
        int[] claims = new int[sets.size()];
        int strongest = -1;
        for (int i = 0; i < claims.length && named != null; i++) {
            String extension = TextFile.extension(sets.get(i).get(0).name());
            TextFormat promised = TextFormat.ofExtension(extension);
            boolean binary = extension.equals("parquet") || extension.equals("xlsx");
            claims[i] = binary ? -1 : promised == agreeing ? 2 : promised == null ? 1 : 0;
            strongest = Math.max(strongest, claims[i]);
        }
        List<@Nullable TextFormat> formats = new ArrayList<>();
        for (int claim : claims) {
            formats.add(claim == strongest ? named : null);
        }
        return formats;
    }
}
