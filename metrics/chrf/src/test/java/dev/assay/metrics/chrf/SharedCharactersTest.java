package dev.assay.metrics.chrf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.api.Explanation;
import dev.assay.metrics.text.internal.Characters;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharedCharactersTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        false | The boat is late. | A boat is here. | The [boat is] late. | A [boat is] here.
        false | a bat             | A boat is here. | a bat               | A boat is here.
        false | 42 m              | 42              | [42] m              | [42]
        true  | İZMİR 🚢 Port      | a 🚢 port        | İZMİR [🚢 Port]      | a [🚢 port]
        """)
    void marksTheTextsAsWritten(boolean lowerCase, String prediction, String reference, String first, String second) {
        List<String> shown = new ArrayList<>();
        Explanation out = (Explanation) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Explanation.class}, (proxy, method, args) -> {
                    assertThat(method.getName()).isEqualTo("spans");
                    shown.add(bracketed((List<?>) args[1], (boolean[]) args[2]));
                    return null;
                });
        new SharedCharacters(new Characters(lowerCase, Characters.Spaces.DROP), 6).show(prediction, reference, out);
        assertThat(shown).containsExactly(first, second);
    }

    private static String bracketed(List<?> spans, boolean[] marked) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < marked.length; i++) {
            text.append(marked[i] ? "[" + spans.get(i) + "]" : spans.get(i));
        }
        return text.toString();
    }
}
