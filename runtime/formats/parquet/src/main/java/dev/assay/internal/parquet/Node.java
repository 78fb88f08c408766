package dev.assay.internal.parquet;

import dev.assay.InputException;
import dev.assay.spi.format.support.JsonValues;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;

/** A field of the schema, which the footer lists depth first. */
record Node(SchemaElement element, List<Node> children) {
    static Node read(String file, Iterator<SchemaElement> elements, int depth) {
        if (depth > JsonValues.MAX_NESTING) {
            throw new InputException(file + " is nested deeper than the limit of " + JsonValues.MAX_NESTING
                    + ". Keep the columns to score.");
        }
        SchemaElement element = elements.next();
        List<Node> children = new ArrayList<>();
        for (int i = 0; i < element.getNum_children(); i++) {
            children.add(read(file, elements, depth + 1));
        }
        return new Node(element, children);
    }

    String name() {
        return element.getName();
    }

    boolean isRepeated() {
        return element.getRepetition_type() == FieldRepetitionType.REPEATED;
    }

    boolean isList() {
        return wrapsRepeated()
                && (element.getConverted_type() == ConvertedType.LIST
                        || (element.isSetLogicalType()
                                && element.getLogicalType().isSetLIST()));
    }

    boolean isMap() {
        return wrapsRepeated()
                && children.get(0).children.size() == 2
                && (element.getConverted_type() == ConvertedType.MAP
                        || element.getConverted_type() == ConvertedType.MAP_KEY_VALUE
                        || (element.isSetLogicalType()
                                && element.getLogicalType().isSetMAP()));
    }

    /** Whether a list's repeated group only wraps each item. Older writers repeat the item itself. */
    boolean wrapsItems() {
        Node repeated = children.get(0);
        return repeated.children.size() == 1
                && !repeated.children.get(0).isRepeated()
                && !repeated.name().equals("array")
                && !repeated.name().equals(name() + "_tuple");
    }

    /** Returns the children's storage types, named by position, since a file may have two fields of one name. */
    List<Type> fields() {
        List<Type> fields = new ArrayList<>();
        for (Node child : children) {
            fields.add(child.type(Integer.toString(fields.size())));
        }
        return fields;
    }

    private Type type(String name) {
        Type.Repetition repetition =
                Type.Repetition.valueOf(element.getRepetition_type().name());
        if (!children.isEmpty()) {
            return new GroupType(repetition, name, fields());
        }
        String stored = element.getType().name();
        PrimitiveTypeName type =
                stored.equals("BYTE_ARRAY") ? PrimitiveTypeName.BINARY : PrimitiveTypeName.valueOf(stored);
        return new PrimitiveType(repetition, type, element.getType_length(), name);
    }

    private boolean wrapsRepeated() {
        return children.size() == 1 && children.get(0).isRepeated();
    }
}
