package dev.assay.internal.xlsx;

import dev.assay.InputException;
import dev.assay.api.Message;
import dev.assay.spi.format.support.HeadedRecords;
import dev.assay.spi.format.support.Records;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** An .xlsx file, read as the rows of the sheet that was named, or of the only one that has rows to score. */
final class Workbook {
    private record Tab(String title, String path, boolean hidden) {}

    private record Link(String type, String path) {}

    final Archive archive;
    final SharedStrings strings = new SharedStrings();
    final NumberStyles styles;
    private final Records rows;

    /** {@code known} says whether a text is a name that some field goes by. */
    static Records open(String name, Path file, @Nullable String sheet, Predicate<String> known) throws IOException {
        Archive archive = new Archive(name, file);
        try {
            return new Workbook(archive, sheet, known).rows;
        } catch (ZipException | NumberFormatException e) {
            archive.close();
            throw Part.damaged(name);
        } catch (IOException | RuntimeException e) {
            archive.close();
            throw e;
        }
    }

    private Workbook(Archive archive, @Nullable String sheet, Predicate<String> known) throws IOException {
        this.archive = archive;
        String main = links(archive, "").values().stream()
                .filter(link ->
                        link.type().endsWith("/officeDocument") && link.path().endsWith(".xml"))
                .findFirst()
                .orElseThrow(archive::notAWorkbook)
                .path();
        Map<String, Link> links = links(archive, main);
        List<Tab> tabs = new ArrayList<>();
        boolean from1904 = false;
        try (Part part = archive.part(main)) {
            if (!part.find("workbook")) {
                throw archive.notAWorkbook();
            }
            while (part.nextInside(1)) {
                from1904 |= List.of("1", "true").contains(part.attribute("date1904"));
                Link link = part.name().equals("sheet") ? links.get(part.attribute("id")) : null;
                if (link != null && link.type().endsWith("/worksheet")) {
                    tabs.add(new Tab(
                            part.attribute("name"),
                            link.path(),
                            part.attribute("state").endsWith("idden")));
                }
            }
        }
        this.styles = new NumberStyles(from1904);
        for (Link link : links.values()) {
            if (link.type().endsWith("/sharedStrings") && archive.has(link.path()) && strings.size() == 0) {
                strings.read(archive, link.path());
            } else if (link.type().endsWith("/styles") && archive.has(link.path())) {
                styles.read(archive, link.path());
            }
        }
        Tab tab = sheet == null ? choose(tabs, known) : named(tabs, sheet);
        MergedCells merged = new MergedCells();
        merged.read(archive, tab.path());
        this.rows = new HeadedRecords(new Sheet(this, tab.title(), tab.path(), merged, archive), known, true);
    }

    private Tab named(List<Tab> tabs, String title) {
        return tabs.stream()
                .filter(tab -> tab.title().strip().equalsIgnoreCase(title.strip()))
                .findFirst()
                .orElseThrow(() -> new InputException(Message.of(
                        archive.name + " has no sheet \"" + title + "\". It has " + titles(tabs) + ". Pick one with ",
                        Message.setting("sheet", "NAME"),
                        ".")));
    }

    private Tab choose(List<Tab> tabs, Predicate<String> known) throws IOException {
        List<Tab> shown = tabs.stream().filter(tab -> !tab.hidden()).toList();
        if (shown.size() == 1) {
            return shown.get(0);
        }
        List<Tab> best = new ArrayList<>();
        int bestRank = 0;
        for (Tab tab : shown) {
            try (Sheet cells = new Sheet(this, tab.title(), tab.path(), new MergedCells(), () -> {})) {
                HeadedRecords table = new HeadedRecords(cells, known, true);
                int rank = table.next() == null ? -1 : table.knownNames();
                if (rank > bestRank) {
                    best.clear();
                    bestRank = rank;
                }
                if (rank == bestRank) {
                    best.add(tab);
                }
            }
        }
        if (best.size() != 1) {
            throw new InputException(
                    best.isEmpty()
                            ? Message.of(archive.name
                                    + " has no rows: its sheets are empty. Give at least one row to score.")
                            : Message.of(
                                    archive.name + " has rows on the sheets " + titles(best) + ". Pick one with ",
                                    Message.setting("sheet", "NAME"),
                                    "."));
        }
        return best.get(0);
    }

    private static String titles(List<Tab> tabs) {
        return String.join(
                ", ", tabs.stream().map(tab -> '"' + tab.title() + '"').toList());
    }

    /** Returns what a part links to, by id. The empty path is the archive itself. */
    private static Map<String, Link> links(Archive archive, String path) throws IOException {
        String folder = path.substring(0, path.lastIndexOf('/') + 1);
        String list = folder + "_rels/" + path.substring(folder.length()) + ".rels";
        if (!archive.has(list)) {
            throw archive.notAWorkbook();
        }
        Map<String, Link> links = new HashMap<>();
        try (Part part = archive.part(list)) {
            part.find("Relationships");
            while (part.nextInside(1)) {
                String target = part.attribute("Target");
                links.put(
                        part.attribute("Id"),
                        new Link(
                                part.attribute("Type"),
                                target.startsWith("/") ? target.substring(1) : folder + target));
            }
        }
        return links;
    }
}
