package dev.assay.internal.render;

import dev.assay.spi.render.Texts;
import dev.assay.spi.render.Verdict;
import java.io.StringWriter;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** The XML of a test report. It is apart from its renderer, which every run loads, so that only this format loads StAX. */
final class JunitXml {
    private interface Content {
        void writeTo(XMLStreamWriter xml) throws XMLStreamException;
    }

    private JunitXml() {}

    static String report(List<? extends Verdict> gates, List<String> warnings) {
        return written(xml -> {
                    xml.writeStartDocument("UTF-8", "1.0");
                    start(xml, "testsuites");
                    start(xml, "testsuite");
                    xml.writeAttribute("name", "assay");
                    xml.writeAttribute("tests", Integer.toString(gates.size()));
                    xml.writeAttribute(
                            "failures", Integer.toString(Verdict.failures(gates).size()));
                    xml.writeAttribute("errors", "0");
                    for (Verdict gate : gates) {
                        writeCase(xml, gate);
                    }
                    if (!warnings.isEmpty()) {
                        start(xml, "system-err");
                        for (String warning : warnings) {
                            xml.writeCharacters(legal(warning) + "\n");
                        }
                    }
                    xml.writeEndDocument();
                })
                + "\n";
    }

    /** Returns a text as an element's content. */
    static String text(String text) {
        return written(xml -> xml.writeCharacters(legal(text)));
    }

    /** A case's name has no figure in it, so that a CI server can follow it from one build to the next. */
    private static void writeCase(XMLStreamWriter xml, Verdict gate) throws XMLStreamException {
        String name = gate.name() + " " + gate.key()
                + gate.system().map(system -> " of " + system).orElse("")
                + gate.group().map(group -> " in the group \"" + group + "\"").orElse("");
        start(xml, "testcase");
        xml.writeAttribute("classname", "assay." + gate.name());
        xml.writeAttribute("name", legal(name));
        xml.writeStartElement(gate.passed() ? "system-out" : "failure");
        if (!gate.passed()) {
            xml.writeAttribute("type", gate.name());
            xml.writeAttribute("message", legal(gate.message()));
        }
        xml.writeCharacters(legal(gate.message()));
        xml.writeEndElement();
        xml.writeEndElement();
    }

    private static void start(XMLStreamWriter xml, String element) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
    }

    /**
     * Spells out what XML 1.0 cannot hold, which the writer would pass on. The same goes for the start of
     * {@code [[ATTACHMENT|path]]}, by which Jenkins and GitLab would publish a file.
     */
    private static String legal(String text) {
        String line = Texts.printable(text);
        return Texts.spellOut(
                line, i -> line.charAt(i) >= 0xFFFE || isHalfAPair(line, i) || line.startsWith("[ATTACHMENT|", i));
    }

    private static boolean isHalfAPair(String text, int index) {
        char unit = text.charAt(index);
        return Character.isHighSurrogate(unit)
                ? text.codePointAt(index) == unit
                : Character.isLowSurrogate(unit) && text.codePointBefore(index + 1) == unit;
    }

    private static String written(Content content) {
        StringWriter out = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
            content.writeTo(xml);
            xml.flush();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return out.toString();
    }
}
