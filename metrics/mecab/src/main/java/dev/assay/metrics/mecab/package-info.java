/** Korean and Japanese morphemes, found in the files of MeCab's dictionaries. */
@NullMarked
package dev.assay.metrics.mecab;

import org.jspecify.annotations.NullMarked;
