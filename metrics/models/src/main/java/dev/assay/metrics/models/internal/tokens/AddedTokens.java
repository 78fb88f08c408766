package dev.assay.metrics.models.internal.tokens;

import dev.assay.metrics.models.internal.files.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tokens that are picked out of a text before it is split: the special ones, and those that a user added. */
final class AddedTokens {
    static final String DECLARED = "added_tokens_decoder";
    static final String ADDITIONAL = "additional_special_tokens";

    static final List<String> ROLES = List.of("bos", "eos", "unk", "sep", "pad", "cls", "mask");

    private final Settings settings;
    private final Family family;
    private final Settings legacyIds;

    /** {@code legacyIds} is {@code added_tokens.json}, which came before {@code added_tokens_decoder}. */
    AddedTokens(Settings settings, Family family, Settings legacyIds) {
        this.settings = settings;
        this.family = family;
        this.legacyIds = legacyIds;
    }

    /** Returns the text of the special token that has a role, such as {@code bos}. */
    Optional<String> text(String role) {
        return Optional.ofNullable(inRole(role)).map(token -> entry(token, true).text("content"));
    }

    /** Returns the id that the settings give a token. */
    Optional<Long> declaredId(String text) {
        return declared().stream()
                .filter(token -> token.text("content").equals(text))
                .map(token -> (long) token.number("id"))
                .findFirst();
    }

    boolean leavesOutMask() {
        return !declared().isEmpty()
                && text("mask").filter(mask -> declaredId(mask).isEmpty()).isPresent();
    }

    /** Adds the tokens to a definition. Those that the vocabulary lacks get their ids in this order. */
    void addTo(Definition definition) {
        Map<String, Settings> tokens = new LinkedHashMap<>();
        definition.steps().objects("added_tokens").forEach(token -> tokens.put(token.text("content"), token));
        for (Settings token : declared()) {
            if (settings.has(DECLARED) || !tokens.containsKey(token.text("content"))) {
                tokens.put(token.text("content"), token);
            }
        }
        special().forEach(token -> tokens.putIfAbsent(token.text("content"), token));
        definition.steps().put("added_tokens", List.copyOf(tokens.values()));
    }

    private List<Settings> declared() {
        List<Settings> tokens = new ArrayList<>();
        Settings byId = settings.object(DECLARED);
        for (String id : byId.keys()) {
            if (!id.matches("[0-9]{1,9}")) {
                throw settings.fault("the keys of \"" + DECLARED + "\" must be token ids");
            }
            Settings token = byId.object(id);
            tokens.add(entry(token, token.flag("special", false)).put("id", Long.valueOf(id)));
        }
        List<String> special =
                special().stream().map(token -> token.text("content")).toList();
        for (String text : legacyIds.keys()) {
            Settings token = entry(text, special.contains(text)).put("id", (long) legacyIds.number(text));
            // transformers reads added_tokens.json before the class's default special tokens, so those are normalised.
            boolean byDefault = ROLES.stream()
                    .anyMatch(role -> !settings.keys().contains(role + "_token") && text.equals(inRole(role)));
            tokens.add(byDefault ? token.put("normalized", true) : token);
        }
        tokens.sort(Comparator.comparingDouble(token -> token.number("id")));
        return tokens;
    }

    private List<Settings> special() {
        List<Settings> tokens = new ArrayList<>();
        for (String role : ROLES) {
            Object token = inRole(role);
            if (token != null) {
                Settings entry = entry(token, true);
                boolean takesSpaceBefore = role.equals("mask") && token instanceof String && family.maskTakesSpace();
                if (role.equals("unk") && token instanceof String && family == Family.DEBERTA_V2) {
                    // As DebertaV2Tokenizer declares it.
                    entry.put("normalized", true);
                }
                tokens.add(takesSpaceBefore ? entry.put("lstrip", true) : entry);
            }
        }
        for (String key : List.of(ADDITIONAL, "extra_special_tokens")) {
            Object listed = settings.get(key);
            (listed instanceof Map<?, ?> byName ? byName.values() : settings.list(key))
                    .forEach(token -> tokens.add(entry(token, true)));
        }
        return tokens;
    }

    /** A setting of null takes the class's default token away. */
    private @Nullable Object inRole(String role) {
        String key = role + "_token";
        return settings.keys().contains(key) ? settings.get(key) : family.specialTokens.get(role);
    }

    /** Takes a token's text, or an object with its flags, and returns it as {@code tokenizer.json} lists it. */
    Settings entry(@Nullable Object token, boolean special) {
        Settings given = token instanceof Settings object
                ? object
                : settings.wrap(token instanceof Map<?, ?> ? token : Collections.singletonMap("content", token));
        return settings.wrap(Map.of())
                .put("id", 0)
                .put("content", given.text("content"))
                .put("single_word", given.flag("single_word", false))
                .put("lstrip", given.flag("lstrip", false))
                .put("rstrip", given.flag("rstrip", false))
                .put("normalized", given.flag("normalized", !special))
                .put("special", special);
    }
}
