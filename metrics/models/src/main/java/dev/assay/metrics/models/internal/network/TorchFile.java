package dev.assay.metrics.models.internal.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.api.AssayException;
import dev.assay.api.EnvironmentException;
import dev.assay.api.UsageException;
import dev.assay.metrics.models.internal.network.TensorPickle.Storage;
import dev.assay.metrics.models.internal.network.TensorPickle.View;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.zip.ZipEntry;
import net.razorvine.pickle.PickleException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/**
 * Finds the tensors in a file that {@code torch.save} wrote, such as {@code pytorch_model.bin}. Both of its layouts keep
 * the numbers as they are in memory, so they are used where they lie, as in a safetensors file.
 */
final class TorchFile {
    /** A tensor takes about 200 bytes to describe. */
    private static final int MAX_PICKLE_BYTES = 4 << 20;

    private static final short ZIP_START = 'P' << 8 | 'K';
    private static final byte PICKLE_START = (byte) 0x80;
    private static final BigInteger OLDER_LAYOUT = new BigInteger("1950a86a20f9469cfc6c", 16);
    private static final int OLDER_LAYOUT_VERSION = 1001;
    private static final String INDEX = "data.pkl";

    private final String file;
    private final RandomAccessFile in;
    private final Function<String, AssayException> fault;

    /** Where each storage's numbers start in the file. */
    private final Map<Storage, Long> starts = new HashMap<>();

    private TorchFile(String file, RandomAccessFile in, Function<String, AssayException> fault) {
        this.file = file;
        this.in = in;
        this.fault = fault;
    }

    /** Returns the tensors of a {@link Tensor.Type}, each known to lie within the file. */
    static Map<String, Tensor> read(Path folder, String file, Function<String, AssayException> fault) {
        Path path = folder.resolve(file);
        try (RandomAccessFile in = new RandomAccessFile(path.toFile(), "r")) {
            TorchFile reader = new TorchFile(file, in, fault);
            short start = in.length() < Short.BYTES ? 0 : in.readShort();
            if (start != ZIP_START && (byte) (start >> 8) != PICKLE_START) {
                throw fault.apply("it is not a PyTorch file (a git clone without LFS holds only a pointer)");
            }
            return reader.tensors(start == ZIP_START ? reader.readZip(path) : reader.readOlderLayout());
        } catch (TensorPickle.Refused e) {
            throw new UsageException(path + " holds " + e.getMessage() + ", and Assay reads only plain tensors from a"
                    + " pickle. Nothing was run. If you trust the file, save the model again with transformers'"
                    + " save_pretrained.");
        } catch (PickleException e) {
            throw fault.apply("its list of tensors cannot be read");
        } catch (IOException e) {
            throw new EnvironmentException("cannot read " + path + " (" + e + ").", e);
        }
    }

    /** Since PyTorch 1.6: a zip whose one folder has {@code data.pkl}, and {@code data/KEY} for each storage. */
    private Map<?, ?> readZip(Path path) throws IOException {
        Map<String, ZipArchiveEntry> entries = entries(path);
        ZipArchiveEntry order = entries.get("byteorder");
        if (order != null) {
            requireLittleEndian(new String(content(order), UTF_8).equals("little"));
        }
        TensorPickle pickle = new TensorPickle(content(entry(entries, INDEX)));
        Map<?, ?> saved = pickle.next(Map.class);
        for (Storage storage : pickle.storages().values()) {
            ZipArchiveEntry entry = entry(entries, "data/" + storage.key());
            if (place(storage, entry.getDataOffset()) != entry.getSize()) {
                throw fault.apply("a tensor's bytes are not as many as it declares");
            }
        }
        return saved;
    }

    /**
     * Before PyTorch 1.6: five pickles (a magic number, a version, system information, the tensors and the storages'
     * keys), and then each storage's bytes.
     */
    private Map<?, ?> readOlderLayout() throws IOException {
        TensorPickle pickles = new TensorPickle(bytesAt(0, Math.min(in.length(), MAX_PICKLE_BYTES)));
        if (!pickles.next(Object.class).equals(OLDER_LAYOUT) || pickles.next(Integer.class) != OLDER_LAYOUT_VERSION) {
            throw fault.apply("it is a pickle that torch.save did not write");
        }
        requireLittleEndian(Boolean.TRUE.equals(pickles.next(Map.class).get("little_endian")));
        Map<?, ?> saved = pickles.next(Map.class);
        List<?> keys = pickles.next(List.class);
        long end = pickles.position();
        for (Object key : keys) {
            Storage storage = key instanceof String ? pickles.storages().get(key) : null;
            if (storage == null) {
                throw fault.apply("it lists a storage that no tensor has");
            }
            long length = place(storage, end + Long.BYTES);
            in.seek(end);
            if (Long.reverseBytes(in.readLong()) != storage.count()) {
                throw fault.apply("a tensor's bytes are not as many as it declares");
            }
            end += Long.BYTES + length;
        }
        return saved;
    }

