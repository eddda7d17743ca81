package dev.sheaf.kernels.gpu.internal.plan;

import static dev.sheaf.kernels.gpu.internal.plan.SizeClass.bound;
import static dev.sheaf.kernels.gpu.internal.plan.SizeClass.powerOfTwo;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Output;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.gpu.internal.cuda.Card;
import dev.sheaf.kernels.gpu.internal.cuda.PinnedBlocks;
import dev.sheaf.kernels.internal.RankReview;
import dev.sheaf.kernels.ops.Eigh;
import dev.sheaf.kernels.ops.Expm;
import dev.sheaf.kernels.ops.Inverse;
import dev.sheaf.kernels.ops.Lstsq;
import dev.sheaf.kernels.ops.Lu;
import dev.sheaf.kernels.ops.Ormqr;
import dev.sheaf.kernels.ops.Polar;
import dev.sheaf.kernels.ops.Qr;
import dev.sheaf.kernels.ops.Solve;
import dev.sheaf.kernels.ops.Svd;
import java.util.stream.Stream;

/** Every choice that was made for speed. None depends on the number of matrices. */
public final class GpuTuning {
    /** A batch fits a lent block, with room for a share of shapes that varies. */
    public static final long BATCH_BYTES = PinnedBlocks.BLOCK_BYTES / 8 * 7;

    /** Pieces that one thread keeps in flight: being filled, copied in, computed and copied out. */
    public static final int PIECES_IN_FLIGHT = 4;

    /** The threads that copy a long batch to and from pinned memory. Each moves about a tenth of what the link can. */
    public static final int MOST_COPYING_THREADS = 16;

    /** From this many columns, R alone pays on cuSOLVER, and so do the blocks of an aggregate. */
    public static final int LEAST_LARGE_TRIANGLE = 1024;

    /** The columns of B that least squares holds at once, when there are several. */
    static final int SIDES_PER_PANEL = 4;

    /** The columns of a large LU that one block eliminates before cuBLAS updates the rest with the whole GPU. */
    static final int LU_PANEL = 32;

    /** The order up to which solvers, eigh and the exponential run. The next size class outgrows shared memory in double. */
    static final int MOST_ORDER = 128;

    private static final int WARP = 32;

    /** A lane can hold a row or column of this size in 64 registers, and a second in as many again. */
    private static final int REGISTER_BYTES = 256;

    /** A lane's share of a longer column: enough arithmetic to pay for the shuffles that end each sum. */
    private static final int LANE_BYTES = 128;

    /** As in {@code elimination.cuh}. */
    private static final int MOST_STRIP_ROWS = 128;

    /** A strip's steps are unrolled. */
    private static final int MOST_STRIP_COLUMNS = 16;

    /** Leaves each thread 128 registers, which Jacobi needs for its two columns. */
    private static final int MOST_THREADS = 512;

    /**
     * One block per matrix serves up to 256x256, 1024x128 or 4096x32. Past that, a single matrix can occupy the whole
     * GPU, and a lane's running sums would grow too long to stay accurate.
     */
    private static final int MOST_SHORT_SIDE = 256;

    private static final int MOST_LONG_SIDE = 4096;
    private static final int MOST_ENTRIES = 1 << 17;

    /** cuSOLVER counts its workspace in 32 bits. ormqr wants a block for each row, and geqrf a larger one per column. */
    private static final int MOST_ROWS = 1 << 22;

    private static final int MOST_COLUMNS = 1 << 20;

    private static final int MOST_MEASURED_SIDE = 128;

    private static final int NEVER = Integer.MAX_VALUE;

    private GpuTuning() {}

    /** The threads that share a matrix, and how many of them share a column. */
    record Team(int threads, int lanes) {}

    /**
     * Whether a Spark job is clearly faster with the GPU. Rows cost the same to read and write either way, so that takes
     * much arithmetic per byte: a size must show a ratio of 1.5 in {@code sheaf bench devices}, whose table is in {@code
     * docs/gpu.md}. Other sizes past that table stay on the CPU. Where a type fell short at 32 or less, a larger side is an
     * estimate.
     */
    public static boolean beatsCpu(Problem problem) {
        int side = problem.shape().min();
        if (side >= LEAST_LARGE_TRIANGLE && problem.operation().equals(new Qr(Qr.Mode.R, false))) {
            return true;
        }
        return side >= leastSideThatPays(problem)
                && side <= MOST_MEASURED_SIDE
                // One block would work through any number of right-hand sides alone.
                && problem.shapes().stream().allMatch(shape -> isBatched(shape.rows(), shape.cols()))
                && Planner.batchedKernel(problem).isPresent();
    }

    private static int leastSideThatPays(Problem problem) {
        Operation operation = problem.operation();
        ElementType type = problem.type();
        if (operation instanceof Svd svd) {
            return svd.vectors() == Svd.Vectors.NONE ? byType(type, 16, 32, 64, 64) : byType(type, 16, 32, 8, 16);
        } else if (operation instanceof Polar) {
            return 16;
        } else if (operation instanceof Expm) {
            return byType(type, 16, 16, 8, 8);
        } else if (operation instanceof Eigh || (operation instanceof Lstsq lstsq && lstsq.computesRank())) {
            return byType(type, 16, 32, 32, 32);
        } else if (operation instanceof Lstsq) {
            return problem.shape().max() >= 1024 ? 32 : 128;
        } else if (operation instanceof Qr) {
            return byType(type, 32, 128, 64, 64);
        } else if (operation instanceof Solve || operation instanceof Inverse) {
            // At 32 the solvers barely pass, and only with the condition estimate.
            return byType(type, 64, 128, 64, 64);
        } else if (operation instanceof Ormqr) {
            return problem.shapes().get(2).min() >= 128 ? 128 : NEVER;
        }
        return operation instanceof Lu ? byType(type, 64, 128, NEVER, 128) : NEVER;
    }

