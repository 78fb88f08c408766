package dev.assay.metrics.models.internal.network;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import net.razorvine.pickle.IObjectConstructor;
import net.razorvine.pickle.Opcodes;
import net.razorvine.pickle.PickleException;
import net.razorvine.pickle.PickleUtils;
import net.razorvine.pickle.Unpickler;
import org.jspecify.annotations.Nullable;

/**
 * Reads the pickles that {@code torch.save} writes, as data. A pickle is a program that may call anything, so only the
 * listed instructions and names are taken, and each name stands for a record here. No class is ever looked up.
 */
final class TensorPickle extends Unpickler {
    /** The instructions that only build plain values. The library runs these; {@link #dispatch} has the others. */
    private static final Set<Short> PLAIN = Set.of(
            Opcodes.PROTO,
            Opcodes.STOP,
            Opcodes.MARK,
            Opcodes.NONE,
            Opcodes.NEWTRUE,
            Opcodes.NEWFALSE,
            Opcodes.BININT,
            Opcodes.BININT1,
            Opcodes.BININT2,
            Opcodes.LONG1,
            Opcodes.BINFLOAT,
            Opcodes.SHORT_BINSTRING,
            Opcodes.EMPTY_TUPLE,
            Opcodes.TUPLE,
            Opcodes.TUPLE1,
            Opcodes.TUPLE2,
            Opcodes.TUPLE3,
            Opcodes.EMPTY_LIST,
            Opcodes.APPEND,
            Opcodes.APPENDS,
            Opcodes.EMPTY_DICT,
            Opcodes.BINPUT,
            Opcodes.LONG_BINPUT,
            Opcodes.BINGET,
            Opcodes.LONG_BINGET,
            Opcodes.REDUCE,
            Opcodes.BINPERSID);

    private static final Map<String, Object> NAMES = Map.ofEntries(
            Map.entry("collections.OrderedDict", (IObjectConstructor) TensorPickle::dictionary),
            Map.entry("torch._utils._rebuild_tensor", (IObjectConstructor) TensorPickle::view),
            Map.entry("torch._utils._rebuild_tensor_v2", (IObjectConstructor) TensorPickle::view),
            Map.entry("torch._utils._rebuild_parameter", (IObjectConstructor) arguments -> (View) arguments[0]),
            Map.entry("torch.FloatStorage", new Element(4, Tensor.Type.F32)),
            Map.entry("torch.HalfStorage", new Element(2, Tensor.Type.F16)),
            Map.entry("torch.BFloat16Storage", new Element(2, Tensor.Type.BF16)),
            Map.entry("torch.DoubleStorage", new Element(8, null)),
            Map.entry("torch.LongStorage", new Element(8, null)),
            Map.entry("torch.IntStorage", new Element(4, null)),
            Map.entry("torch.ShortStorage", new Element(2, null)),
            Map.entry("torch.CharStorage", new Element(1, null)),
            Map.entry("torch.ByteStorage", new Element(1, null)),
            Map.entry("torch.BoolStorage", new Element(1, null)));

    private static final int MAX_NAME = 80;

    private final byte[] bytes;
    private final ByteArrayInputStream unread;
    private final Map<String, Storage> storages = new HashMap<>();

    /** The size of a storage's numbers, and their type if weights may have it. */
    record Element(int bytes, Tensor.@Nullable Type type) {}

    /** A run of numbers that lies elsewhere in the file, under a key. */
    record Storage(String key, Element element, long count) {}

    /** A tensor, as a view of a storage. The start and the strides count numbers, not bytes. */
    record View(Storage storage, long start, List<Long> shape, List<Long> strides) {}

    /** The pickle asks for something that is not on the list, which the message names. */
    static final class Refused extends RuntimeException {
        private static final long serialVersionUID = 1;

        Refused(String what) {
            super(what);
        }
    }

    /** Reads pickles that lie one after another. */
    TensorPickle(byte[] bytes) {
        this.bytes = bytes;
        this.unread = new ByteArrayInputStream(bytes);
    }

    /** Returns the next pickle's value. Damage throws {@link PickleException}. */
    <T> T next(Class<T> type) {
        try {
            Object value = load(unread);
            if (type.isInstance(value)) {
                return type.cast(value);
            }
        } catch (Refused e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // On a malformed pickle the library may throw a ClassCastException or an index error.
            throw new PickleException("malformed", e);
        }
        throw new PickleException("another kind of value");
    }

