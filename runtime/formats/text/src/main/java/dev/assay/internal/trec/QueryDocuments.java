package dev.assay.internal.trec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.api.ByteSearch;
import java.util.AbstractCollection;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.Spliterators;
import org.jspecify.annotations.Nullable;

/** One query's documents with their scores or grades. An id stays in the file's bytes until it is asked for. */
final class QueryDocuments extends AbstractMap<String, Double> {
    private final byte[] bytes;
    /** Each id's start and end in turn. */
    private final int[] bounds;

    private final double[] values;
    /** An open-addressing table of a document's index plus 1. */
    private final int[] table;

    private int size;

    QueryDocuments(byte[] bytes, int capacity) {
        this.bytes = bytes;
        this.bounds = new int[2 * capacity];
        this.values = new double[capacity];
        this.table = new int[4 * capacity + 1];
    }

    /** Hashes an id eight bytes at a time, and last the 0 to 7 bytes that are left. */
    static long hash(byte[] id, int start, int end) {
        long hash = 0;
        int i = start;
        for (; i + Long.BYTES <= end; i += Long.BYTES) {
            hash = mix(hash, ByteSearch.eight(id, i));
        }
        long rest = 0;
        for (int j = end - 1; j >= i; j--) {
            rest = rest << 8 | (id[j] & 0xFF);
        }
        return mix(hash, rest);
    }

    static long mix(long hash, long eight) {
        return (hash ^ hash >>> 32 ^ eight) * 0x9E3779B97F4A7C15L;
    }

    /** Returns false if the id is there already. It must be valid UTF-8. */
    boolean add(int start, int end, long hash, double value) {
        int slot = slotOf(bytes, start, end, hash);
        if (table[slot] != 0) {
            return false;
        }
        bounds[2 * size] = start;
        bounds[2 * size + 1] = end;
        values[size] = value;
        table[slot] = ++size;
        return true;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return get(key) != null;
    }

    @Override
    public @Nullable Double get(@Nullable Object key) {
        if (!(key instanceof String id)) {
            return null;
        }
        byte[] wanted = id.getBytes(UTF_8);
        int found = table[slotOf(wanted, 0, wanted.length, hash(wanted, 0, wanted.length))];
        // A lone surrogate is encoded as a question mark, so the bytes alone could match another id.
        return found != 0 && id.equals(id(found - 1)) ? values[found - 1] : null;
    }

    @Override
    public Set<Map.Entry<String, Double>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return size;
            }

            @Override
            public Iterator<Map.Entry<String, Double>> iterator() {
                return new Documents();
            }
        };
    }

    /** The ranking metrics see that the iterator is of plain doubles, and box no score. */
    @Override
    public Collection<Double> values() {
        return new AbstractCollection<>() {
            @Override
            public int size() {
                return size;
            }

            @Override
            public PrimitiveIterator.OfDouble iterator() {
                return Spliterators.iterator(Arrays.spliterator(values, 0, size));
            }
        };
    }

    private String id(int index) {
        return new String(bytes, bounds[2 * index], bounds[2 * index + 1] - bounds[2 * index], UTF_8);
    }

    private int slotOf(byte[] id, int start, int end, long hash) {
        int slot = (int) (((hash >>> 32) * table.length) >>> 32);
        while (table[slot] != 0 && !holds(table[slot] - 1, id, start, end)) {
            slot = slot + 1 == table.length ? 0 : slot + 1;
        }
        return slot;
    }

    private boolean holds(int index, byte[] id, int start, int end) {
        // Ids of one collection tend to differ last.
        return start < end
                && bytes[bounds[2 * index + 1] - 1] == id[end - 1]
                && Arrays.equals(bytes, bounds[2 * index], bounds[2 * index + 1], id, start, end);
    }

    private final class Documents implements Iterator<Map.Entry<String, Double>> {
        private int next;

        @Override
        public boolean hasNext() {
            return next < size;
        }

        @Override
        public Map.Entry<String, Double> next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            return new Document(next++);
        }
    }

    private final class Document implements Map.Entry<String, Double> {
        private final int index;

        Document(int index) {
            this.index = index;
        }

        @Override
        public String getKey() {
            return id(index);
        }

        @Override
        public Double getValue() {
            return values[index];
        }

        @Override
        public Double setValue(Double value) {
            throw new UnsupportedOperationException();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return Map.entry(getKey(), getValue()).equals(other);
        }

        @Override
        public int hashCode() {
            return Map.entry(getKey(), getValue()).hashCode();
        }
    }
}
