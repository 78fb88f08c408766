package dev.assay.internal.parquet;

import dev.assay.spi.format.support.CountingStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** The pages of one column in one row group. Only its dictionary and its current page are in memory. */
final class Pages implements PageReader {
    /** What the decoder keeps for each entry of a dictionary, beside its bytes. */
    private static final int ENTRY_BYTES = 32;

    private final Storage storage;
    private final ColumnMetaData column;
    private long offset;
    private long valuesRead;
    private long dictionaryBytes;
    private long pageBytes;

    Pages(Storage storage, ColumnMetaData column) {
        this.storage = storage;
        this.column = column;
        this.offset = start(column);
    }

    /** Returns where a column's first page is, which may be its dictionary. */
    static long start(ColumnMetaData column) {
        long dictionary = column.getDictionary_page_offset();
        long data = column.getData_page_offset();
        return dictionary > 0 && dictionary < data ? dictionary : data;
    }

    @Override
    public long getTotalValueCount() {
        return column.getNum_values();
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        try {
            long start = offset;
            PageHeader header = readHeader();
            if (header.getType() != PageType.DICTIONARY_PAGE) {
                offset = start;
                return null;
            }
            int entries = header.getDictionary_page_header().getNum_values();
            if (entries < 0 || entries > header.getUncompressed_page_size()) {
                throw storage.damaged();
            }
            storage.hold((long) entries * ENTRY_BYTES);
            BytesInput bytes = unpack(header);
            dictionaryBytes = pageBytes + (long) entries * ENTRY_BYTES;
            pageBytes = 0;
            return new DictionaryPage(
                    bytes, entries, encoding(header.getDictionary_page_header().getEncoding()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public @Nullable DataPage readPage() {
        try {
            while (valuesRead < column.getNum_values()) {
                PageHeader header = readHeader();
                if (header.getType() == PageType.DATA_PAGE || header.getType() == PageType.DATA_PAGE_V2) {
                    DataPage page = header.getType() == PageType.DATA_PAGE ? version1(header) : version2(header);
                    valuesRead += page.getValueCount();
                    return page;
                }
                offset += header.getCompressed_page_size();
            }
            return null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void release() {
        storage.hold(-dictionaryBytes - pageBytes);
    }

    private DataPage version1(PageHeader header) throws IOException {
        DataPageHeader page = header.getData_page_header();
        return new DataPageV1(
                unpack(header),
                page.getNum_values(),
                header.getUncompressed_page_size(),
                null,
                encoding(page.getRepetition_level_encoding()),
                encoding(page.getDefinition_level_encoding()),
                encoding(page.getEncoding()));
    }

    /** Here the levels come first, and are never compressed. */
    private DataPage version2(PageHeader header) throws IOException {
        DataPageHeaderV2 page = header.getData_page_header_v2();
        int repetition = page.getRepetition_levels_byte_length();
        int definition = page.getDefinition_levels_byte_length();
        byte[] body = readBody(header);
        if (repetition < 0 || definition < 0 || (long) repetition + definition > body.length) {
            throw storage.damaged();
        }
        int levels = repetition + definition;
        CompressionCodec codec = page.isIs_compressed() ? column.getCodec() : CompressionCodec.UNCOMPRESSED;
        return DataPageV2.uncompressed(
                page.getNum_rows(),
                page.getNum_nulls(),
                page.getNum_values(),
                BytesInput.from(body, 0, repetition),
                BytesInput.from(body, repetition, definition),
                encoding(page.getEncoding()),
                BytesInput.from(storage.unpack(codec, body, levels, header.getUncompressed_page_size() - levels)),
                null);
    }

    private PageHeader readHeader() throws IOException {
        CountingStream in = new CountingStream(storage.from(offset));
        PageHeader header = Util.readPageHeader(in);
        offset += in.count();
        if (header.getCompressed_page_size() < 0 || header.getUncompressed_page_size() < 0) {
            throw storage.damaged();
        }
        return header;
    }

    private BytesInput unpack(PageHeader header) throws IOException {
        return BytesInput.from(
                storage.unpack(column.getCodec(), readBody(header), 0, header.getUncompressed_page_size()));
    }

    private byte[] readBody(PageHeader header) throws IOException {
        int stored = header.getCompressed_page_size();
        long needed = Math.max(stored, header.getUncompressed_page_size());
        storage.hold(needed - pageBytes);
        storage.expand(needed);
        pageBytes = needed;
        byte[] body = new byte[stored];
        boolean whole = storage.from(offset).readNBytes(body, 0, stored) == stored;
        offset += stored;
        if (!whole || (header.isSetCrc() && header.getCrc() != checksum(body))) {
            throw storage.damaged();
        }
        return body;
    }

    private static int checksum(byte[] bytes) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        return (int) checksum.getValue();
    }

    private static Encoding encoding(org.apache.parquet.format.Encoding stored) {
        return Encoding.valueOf(stored.name());
    }
}
