package dev.assay.metrics.mecab;

import java.util.Map;

/**
 * The one release of a dictionary that sacreBLEU accepts. Its checksums keep out any other, and any damage.
 *
 * @param name the package on PyPI
 * @param checksums the CRC-32 of each file, as far as it is read
 * @param spacePenalties by the id of a part of speech: what such a morpheme costs after a space
 */
record Edition(String name, String version, Map<String, Long> checksums, Map<Integer, Integer> spacePenalties) {
    /** Returns where pip puts the files, below the folder that it installs into. */
    String folder() {
        return name.replace('-', '_') + "/dicdir";
    }
}
