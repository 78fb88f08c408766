package dev.assay.api;

/** The one shape of name that needs no quoting in a spec, a JSON key or a CSV header. */
final class Names {
    private Names() {}

    static String require(String name, String role) {
        boolean valid = !name.isEmpty();
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            boolean letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
            valid &= letter || (i > 0 && (c == '_' || (c >= '0' && c <= '9')));
        }
        if (!valid) {
            throw new IllegalArgumentException(
                    "the " + role + " \"" + name + "\" must be a letter, then letters, digits or underscores");
        }
        return name;
    }
}
