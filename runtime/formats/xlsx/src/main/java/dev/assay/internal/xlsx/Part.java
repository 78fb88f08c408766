package dev.assay.internal.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.InputException;
import dev.assay.spi.format.support.Limits;
import dev.assay.spi.format.support.StrictReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** One XML file in a workbook. Elements go by their local names, so strict and transitional workbooks read alike. */
final class Part implements Closeable {
    private static final int DEEPEST = 100;

    /** Excel writes a control character as {@code _x000D_}. */
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private final String workbook;
    private final StrictReader text;
    private final XMLStreamReader xml;
    private int depth;

    Part(String workbook, InputStream in) throws IOException {
        this.workbook = workbook;
        this.text = new StrictReader(workbook, in, UTF_8);
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // Without a DTD no entity can be defined, but the JDK would count each &amp; against these.
        factory.setProperty("http://www.oracle.com/xml/jaxp/properties/totalEntitySizeLimit", 0);
        factory.setProperty("http://www.oracle.com/xml/jaxp/properties/maxGeneralEntitySizeLimit", 0);
        text.startRow(1);
        try {
            this.xml = factory.createXMLStreamReader(text);
        } catch (XMLStreamException | RuntimeException e) {
            in.close();
            throw failure(e);
        }
    }

    /** Moves to the next start of an element with this name, and holds it to the limit on a row. */
    boolean find(String element) throws IOException {
        while (xml.getEventType() != XMLStreamConstants.END_DOCUMENT) {
            text.startRow(1);
            if (next() == XMLStreamConstants.START_ELEMENT && name().equals(element)) {
                return true;
            }
        }
        return false;
    }

    /** Moves to the next element inside the one at a depth, or returns false at that one's end. */
    boolean nextInside(int outer) throws IOException {
        while (depth >= outer) {
            if (next() == XMLStreamConstants.START_ELEMENT) {
                return true;
            }
        }
        return false;
    }

    int depth() {
        return depth;
    }

    String name() {
        return xml.getLocalName();
    }

    /** Returns an attribute of the current element, which is empty if it has none. */
    String attribute(String name) {
        String value = xml.getAttributeValue(null, name);
        return value == null ? "" : value;
    }

    /** Reads the text of the current element. */
    String text() throws IOException {
        StringBuilder value = new StringBuilder();
        for (int outer = depth; depth >= outer; ) {
            int event = next();
            if (event == XMLStreamConstants.CHARACTERS
                    || event == XMLStreamConstants.CDATA
                    || event == XMLStreamConstants.SPACE) {
                value.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
            }
        }
        return unescape(value.toString());
    }

    /** Reads a string that may come in runs of different fonts, without the phonetic guide of Japanese text. */
    String richText() throws IOException {
        StringBuilder value = new StringBuilder();
        for (int outer = depth; nextInside(outer); ) {
            if (name().equals("t")) {
                value.append(text());
            } else if (name().equals("rPh")) {
                text();
            }
        }
        return value.toString();
    }

    long position() {
        return text.position();
    }

    @Override
    public void close() throws IOException {
        text.close();
    }

    static InputException damaged(String workbook) {
        return new InputException(workbook + " is a workbook that is damaged or cut short. Save or copy it again.");
    }

    private int next() throws IOException {
        try {
            int event = xml.next();
            depth += event == XMLStreamConstants.START_ELEMENT ? 1 : event == XMLStreamConstants.END_ELEMENT ? -1 : 0;
            if (depth > DEEPEST || event == XMLStreamConstants.DTD) {
                throw damaged(workbook);
            }
            return event;
        } catch (XMLStreamException | RuntimeException e) {
            throw failure(e);
        }
    }

    private InputException failure(Exception cause) {
        if (text.isPastRowLimit()) {
            return Limits.rowTooLong(workbook);
        }
        // Advice on encodings would be of no use for a workbook.
        return cause instanceof InputException known
                        && !String.valueOf(known.getMessage()).endsWith(StrictReader.REMEDY.toString())
                ? known
                : damaged(workbook);
    }

    private static String unescape(String text) {
        return text.contains("_x")
                ? ESCAPE.matcher(text)
                        .replaceAll(code ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))))
                : text;
    }
}
