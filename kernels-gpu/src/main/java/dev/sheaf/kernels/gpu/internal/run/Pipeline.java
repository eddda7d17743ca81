package dev.sheaf.kernels.gpu.internal.run;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.gpu.internal.cuda.Device;
import dev.sheaf.kernels.gpu.internal.cuda.Program;
import dev.sheaf.kernels.gpu.internal.cuda.Slot;
import dev.sheaf.kernels.gpu.internal.plan.GpuTuning;
import dev.sheaf.kernels.gpu.internal.plan.Library;
import dev.sheaf.kernels.gpu.internal.plan.Plan;
import dev.sheaf.kernels.internal.Contract;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Consumer;

/**
 * Cuts a batch into pieces that fit a slot, and keeps several in flight so that filling, copying and computing overlap.
 * It holds slots only during a call, so a task that dies anywhere leaves nothing behind.
 */
public final class Pipeline implements Kernel {
    /** Room in the pinned buffer for aligning each argument and output. */
    private static final int PADDING_BYTES = 24 * Slot.ALIGNMENT;

    private final Device device;
    private final Problem problem;
    private final Plan plan;
    private final Program program;
    private final int matricesPerPiece;
    private final int mostCopiedAlone;

    /** Compiles the plan's kernel, unless that has been done. */
    public Pipeline(Device device, Problem problem, Plan plan) {
        this.device = device;
        this.problem = problem;
        this.plan = plan;
        this.program = device.program(plan.kernel());
        this.matricesPerPiece = plan.library() == null ? batchedPerPiece() : largePerPiece();
        this.mostCopiedAlone = 2 * fittingStaging(problem.shapes());
    }

    @Override
    public void run(List<Batch> arguments, Result result) {
        int count = arguments.get(0).count();
        if (count > 0) {
            device.within(() -> stream(arguments, result, count));
        }
    }

    /** Computes the batch as one piece, {@code runs} times over, and returns the device's time for each. */
    public List<Duration> timeOnDevice(List<Batch> arguments, Result result, int runs) {
        Contract.check(problem, arguments, result);
        int count = arguments.get(0).count();
        if (count < 1 || runs < 1) {
            throw new IllegalArgumentException("cannot time " + runs + " runs of " + count + " matrices");
        }
        return device.within(() -> {
            try (Slot slot = device.slots().take()) {
                Piece piece = new Piece(
                        new Residents(device), crew(count), slot, arguments, result, 0, count, plan.sharesFactors());
                piece.send();
                List<Duration> times = slot.time(computation(piece), runs);
                piece.request();
                piece.receive();
                return times;
            }
        });
    }

    private Result stream(List<Batch> arguments, Result result, int count) {
        // A lone matrix may outgrow its arena, which only one slot may do at a time.
        int depth = plan.library() == null && matricesPerPiece > 1 ? GpuTuning.PIECES_IN_FLIGHT : 1;
        CopyCrew crew = crew(count);
        List<Slot> held = new ArrayList<>(List.of(device.slots().take()));
        try {
            Queue<Piece> inFlight = new ArrayDeque<>();
            Slot slot = held.get(0);
            for (int first = 0; first < count; ) {
                if (first > 0) {
                    Optional<Slot> spare = held.size() < depth ? device.slots().takeSpare() : Optional.empty();
                    spare.ifPresent(held::add);
                    slot = spare.orElseGet(() -> finish(inFlight.remove()));
                }
                int most = Math.min(matricesPerPiece, count - first);
                int matrices = plan.library() == null ? most : Repeats.runLength(arguments.get(0), first, most);
                Piece piece = new Piece(
                        new Residents(device), crew, slot, arguments, result, first, matrices, plan.sharesFactors());
                piece.send();
                computation(piece).run();
                piece.request();
                inFlight.add(piece);
                first += piece.count();
            }
            inFlight.forEach(Pipeline::finish);
            return result;
        } finally {
            held.forEach(Slot::close);
        }
    }

    /** Only a batch that overflows two pinned buffers gets assistants. A Spark task sends less, and so keeps to its own core. */
    private CopyCrew crew(int count) {
        boolean isLong = plan.library() == null && count > mostCopiedAlone;
        int threads = Math.min(Runtime.getRuntime().availableProcessors(), GpuTuning.MOST_COPYING_THREADS);
        return new CopyCrew(CopyCrew.THREADS, isLong ? threads - 1 : 0);
    }

    private static Slot finish(Piece piece) {
        piece.receive();
        piece.slot().reset();
        return piece.slot();
    }

    /** What queues the work on a piece. */
    private Runnable computation(Piece piece) {
        Slot slot = piece.slot();
        KernelParameter call = piece.call(plan.parameters());
        Consumer<Library> calls = plan.library();
        if (calls != null) {
            CudaLibrary library = new CudaLibrary(slot, program, call, problem.type());
            return () -> library.solveEach(piece, calls);
        }
        Repeats repeats = piece.repeats();
        long scratch = slot.allocate(program.scratchBytes(piece.count()));
        if (repeats == null) {
            return launch(slot, call, Phase.WHOLE, piece.count(), scratch);
        }
        long saved = slot.allocate(program.savedBytes(repeats.distinct()));
        Runnable factor = launch(slot, call, Phase.FACTOR, repeats.distinct(), scratch, saved);
        Runnable solve = launch(slot, call, Phase.SOLVE, piece.count(), scratch, saved);
        return () -> {
            factor.run();
            solve.run();
        };
    }

    private Runnable launch(Slot slot, KernelParameter call, Phase phase, int matrices, long... scratch) {
        byte[] parameter = call.encode(0, matrices, phase.ordinal(), 0, scratch);
        return () -> program.launch(slot, matrices, parameter);
    }

    /** As many as fit the pinned buffer and leave room in the arena for their workspace; at least one. */
    private int batchedPerPiece() {
        int matrices = fittingStaging(problem.shapes());
        while (matrices > 1 && workspaceBytes(matrices) > Slot.ARENA_BYTES - Slot.STAGING_BYTES - PADDING_BYTES) {
            matrices /= 2;
        }
        return matrices;
    }

    private long workspaceBytes(int matrices) {
        return program.scratchBytes(matrices) + (plan.sharesFactors() ? program.savedBytes(matrices / 2) : 0);
    }

    /** Large matrices go one at a time, but a piece takes many right-hand sides for the same one. */
    private int largePerPiece() {
        List<Shape> shapes = problem.shapes();
        return plan.sharesFactors() ? fittingStaging(shapes.subList(1, shapes.size())) : 1;
    }

    /** How many matrices with these arguments fit the pinned buffer, outputs, status and sources included. One more is for the original of an argument that is gathered. */
    private int fittingStaging(List<Shape> arguments) {
        long bytes = 1
                + Integer.BYTES * (arguments.size() + 1L)
                + arguments.stream().mapToLong(Shape::size).sum()
                        * problem.type().bytes()
                + problem.outputs().stream()
                        .mapToLong(
                                output -> output.shape().size() * output.type().bytes())
                        .sum();
        return (int) Math.max(1, (Slot.STAGING_BYTES - PADDING_BYTES) / bytes - 1);
    }
}
