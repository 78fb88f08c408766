package dev.assay.server;

import dev.assay.Input;
import dev.assay.Request;
import java.util.List;
import java.util.function.Supplier;

/**
 * A client's request. A route asks for {@code input} or for {@code systems}, which throws if the request lacks it.
 *
 * @param rows how many there are at most, or an estimate if they are in files
 */
record Job(Request request, Supplier<Input> input, Supplier<List<Input>> systems, long rows) {}