    /** Returns how many bytes have been read. */
    int position() {
        return bytes.length - unread.available();
    }

    /** Returns the storages that the pickles so far have named, by key. */
    Map<String, Storage> storages() {
        return storages;
    }

    @Override
    protected Object dispatch(short instruction) throws IOException {
        switch (instruction) {
            case Opcodes.GLOBAL -> stack.add(named(line() + "." + line()));
            // A state dict's attributes hold only the versions of its modules.
            case Opcodes.BUILD -> stack.pop();
            case Opcodes.SETITEMS -> addItems(stack.pop_all_since_marker());
            case Opcodes.SETITEM -> {
                Object value = stack.pop();
                addItems(Arrays.asList(stack.pop(), value));
            }
            case Opcodes.BINUNICODE, Opcodes.BINSTRING -> {
                // The library would allocate the declared length before it checks it.
                if (ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(position()) > unread.available()) {
                    throw new PickleException("a text is longer than the pickle");
                }
                return super.dispatch(instruction);
            }
            default -> {
                if (!PLAIN.contains(instruction)) {
                    throw new Refused("the pickle instruction 0x" + Integer.toHexString(instruction));
                }
                return super.dispatch(instruction);
            }
        }
        return NO_RETURN_VALUE;
    }

    /** The id is "storage", the type, the key, the device and the count. The older layout adds a None. */
    @Override
    protected Object persistentLoad(Object id) {
        Object[] fields = (Object[]) id;
        Storage storage = new Storage(
                Objects.requireNonNull((String) fields[2]),
                Objects.requireNonNull((Element) fields[1]),
                count(fields[4]));
        if (!"storage".equals(fields[0]) || (fields.length > 5 && fields[5] != null)) {
            throw new Refused("a view of a storage");
        } else if (!storages.computeIfAbsent(storage.key(), key -> storage).equals(storage)) {
            throw new PickleException("two storages have one key");
        }
        return storage;
    }

    /** Reads a line, and fails if it has no line break. The library would accept a name that was cut short. */
    private String line() throws IOException {
        String line = PickleUtils.readline(input);
        if (bytes[position() - 1] != '\n') {
            throw new PickleException("a name is cut short");
        }
        return line;
    }

    private static Object named(String name) {
        Object known = NAMES.get(name);
        if (known == null) {
            throw new Refused(
                    name.substring(0, Math.min(MAX_NAME, name.length())).replaceAll("[^\\w.]", "?"));
        }
        return known;
    }

    @SuppressWarnings("unchecked") // Every map on the stack is the library's or this class's own.
    private void addItems(List<?> keysAndValues) {
        put((Map<Object, Object>) stack.peek(), keysAndValues);
    }

    /** Python 2 passes an OrderedDict its pairs, where Python 3 adds them afterwards. */
    private static Object dictionary(Object[] arguments) {
        Map<Object, Object> items = new HashMap<>();
        for (Object pair : arguments.length == 0 ? List.of() : (List<?>) arguments[0]) {
            put(items, (List<?>) pair);
        }
        return items;
    }

    /** Only texts and numbers may be keys, since a deeply nested container could take for ever to hash. */
    private static void put(Map<Object, Object> items, List<?> keysAndValues) {
        for (int i = 0; i < keysAndValues.size(); i += 2) {
            Object key = keysAndValues.get(i);
            if (!(key instanceof String || key instanceof Number)) {
                throw new PickleException("a key is neither a text nor a number");
            }
            items.put(key, keysAndValues.get(i + 1));
        }
    }

    /**
     * Reads the storage, offset, shape and strides. The other arguments concern gradients, except the seventh, whose
     * flags may negate the numbers.
     */
    private static Object view(Object[] arguments) {
        if (arguments.length > 6 && !(arguments[6] instanceof Map<?, ?> flags && flags.isEmpty())) {
            throw new Refused("a negated or conjugated tensor");
        }
        return new View(
                Objects.requireNonNull((Storage) arguments[0]),
                count(arguments[1]),
                counts(arguments[2]),
                counts(arguments[3]));
    }

    private static List<Long> counts(Object tuple) {
        return Arrays.stream((Object[]) tuple).map(TensorPickle::count).toList();
    }

    private static long count(Object value) {
        long count = value instanceof Integer || value instanceof Long ? ((Number) value).longValue() : -1;
        if (count < 0) {
            throw new PickleException("not a count");
        }
        return count;
    }
}
