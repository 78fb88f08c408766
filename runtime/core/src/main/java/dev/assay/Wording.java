package dev.assay;

import dev.assay.api.AssayException;
import dev.assay.api.EnvironmentException;
import dev.assay.api.Message;
import dev.assay.api.Secrets;
import dev.assay.api.UsageException;
import dev.assay.internal.spec.Registry;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts messages into a caller's terms. The engine, the formats and every metric write theirs with the command line's flags. */
final class Wording {
    private static final int LONGEST_MESSAGE = 2000;
    private static final String LIST_ADVICE = "Run \"assay metrics\" for the list";

    private static final Set<String> SWITCHES = Set.of("ci", "html", "rows", "fail-on-regression", "gate-groups");
    private static final Set<String> CHOICES = Set.of("on-error", "unpaired", "unanswered", "match", "input-format");
    private static final Set<String> PAIRS =
            Set.of("column", "where", "fail-under", "fail-over", "max-drop", "ignore-drop");
    private static final Set<String> OTHERS = Set.of(
            "by",
            "cluster",
            "keep",
            "encoding",
            "sheet",
            "max-lost",
            "systems-from",
            "extract",
            "extract-references",
            "threads");

    /** The flags that are no member of a request, as a Java program and any other caller know them. */
    private static final Map<String, List<String>> NOT_MEMBERS = Map.of(
            "plugins", List.of("Engine.Builder.plugins", "the list of plugin folders"),
            "predictions", List.of("Input.withReferences", "the predictions' own file"),
            "references", List.of("Input.withReferences", "the references' own file"),
            "run", List.of("Input.withQrels", "the run"),
            "qrels", List.of("Input.withQrels", "the judgments"));

    private final Terms terms;
    private final @Nullable Registry registry;

    Wording(Terms terms, @Nullable Registry registry) {
        this.terms = terms;
        this.registry = registry;
    }

    /** Returns a failure as the public API throws it. */
    AssayException translate(AssayException failure) {
        String message = apply(String.valueOf(failure.getMessage()));
        AssayException translated = failure;
        if (failure instanceof InputException bad) {
            translated = new InputException(message, bad.row().orElse(0));
        } else if (failure instanceof UsageException) {
            translated = new UsageException(message);
        } else if (failure instanceof EnvironmentException && tellsSecret(failure)) {
            translated = new EnvironmentException(message, new IllegalStateException("the cause quotes a secret"));
        } else if (failure instanceof EnvironmentException && !message.equals(failure.getMessage())) {
            translated = failure.getCause() == null
                    ? new EnvironmentException(message)
                    : new EnvironmentException(message, failure.getCause());
        }
        translated.setStackTrace(failure.getStackTrace());
        return translated;
    }

    String apply(String message) {
        String text = Secrets.hide(message);
        return abridge(terms == Terms.FLAGS ? text : withoutFlags(text));
    }

    /** A report from a server or Lambda is stored beside the command line's, so it must be the same to the letter. */
    String inReport(Message parts) {
        String message = parts.toString();
        return terms == Terms.JSON ? abridge(Secrets.hide(message)) : apply(message);
    }

    private String withoutFlags(String message) {
        String text = message;
        if (registry != null && text.contains(LIST_ADVICE)) {
            text = text.replace(
                    LIST_ADVICE,
                    registry.all().stream()
                            .map(metric -> metric.descriptor().id())
                            .collect(Collectors.joining(", ", "The metrics are ", "")));
        }
        return !text.contains("--")
                ? text
                : Flag.PATTERN
                        .matcher(text)
                        .replaceAll(
                                flag -> Matcher.quoteReplacement(reword(flag.group(), flag.group(1), flag.group(2))));
    }

    private static boolean tellsSecret(Throwable failure) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        return !Secrets.hide(trace.toString()).contentEquals(trace.getBuffer());
    }

    /** Cuts the middle out of a message that quotes a long text. Its end holds the remedy. */
    private static String abridge(String message) {
        int kept = LONGEST_MESSAGE / 2;
        return message.length() <= LONGEST_MESSAGE
                ? message
                : message.substring(0, kept) + " ... " + message.substring(message.length() - kept);
    }

    private String reword(String whole, String flag, @Nullable String value) {
        String following = value == null ? "" : " " + value;
        List<String> names = NOT_MEMBERS.get(flag);
        if (names != null) {
            return names.get(terms == Terms.JAVA ? 0 : 1) + following;
        }
        if (SWITCHES.contains(flag)) {
            return name(flag) + following;
        }
        if (!CHOICES.contains(flag) && !PAIRS.contains(flag) && !OTHERS.contains(flag)) {
            return whole;
        }
        if (value == null || (PAIRS.contains(flag) && !value.contains("="))) {
            return name(flag) + following;
        }
        String argument = argument(flag, value.startsWith("'") ? value.substring(1, value.length() - 1) : value);
        return name(flag)
                + (terms == Terms.JAVA ? "(" + argument + ")" : (terms == Terms.JSON ? ": " : "=") + argument);
    }

    private String name(String flag) {
        String member = flag.equals("rows") ? "per_row" : flag.equals("column") ? "columns" : flag.replace('-', '_');
        if (terms != Terms.JAVA) {
            return terms == Terms.JSON ? '"' + member + '"' : member;
        }
        // Assay has this method too.
        return flag.equals("column")
                ? flag
                : "Request.Builder."
                        + Flag.WORD_START
                                .matcher(member)
                                .replaceAll(start -> start.group(1).toUpperCase(Locale.ROOT));
    }

    private String argument(String flag, String value) {
        if (PAIRS.contains(flag)) {
            String[] parts = value.split("=", 2);
            String second = flag.equals("column") || flag.equals("where") ? '"' + parts[1] + '"' : parts[1];
            return terms == Terms.JAVA ? '"' + parts[0] + "\", " + second : "{\"" + parts[0] + "\": " + second + "}";
        }
        if (terms == Terms.JAVA && CHOICES.contains(flag)) {
            return value.toUpperCase(Locale.ROOT).replace('-', '_');
        }
        return flag.equals("max-lost") || flag.equals("threads") ? value : '"' + value + '"';
    }

    /** Compiled on first use, which most runs never come to. */
    private static final class Flag {
        private static final String PROSE =
                "(?:and|or|for|to|with|is|if|in|on|as|too|names|needs|takes|instead)\\b(?![=-])";

        /** A flag, and the word after it unless that is the sentence going on. A user's own text has a quote before it. */
        static final Pattern PATTERN =
                Pattern.compile("(?<![^ (])--([a-z]+(?:-[a-z]+)*)(?: (?!" + PROSE + ")('[^']*'|\\S*[^\\s.,;:)]))?");

        static final Pattern WORD_START = Pattern.compile("_(.)");

        private Flag() {}
    }
}
