package dev.sheaf.spark.internal.exec;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Router;
import dev.sheaf.kernels.Shape;
import dev.sheaf.spark.internal.Settings;
import dev.sheaf.spark.internal.value.BatchDims;
import dev.sheaf.spark.internal.value.InvalidValue;
import dev.sheaf.spark.internal.value.ResultWriter;
import dev.sheaf.spark.internal.value.RowWriter;
import dev.sheaf.spark.internal.value.SizeLimit;
import dev.sheaf.spark.internal.value.Stack;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes the arguments of one call, row after row, sorts them by shape, and runs each shape as one batch. */
public final class Batcher {
    /** Enough full SIMD vectors of each shape that a last, partly filled one costs little. */
    private static final int VECTORS_PER_SHAPE = 4;

    /** The bound on memory, unless the backend wants larger batches or a single row is larger. */
    private static final long MAX_BYTES = 16 << 20;

    private final Operation operation;
    private final ResultWriter writer;
    private final SizeLimit limit;
    private final Router router;
    private final Demand demand;
    private final Listener listener;
    private final ArgumentBuffers buffers = new ArgumentBuffers();

    /** The shapes of this window, and of the one before, which are likely to come again. */
    private final Map<List<Shape>, ShapeGroup> groups = new LinkedHashMap<>();

    private @Nullable ShapeGroup latest;
    private long preferredBytes;
    private long preferredMatrices;
    private long matrices;

    /** Hears of each batch. */
    public interface Listener {
        Listener NONE = (backend, result, count, nanos) -> {};

        /** The first {@code count} matrices of {@code result} took {@code nanos} on {@code backend}. */
        void ran(Backend backend, Result result, int count, long nanos);
    }

    /** One row's place in a batch. */
    public record Ticket(ShapeGroup group, Stack[] arguments, int[] dims, int from) {
        /** The row's result, once the batcher has run. */
        public Object value() {
            return group.value(from, dims);
        }

        int count() {
            return (int) BatchDims.count(dims);
        }

        /** The memory that this row's arguments and results take. */
        long bytes() {
            return count() * group.matrixBytes();
        }
    }

    public Batcher(Operation operation, ResultWriter writer, Settings settings, Demand demand, Listener listener) {
        this.operation = operation;
        this.writer = writer;
        this.limit = settings.limit();
        this.router = Routes.forTask(settings.device());
        this.demand = demand;
        this.listener = listener;
    }

    /** Adds a row, or throws {@link InvalidValue} and changes nothing. */
    public Ticket add(Stack[] arguments) {
        int[] dims = BatchDims.broadcast(arguments);
        ShapeGroup group = latest != null && latest.fits(arguments) ? latest : groupFor(arguments);
        limit.check(
                BatchDims.count(dims) * group.askedBytes(),
                () -> "the result for "
                        + Arrays.stream(arguments).map(Stack::toString).collect(Collectors.joining(" and ")));
        if (group.isIdle()) {
            groups.put(group.problem().shapes(), group);
            preferredBytes = Math.max(preferredBytes, group.backend().preferredBatchBytes());
            preferredMatrices += (long) VECTORS_PER_SHAPE * group.backend().preferredBatchMultiple();
        }
        latest = group;
        Ticket ticket = group.add(arguments, dims);
        matrices += ticket.count();
        return ticket;
    }

    /** Whether it is time to run, now that the waiting rows take {@code bytes}. */
    boolean isFull(long bytes) {
        return bytes >= maxBytes() || (matrices > 0 && bytes >= preferredBytes && matrices >= preferredMatrices);
    }

    /** Computes the waiting rows. */
    public void run() {
        for (ShapeGroup group : groups.values()) {
            group.run(buffers, listener);
        }
    }

    /** Starts the next window. The tickets so far are void. */
    void clear() {
        groups.values().removeIf(ShapeGroup::isIdle);
        groups.values().forEach(group -> group.clear(!demand.kept()));
        latest = null;
        preferredBytes = 0;
        preferredMatrices = 0;
        matrices = 0;
    }

    private long maxBytes() {
        return Math.max(MAX_BYTES, preferredBytes);
    }

    private ShapeGroup groupFor(Stack[] arguments) {
        List<Shape> shapes = shapesOf(arguments);
        ShapeGroup group = groups.get(shapes);
        if (group != null) {
            return group;
        }
        Problem problem;
        try {
            problem = new Problem(operation, arguments[0].type(), shapes);
        } catch (IllegalArgumentException misfit) {
            throw InvalidValue.shapeMismatch(misfit.getMessage());
        }
        Backend backend =
                operation instanceof DerivedOperation derived ? derived.route(problem, router) : router.route(problem);
        RowWriter rows = demand.kept() ? writer : writer.forImmediateUse(demand.unread());
        return new ShapeGroup(problem, backend, demand.unread(), rows);
    }

    private static List<Shape> shapesOf(Stack[] arguments) {
        return switch (arguments.length) {
            case 1 -> List.of(arguments[0].shape());
            case 2 -> List.of(arguments[0].shape(), arguments[1].shape());
            default -> Arrays.stream(arguments).map(Stack::shape).toList();
        };
    }
}
