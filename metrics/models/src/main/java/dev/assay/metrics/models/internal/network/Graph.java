package dev.assay.metrics.models.internal.network;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** An ONNX graph being written. A value is the name of a tensor. Field numbers are those of onnx.proto. */
final class Graph {
    static final int FLOAT = 1;
    static final int UINT8 = 2;
    static final int INT8 = 3;
    static final int INT64 = 7;
    static final int BOOL = 9;
    static final int FLOAT16 = 10;
    static final int BFLOAT16 = 16;

    /** The prefix of an operator that ONNX Runtime adds to the standard ones. */
    static final String CONTRIB = "com.microsoft.";

    private static final int IR_VERSION = 8;
    private static final int OPSET = 17;

    private final Message graph;
    private final String scope;
    private int names;

    Graph() {
        this("v");
    }

    private Graph(String scope) {
        this.scope = scope;
        this.graph = new Message().text(2, scope);
    }

    /** Returns the body of a loop, which may use this graph's values. */
    Graph body() {
        return new Graph(newName() + "_");
    }

    static Message tensorType(int elementType) {
        return new Message().message(1, new Message().integer(1, elementType));
    }

    /** Returns the type of a tensor of known rank, whose dimensions may vary. */
    static Message tensorType(int elementType, int rank) {
        Message shape = new Message();
        for (int i = 0; i < rank; i++) {
            shape.message(1, new Message());
        }
        return new Message().message(1, new Message().integer(1, elementType).message(2, shape));
    }

    static Message sequenceType(int elementType) {
        return new Message().message(4, new Message().message(1, tensorType(elementType)));
    }

    String input(Message type) {
        return input(newName(), type);
    }

    String input(String name, Message type) {
        graph.message(11, new Message().text(1, name).message(2, type));
        return name;
    }

    void output(String value, Message type) {
        graph.message(12, new Message().text(1, value).message(2, type));
    }

    /** Adds an operator without attributes. */
    String op(String type, String... inputs) {
        return node(type, inputs).add();
    }

    Node node(String type, String... inputs) {
        return new Node(type, inputs);
    }

    String integers(long... values) {
        byte[] data = new byte[Long.BYTES * values.length];
        littleEndian(data).asLongBuffer().put(values);
        return initializer(
                new Message().integer(1, values.length).integer(2, INT64).bytes(9, data));
    }

    String reals(float... values) {
        byte[] data = new byte[Float.BYTES * values.length];
        littleEndian(data).asFloatBuffer().put(values);
        return initializer(
                new Message().integer(1, values.length).integer(2, FLOAT).bytes(9, data));
    }

    /** Adds a vector of a one-byte type that repeats one value. */
    String repeated(int type, int value, int count) {
        byte[] data = new byte[count];
        Arrays.fill(data, (byte) value);
        return initializer(new Message().integer(1, count).integer(2, type).bytes(9, data));
    }

    /** Adds a stored tensor, as fp32. */
    String weight(Tensor tensor) {
        return widen(tensor, external(tensor));
    }

    /** Adds a stored tensor in another shape, as fp32. */
    String weight(Tensor tensor, long... shape) {
        return tensor.byColumn() ? reshape(weight(tensor), shape) : weight(tensor.reshaped(shape));
    }

    /** Adds some rows of a stored matrix, as fp32. */
    String rows(Tensor matrix, long from, long to) {
        return matrix.byColumn()
                ? widen(matrix, transpose(slice(columns(matrix), 1, from, to), 1, 0))
                : weight(matrix.rows(from, to));
    }

    /** Looks rows up before widening them, so that only the pages in use are ever read from the file. */
    String lookUp(Tensor table, String indices) {
        return widen(table, op("Gather", external(table), indices));
    }

    private String widen(Tensor stored, String value) {
        return stored.type() == Tensor.Type.F32 ? value : toFloat(value);
    }

    /** Adds a tensor that ONNX Runtime maps from its file. */
    private String external(Tensor tensor) {
        if (tensor.byColumn()) {
            return transpose(columns(tensor), 1, 0);
        }
        Message proto = new Message().integer(2, tensor.type().onnxType).integer(14, 1);
        tensor.shape().forEach(dimension -> proto.integer(1, dimension));
        proto.message(13, new Message().text(1, "location").text(2, tensor.file()));
        proto.message(13, new Message().text(1, "offset").text(2, Long.toString(tensor.offset())));
        proto.message(13, new Message().text(1, "length").text(2, Long.toString(tensor.length())));
        return initializer(proto);
    }

    private String columns(Tensor matrix) {
        return external(matrix.reshaped(matrix.shape().get(1), matrix.shape().get(0)));
    }

    String concat(int axis, String... values) {
        return node("Concat", values).with("axis", axis).add();
    }

    String reshape(String value, long... shape) {
        return op("Reshape", value, integers(shape));
    }

    String slice(String value, int axis, long from, long to) {
        return op("Slice", value, integers(from), integers(to), integers(axis));
    }

    String transpose(String value, long... order) {
        return node("Transpose", value).withList("perm", order).add();
    }

    String toFloat(String value) {
        return node("Cast", value).with("to", FLOAT).add();
    }

    byte[] toModel() {
        return new Message()
                .integer(1, IR_VERSION)
                .message(8, new Message().text(1, "").integer(2, OPSET))
                .message(8, new Message().text(1, "com.microsoft").integer(2, 1))
                .message(7, graph)
                .toBytes();
    }

    private String initializer(Message tensor) {
        String name = newName();
        graph.message(5, tensor.text(8, name));
        return name;
    }

    private String newName() {
        return scope + names++;
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** An operator whose attributes are still being set. */
    final class Node {
        private final Message node = new Message();

        private Node(String type, String... inputs) {
            for (String input : inputs) {
                node.text(1, input);
            }
            if (type.startsWith(CONTRIB)) {
                node.text(7, "com.microsoft");
            }
            node.text(4, type.replace(CONTRIB, ""));
        }

        Node with(String name, long value) {
            return attribute(name, 2, new Message().integer(3, value));
        }

        Node with(String name, float value) {
            return attribute(name, 1, new Message().real(2, value));
        }

        Node with(String name, Graph body) {
            return attribute(name, 5, new Message().message(6, body.graph));
        }

        Node withList(String name, long... values) {
            Message list = new Message();
            for (long value : values) {
                list.integer(8, value);
            }
            return attribute(name, 7, list);
        }

        /** Adds the operator to the graph, and returns its output. */
        String add() {
            String output = newName();
            graph.message(1, node.text(2, output));
            return output;
        }

        private Node attribute(String name, int type, Message value) {
            node.message(5, value.text(1, name).integer(20, type));
            return this;
        }
    }
}
