package dev.assay.api;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The words of an error or a warning. It is immutable. It holds the settings that it names as data, so that each
 * runtime can spell them for its own caller: as a flag, a JSON member, a Python keyword or a Java method.
 *
 * <pre>{@code
 * Message.of("no field \"ranking\". Name it with ", Message.setting("column", "ranking", "NAME"), ".");
 * }</pre>
 */
public final class Message implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Each is a String or a Mention, and no two strings are neighbours. */
    private final Serializable[] parts;

    private Message(Serializable... parts) {
        this.parts = parts;
    }

    /** Returns a message that names no setting. */
    public static Message of(String text) {
        return new Message(String.valueOf(text));
    }

    /** Joins messages, their parts and other values. A value is taken as its text, which no runtime changes. */
    public static Message of(@Nullable Object... parts) {
        List<Serializable> joined = new ArrayList<>();
        for (Object part : parts) {
            for (Serializable piece : part instanceof Message message
                    ? message.parts
                    : new Serializable[] {part instanceof Mention mention ? mention : String.valueOf(part)}) {
                int last = joined.size() - 1;
                if (piece instanceof String text && last >= 0 && joined.get(last) instanceof String before) {
                    joined.set(last, before + text);
                } else {
                    joined.add(piece);
                }
            }
        }
        return new Message(joined.toArray(new Serializable[0]));
    }

    /** Names a setting by its flag without the leading hyphens, such as {@code on-error}. */
    public static Message setting(String name) {
        return new Message(new Mention(name, null, null));
    }

    /** Names a setting with a value, as in {@code --on-error skip}. */
    public static Message setting(String name, String value) {
        return new Message(new Mention(name, null, value));
    }

    /** Names a setting with a key and its value, as in {@code --column prediction=output}. */
    public static Message setting(String name, String key, String value) {
        return new Message(new Mention(name, key, value));
    }

    /** Returns the parts in order. Each is a {@link String} or a {@link Mention}. */
    public List<Object> parts() {
        return List.of((Object[]) parts);
    }

    /** Returns the text, with each setting as {@code spelling} writes it. */
    public String spell(Function<Mention, String> spelling) {
        StringBuilder text = new StringBuilder();
        for (Object part : parts) {
            text.append(part instanceof Mention mention ? spelling.apply(mention) : part);
        }
        return text.toString();
    }

    /** Returns the text, with each setting as a flag. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (Object part : parts) {
            text.append(part);
        }
        return text.toString();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Message message && parts().equals(message.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    /** A setting that a message names. */
    public static final class Mention implements Serializable {
        private static final long serialVersionUID = 1L;

        private final String name;
        private final @Nullable String key;
        private final @Nullable String value;

        private Mention(String name, @Nullable String key, @Nullable String value) {
            this.name = name.replace('_', '-');
            this.key = key;
            this.value = value;
        }

        /** Returns the setting's flag without the leading hyphens. */
        public String name() {
            return name;
        }

        /** Returns the key, for a setting that takes pairs. */
        public Optional<String> key() {
            return Optional.ofNullable(key);
        }

        /** Returns the value that the message advises. */
        public Optional<String> value() {
            return Optional.ofNullable(value);
        }

        /** Returns the flag with its value, quoted where a shell would need that. */
        @Override
        public String toString() {
            if (value == null) {
                return "--" + name;
            }
            String word = key == null ? value : key + "=" + value;
            return "--" + name + " " + (isPlain(word) ? word : "'" + word.replace("'", "'\\''") + "'");
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Mention mention
                    && name.equals(mention.name)
                    && Objects.equals(key, mention.key)
                    && Objects.equals(value, mention.value);
        }

        @Override
        public int hashCode() {
            return Objects.hash(name, key, value);
        }

        private static boolean isPlain(String word) {
            for (int i = 0; i < word.length(); i++) {
                if (!Character.isLetterOrDigit(word.charAt(i)) && "_-.,:/=@+".indexOf(word.charAt(i)) < 0) {
                    return false;
                }
            }
            return !word.isEmpty();
        }
    }
}
