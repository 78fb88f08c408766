package dev.assay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.spi.format.Header;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the column names in docs/input.md equal to the code's. The code's lists are private, so it reads them by name. */
class InputGuideTest {
    private static final Pattern CODE = Pattern.compile("`([^`]+)`");

    @Test
    void theTableHasEveryOtherNameOfAField() throws Exception {
        Map<String, List<String>> aliases = new HashMap<>();
        Map<String, List<String>> lastResorts = new HashMap<>();
        for (String line : between("the first of |\n|---|---|---|\n", "\n\n").split("\n", -1)) {
            String[] cells = line.split("\\|", -1);
            String field = names(cells[1]).get(0);
            aliases.put(field, sorted(names(cells[2])));
            lastResorts.put(field, names(cells[3]));
        }
        aliases.values().removeIf(List::isEmpty);
        lastResorts.values().removeIf(List::isEmpty);

        Map<Object, List<String>> expected = new HashMap<>();
        ((Map<?, ?>) constant("fields.ColumnNames", "ALIASES"))
                .forEach((field, names) -> expected.put(field, sorted((List<?>) names)));
        // The page lists the names of ids separately.
        expected.remove("id");
        assertThat(aliases).isEqualTo(expected);
        assertThat(lastResorts).isEqualTo(constant("fields.ColumnNames", "LAST_RESORTS"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            the first that each has:; .; fields.Ids;         NAMES
            that column may be;       .; fields.ColumnNames; EITHER_SIDE
            | query |;                |; trec.QueryColumns;  QUERIES
            | document |;             |; trec.QueryColumns;  DOCUMENTS
            | a run's order |;        |; trec.QueryColumns;  SCORES
            | grade |;                |; trec.QueryColumns;  GRADES
            """)
    void aListHasTheSameNamesInTheSameOrder(String start, String end, String type, String list) throws Exception {
        assertThat(keys(names(between(start, end)))).isEqualTo(keys((List<?>) constant(type, list)));
    }

    private static String between(String start, String end) throws IOException {
        String page = Files.readString(Path.of("../../docs/input.md")).replace("\r\n", "\n");
        assertThat(page).containsOnlyOnce(start);
        int from = page.indexOf(start) + start.length();
        return page.substring(from, page.indexOf(end, from));
    }

    private static List<String> names(String text) {
        return CODE.matcher(text).results().map(name -> name.group(1)).toList();
    }

    private static List<String> sorted(List<?> names) {
        return names.stream().map(String::valueOf).sorted().toList();
    }

    private static List<String> keys(List<?> names) {
        return names.stream().map(String::valueOf).map(Header::key).toList();
    }

    private static Object constant(String type, String name) throws ReflectiveOperationException {
        Field field = Class.forName("dev.assay.internal." + type).getDeclaredField(name);
        field.setAccessible(true);
        return field.get(null);
    }
}
