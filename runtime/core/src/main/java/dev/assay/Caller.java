package dev.assay;

import dev.assay.api.AssayException;
import dev.assay.api.EnvironmentException;
import dev.assay.api.Message;
import dev.assay.api.Secrets;
import dev.assay.api.UsageException;
import dev.assay.internal.json.Json;
import dev.assay.internal.settings.Messages;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Words messages for a caller: it spells settings as that caller does, hides secrets, and shortens long quotes. */
final class Caller {
    /** For code that runs without an engine, and so does not know the caller. It spells settings as JSON members. */
    static final Caller ANY = new Caller(Terms.JSON);

    private final Function<Message.Mention, String> spelling;

    Caller(Function<Message.Mention, String> spelling) {
        this.spelling = spelling;
    }

    /** Reads a JSON object that a caller gave. */
    static Map<String, @Nullable Object> readJson(byte[] bytes, String name) {
        try {
            return Json.readObject(bytes, name);
        } catch (AssayException e) {
            throw ANY.translate(e);
        }
    }

    /** Does some work, and throws any failure in this caller's terms. */
    <T> T worded(Supplier<T> work) {
        try {
            return work.get();
        } catch (AssayException e) {
            throw translate(e);
        }
    }

    /** Returns a failure as the public API throws it. */
    AssayException translate(AssayException failure) {
        String message = Messages.fitToShow(failure.message().spell(spelling));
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

    /** A report from a server or Lambda is stored beside the command line's, so it must be the same to the letter. */
    String inReport(Message message) {
        return Messages.fitToShow(message.spell(spelling == Terms.JSON ? Terms.FLAGS : spelling));
    }

    private static boolean tellsSecret(Throwable failure) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        return !Secrets.hide(trace.toString()).contentEquals(trace.getBuffer());
    }
}
