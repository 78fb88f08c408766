package dev.assay.internal.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.formats.support.Reading;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes workbooks from XML, for what the saved files do not show. */
final class Workbooks {
    static final String HEADER = row("prediction", "reference");

    private Workbooks() {}

    static String row(String... texts) {
        StringBuilder row = new StringBuilder("<row>");
        for (String text : texts) {
            row.append("<c t='inlineStr'><is><t>").append(text).append("</t></is></c>");
        }
        return row.append("</row>").toString();
    }

    /** The sheets are named S1, S2 and so on. */
    static Map<String, String> parts(String strings, String... sheets) {
        Map<String, String> parts = new LinkedHashMap<>();
        StringBuilder links = new StringBuilder(link("s", "sharedStrings", "strings.xml"));
        StringBuilder tabs = new StringBuilder();
        for (int i = 1; i <= sheets.length; i++) {
            links.append(link("r" + i, "worksheet", "/xl/" + i + ".xml"));
            tabs.append("<sheet name='S%d' r:id='r%d'/>".formatted(i, i));
            parts.put("xl/" + i + ".xml", "<worksheet><sheetData>" + sheets[i - 1] + "</sheetData></worksheet>");
        }
        parts.put("_rels/.rels", "<Relationships>" + link("w", "officeDocument", "xl/book.xml") + "</Relationships>");
        parts.put("xl/_rels/book.xml.rels", "<Relationships>" + links + "</Relationships>");
        parts.put("xl/book.xml", "<workbook xmlns:r='r'><sheets>" + tabs + "</sheets></workbook>");
        parts.put("xl/strings.xml", "<sst>" + strings + "</sst>");
        return parts;
    }

    static Reading zip(Map<String, String> parts) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        }
        return Reading.of("r.xlsx", bytes.toByteArray());
    }

    private static String link(String id, String type, String target) {
        return "<Relationship Id='" + id + "' Type='x/" + type + "' Target='" + target + "'/>";
    }
}
