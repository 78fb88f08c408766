package dev.assay.internal.report;

import java.util.List;
import java.util.regex.Pattern;

/** Takes the folders off names that are paths. Any other name stays whole, such as "Llama w/o RAG" or "org/model". */
public final class ShortNames {
    private static final Pattern PATH = Pattern.compile(
            "(?:/[^/]+/|\\.\\.?[/\\\\]|[A-Za-z]:\\\\|s3://).*" // It starts at a root or at a dot,
                    + "|\\S*[/\\\\](?! )[^/\\\\]*\\.[A-Za-z][\\w-]*"); // or leads to a file with an extension.

    private ShortNames() {}

    /** Returns a name without the folders that it shares with all the names, itself included. */
    public static String of(String name, List<String> all) {
        if (!all.stream().allMatch(each -> PATH.matcher(each).matches())) {
            return name;
        }
        for (int end = name.length() - 1; end > 0; end--) {
            String folder = name.substring(0, end);
            if ((folder.endsWith("/") || folder.endsWith("\\"))
                    && all.stream().allMatch(each -> each.startsWith(folder) && !each.equals(folder))) {
                return name.substring(end);
            }
        }
        return name;
    }
}
