package dev.assay.internal.parquet;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.assay.api.Utf8Text;
import dev.assay.spi.format.Numeral;
import dev.assay.spi.format.Unreadable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.jspecify.annotations.Nullable;

/** Turns a column's stored values into those that JSON would hold. */
final class Leaf extends PrimitiveConverter {
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
    private static final int LONGEST_DECIMAL = 100;
    private static final Unreadable BYTES =
            new Unreadable("bytes that are not UTF-8 text. Save the column as strings.");

    private final SchemaElement element;
    private final LogicalType logical;
    private final RowSize size;
    private final Consumer<@Nullable Object> parent;

    Leaf(SchemaElement element, RowSize size, Consumer<@Nullable Object> parent) {
        this.element = element;
        this.logical = element.isSetLogicalType() ? element.getLogicalType() : new LogicalType();
        this.size = size;
        this.parent = parent;
    }

    @Override
    public void addBinary(Binary value) {
        size.add(value.length());
        parent.accept(decode(value.getBytes()));
    }

    @Override
    public void addBoolean(boolean value) {
        add(value);
    }

    @Override
    public void addDouble(double value) {
        add(real(value, NumberOutput.toString(value, true)));
    }

    @Override
    public void addFloat(float value) {
        add(real(value, NumberOutput.toString(value, true)));
    }

    @Override
    public void addInt(int value) {
        if (logical.isSetDATE() || is(ConvertedType.DATE)) {
            add(LocalDate.ofEpochDay(value).toString());
        } else {
            addLong(isUnsigned() ? Integer.toUnsignedLong(value) : value);
        }
    }

    @Override
    public void addLong(long value) {
        if (isDecimal()) {
            add(decimal(BigInteger.valueOf(value)));
        } else if (logical.isSetTIMESTAMP()) {
            TimeUnit unit = logical.getTIMESTAMP().getUnit();
            add(time(
                    value,
                    unit.isSetMILLIS()
                            ? ChronoUnit.MILLIS
                            : unit.isSetMICROS() ? ChronoUnit.MICROS : ChronoUnit.NANOS));
        } else if (is(ConvertedType.TIMESTAMP_MILLIS) || is(ConvertedType.TIMESTAMP_MICROS)) {
            add(time(value, is(ConvertedType.TIMESTAMP_MILLIS) ? ChronoUnit.MILLIS : ChronoUnit.MICROS));
        } else {
            add(new Numeral(isUnsigned() ? Long.toUnsignedString(value) : Long.toString(value)));
        }
    }

    private void add(@Nullable Object value) {
        size.add(Long.BYTES);
        parent.accept(value);
    }

    private @Nullable Object decode(byte[] bytes) {
        if (isDecimal()) {
            return bytes.length > LONGEST_DECIMAL ? BYTES : decimal(new BigInteger(bytes));
        }
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        if (logical.isSetUUID()) {
            return new UUID(buffer.getLong(), buffer.getLong()).toString();
        }
        if (logical.isSetFLOAT16()) {
            double value = half(buffer.order(ByteOrder.LITTLE_ENDIAN).getShort());
            return real(value, NumberOutput.toString(value, true));
        }
        if (element.getType() == Type.INT96) {
            long nanos = buffer.order(ByteOrder.LITTLE_ENDIAN).getLong();
            return iso(Instant.ofEpochSecond((buffer.getInt() - JULIAN_DAY_OF_EPOCH) * 86_400, nanos));
        }
        Utf8Text text = Utf8Text.of(bytes, 0, bytes.length);
        return text == null ? BYTES : text;
    }

    private Object decimal(BigInteger unscaled) {
        int scale = logical.isSetDECIMAL() ? logical.getDECIMAL().getScale() : element.getScale();
        return scale < 0 || scale > LONGEST_DECIMAL
                ? BYTES
                : new Numeral(new BigDecimal(unscaled, scale).toPlainString());
    }

    private static String time(long count, ChronoUnit unit) {
        return iso(Instant.EPOCH.plus(count, unit));
    }

    /** Spelt as a workbook's dates are. */
    private static String iso(Instant time) {
        return time.toString().replace("T00:00:00Z", "").replace("Z", "");
    }

    /** NaN is a missing value to pandas. Like Python, this keeps exponents for the very large and the very small. */
    private static @Nullable Numeral real(double value, String shortest) {
        if (Double.isNaN(value)) {
            return null;
        }
        if (shortest.indexOf('E') < 0 || Math.abs(value) < 1e-4 || Math.abs(value) >= 1e16) {
            return new Numeral(shortest);
        }
        String plain = new BigDecimal(shortest).stripTrailingZeros().toPlainString();
        return new Numeral(plain.indexOf('.') < 0 ? plain + ".0" : plain);
    }

    private static double half(short bits) {
        int exponent = (bits >> 10) & 0x1F;
        int fraction = bits & 0x3FF;
        double size = exponent == 0x1F
                ? (fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
                : Math.scalb((double) (exponent == 0 ? 2 * fraction : 0x400 + fraction), exponent - 25);
        return bits < 0 ? -size : size;
    }

    private boolean isDecimal() {
        return logical.isSetDECIMAL() || is(ConvertedType.DECIMAL);
    }

    private boolean isUnsigned() {
        return logical.isSetINTEGER()
                ? !logical.getINTEGER().isIsSigned()
                : is(ConvertedType.UINT_32) || is(ConvertedType.UINT_64);
    }

    private boolean is(ConvertedType type) {
        return element.getConverted_type() == type;
    }
}
