package dev.assay.server;

import dev.assay.Input;
import dev.assay.Request;
import java.util.List;
import java.util.function.Supplier;

/**
 * What a client asks for. The route decides whether it is one system's rows or several systems', and the other may throw.
 *
 * @param rows how many there are at most, or an estimate if they are in files
 */
record Job(Request request, Supplier<Input> input, Supplier<List<Input>> systems, long rows) {}