    /** Returns a zip's entries by their names within its folder. */
    @SuppressWarnings("deprecation") // Spark brings a commons-compress from before ZipFile's builder.
    private Map<String, ZipArchiveEntry> entries(Path path) {
        Map<String, ZipArchiveEntry> entries = new HashMap<>();
        try (ZipFile zip = new ZipFile(path.toFile())) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                entries.put(entry.getName().substring(entry.getName().indexOf('/') + 1), entry);
            }
        } catch (IOException | IllegalArgumentException e) {
            throw fault.apply("its zip is cut short or malformed");
        }
        return entries;
    }

    private ZipArchiveEntry entry(Map<String, ZipArchiveEntry> entries, String name) {
        ZipArchiveEntry entry = entries.get(name);
        if (entry == null) {
            throw fault.apply(name.equals(INDEX) ? "its zip has no " + INDEX : "its zip lacks a tensor's bytes");
        } else if (entry.getMethod() != ZipEntry.STORED) {
            throw fault.apply("its zip is compressed, which torch.save never does");
        }
        return entry;
    }

    private byte[] content(ZipArchiveEntry entry) throws IOException {
        if (entry.getSize() > MAX_PICKLE_BYTES) {
            throw fault.apply("its list of tensors is larger than " + (MAX_PICKLE_BYTES >> 20) + " MB");
        }
        return bytesAt(entry.getDataOffset(), entry.getSize());
    }

    private byte[] bytesAt(long start, long length) throws IOException {
        requireWithinFile(start, length, 1);
        byte[] bytes = new byte[(int) length];
        in.seek(start);
        in.readFully(bytes);
        return bytes;
    }

    /** Notes where a storage starts, and returns its length in bytes. */
    private long place(Storage storage, long start) throws IOException {
        requireWithinFile(start, storage.count(), storage.element().bytes());
        starts.put(storage, start);
        return storage.count() * storage.element().bytes();
    }

    private void requireWithinFile(long start, long count, int bytesEach) throws IOException {
        if (start < 0 || start > in.length() || count < 0 || count > (in.length() - start) / bytesEach) {
            throw fault.apply("it is cut short, at " + in.length() + " bytes");
        }
    }

    private static void requireLittleEndian(boolean littleEndian) {
        if (!littleEndian) {
            throw new TensorPickle.Refused("numbers in big-endian order");
        }
    }

    /** Plain values beside the tensors are passed over: some DeBERTa checkpoints carry their settings along. */
    private Map<String, Tensor> tensors(Map<?, ?> saved) {
        Map<String, Tensor> tensors = new HashMap<>();
        saved.forEach((key, value) -> {
            if (key instanceof String name && value instanceof View view) {
                Tensor.Type type = view.storage().element().type();
                if (type != null) {
                    tensors.put(name, locate(view, type));
                }
            }
        });
        return tensors;
    }

    private Tensor locate(View view, Tensor.Type type) {
        List<Long> shape = view.shape();
        Long start = starts.get(view.storage());
        double count = shape.stream().mapToDouble(size -> size).reduce(1, (a, b) -> a * b);
        if (start == null || shape.size() != view.strides().size()) {
            throw fault.apply("a tensor's description is not whole");
        }
        boolean byRow = isDense(shape, view.strides());
        if (!byRow && !(shape.size() == 2 && isDense(reversed(shape), reversed(view.strides())))) {
            throw new TensorPickle.Refused("a tensor with gaps between its numbers");
        } else if (!(view.start() + count <= (double) view.storage().count())) {
            throw fault.apply("a tensor's shape does not fit its bytes");
        }
        return new Tensor(file, type, shape, start + view.start() * type.bytes, ((long) count) * type.bytes, !byRow);
    }

    /** Returns whether the numbers follow one another, with the last dimension changing fastest. */
    private static boolean isDense(List<Long> shape, List<Long> strides) {
        long expected = 1;
        for (int i = shape.size() - 1; i >= 0; i--) {
            if (shape.get(i) != 1 && strides.get(i) != expected) {
                return shape.contains(0L);
            }
            expected *= shape.get(i);
        }
        return true;
    }

    private static List<Long> reversed(List<Long> pair) {
        return List.of(pair.get(1), pair.get(0));
    }
}