    private static int byType(ElementType type, int f64, int f32, int c128, int c64) {
        if (type.isComplex()) {
            return type.isSingle() ? c64 : c128;
        }
        return type.isSingle() ? f32 : f64;
    }

    /** Cards for graphics and inference run double precision at 1/32 or 1/64 speed, which the table does not cover. */
    public static boolean suits(Card card, Problem problem) {
        return problem.type().isSingle() || card.doubleSlowdown() <= 4;
    }

    /** Whether one matrix fits half the GPU, allowing three times its arguments and outputs for workspace. */
    public static boolean hasRoom(Card card, Problem problem) {
        // Summed as doubles, since longs could wrap.
        double entries = Stream.concat(
                        problem.shapes().stream(), problem.outputs().stream().map(Output::shape))
                .mapToDouble(Shape::size)
                .sum();
        // A review solves some matrices again in double precision.
        int bytes = problem.type().bytes() * (RankReview.appliesTo(problem) ? 2 : 1);
        // Kernels and libraries index a matrix with 32 bits.
        return 4 * entries < Integer.MAX_VALUE && 8 * entries * bytes <= card.memoryBytes();
    }

    /** Whether an argument has so many rows or columns that its problem stays on the CPU. */
    static boolean isTooLong(Shape argument) {
        return argument.rows() > MOST_ROWS || argument.cols() > MOST_COLUMNS;
    }

    /** Whether Sheaf's own kernels take a workspace of this shape. */
    static boolean isBatched(int rows, int cols) {
        return Math.min(rows, cols) <= MOST_SHORT_SIDE
                && Math.max(rows, cols) <= MOST_LONG_SIDE
                && bound(rows) * bound(cols) <= MOST_ENTRIES;
    }

    /** For elimination: a lane per row if that fits registers. */
    static Team byRows(ElementType type, int rows, int cols) {
        return fitsRegisters(type, rows, cols) ? new Team(powerOfTwo(rows), 1) : inMemory(type, rows, cols);
    }

    /**
     * For LU alone, where {@code elimination.cuh} gives each warp a strip: the fewest warps whose registers hold the
     * matrix, so that more matrices share a multiprocessor.
     */
    static Team byStrips(ElementType type, int rows, int cols) {
        if (type.isComplex() || cols <= WARP || cols > rows || rows > MOST_STRIP_ROWS) {
            return byRows(type, rows, cols);
        }
        int width = Math.min(REGISTER_BYTES / (powerOfTwo(rows) / WARP * type.bytes()), MOST_STRIP_COLUMNS);
        return new Team(WARP * powerOfTwo(cols) / width, WARP);
    }

    /** For reflections: a lane per column if that fits registers. */
    static Team byColumns(ElementType type, int rows, int cols) {
        return fitsRegisters(type, cols, rows) ? new Team(powerOfTwo(cols), 1) : inMemory(type, rows, cols);
    }

    /** For Jacobi: as for reflections, but in memory a group takes two columns, unless the QR before it dominates. */
    static Team byPairs(ElementType type, int rows, int cols) {
        boolean pairs = !fitsRegisters(type, cols, rows) && rows < 2 * cols;
        return pairs ? inMemory(type, rows, (cols + 1) / 2) : byColumns(type, rows, cols);
    }

    /** For Cholesky and substitution, which need no more threads than rows. */
    static Team threadPerRow(int rows) {
        return new Team(powerOfTwo(rows), 1);
    }

    /** Whether a team takes right-hand sides in turn, since with one for each thread most would idle. */
    static boolean spreadsSides(int order, int sides) {
        return sides <= Math.max(1, order / 8);
    }

    /** The columns that a team reflects at once. */
    static int reflectedPanel(int cols) {
        return Math.min(powerOfTwo(Math.max(cols, SIDES_PER_PANEL)), WARP);
    }

    /** The side of the blocks in which a product is formed. Two of 32x32 leave room for a dozen teams at once. */
    static int productBlock(int longestSide) {
        return Math.min(powerOfTwo(Math.max(longestSide, 2)), WARP);
    }

    /** The side of a thread's share of a block: the larger, the fewer reads of shared memory. */
    static int productSpan(int block) {
        return block >= 16 ? 4 : 2;
    }

    /** The same for a whole matrix of this order, whose size class it must divide. */
    static int squareSpan(int order) {
        return Math.min(Integer.lowestOneBit(bound(order)), order > 8 ? 4 : 2);
    }

    /** The threads that share the entries of a matrix: a few each, in so few classes that little is compiled. */
    static int threadsForEntries(Shape shape) {
        return shape.size() <= WARP ? 4 : shape.size() <= 8 * WARP ? WARP : 8 * WARP;
    }

    /** Whether a product's inner dimension is too long for one running sum, whose error grows with it. */
    public static boolean restartsSums(int terms) {
        return terms > MOST_SHORT_SIDE;
    }

    private static boolean fitsRegisters(ElementType type, int lines, int length) {
        return lines <= WARP && length <= WARP && bound(length) * type.bytes() <= REGISTER_BYTES;
    }

    private static Team inMemory(ElementType type, int rows, int groups) {
        int lanes = Math.min(powerOfTwo(bound(rows) * type.bytes() / LANE_BYTES), WARP);
        return new Team(Math.min(lanes * powerOfTwo(groups), MOST_THREADS), lanes);
    }
}
