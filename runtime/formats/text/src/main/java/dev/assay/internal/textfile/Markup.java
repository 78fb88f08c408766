package dev.assay.internal.textfile;

import dev.assay.InputException;
import dev.assay.api.Message;
import java.util.List;

/** XML, in which WMT and translation tools keep their texts, and which Assay does not read. */
public final class Markup {
    private static final List<String> EXTENSIONS = List.of("xml", "sgm", "sgml", "tmx", "xlf", "xliff");

    private Markup() {}

    /** Returns whether a text that should be a table starts as XML. */
    public static boolean starts(TextFile text) {
        String start = text.start().stripLeading();
        return isNamed(text) || start.startsWith("<?xml") || start.startsWith("<!DOCTYPE");
    }

    /** Returns whether the name says XML too. A model's own output may well be markup. */
    public static boolean isNamed(TextFile text) {
        return EXTENSIONS.contains(text.extension())
                && text.start().stripLeading().startsWith("<");
    }

    public static InputException refusal(String name) {
        return new InputException(Message.of(
                name + " is XML or SGML, which Assay does not read. Write its segments one on each",
                " line, as wmt-unwrap does for WMT; to score the markup itself, pass ",
                Message.setting("input-format", "text"),
                "."));
    }
}
