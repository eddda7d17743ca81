package dev.sheaf.kernels.cpu.internal.lanes;

import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Output;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.ops.Cholesky;
import dev.sheaf.kernels.ops.CholeskySolve;
import dev.sheaf.kernels.ops.CholeskyUpdate;
import dev.sheaf.kernels.ops.Eig;
import dev.sheaf.kernels.ops.Gemm;
import dev.sheaf.kernels.ops.Inverse;
import dev.sheaf.kernels.ops.Lstsq;
import dev.sheaf.kernels.ops.LuSolve;
import dev.sheaf.kernels.ops.Matmul;
import dev.sheaf.kernels.ops.Ols;
import dev.sheaf.kernels.ops.OlsOfFactor;
import dev.sheaf.kernels.ops.Polar;
import dev.sheaf.kernels.ops.Qr;
import dev.sheaf.kernels.ops.Schur;
import dev.sheaf.kernels.ops.Solve;
import dev.sheaf.kernels.ops.Svd;
import dev.sheaf.kernels.ops.TriangularSolve;
import java.util.Set;
import java.util.stream.Stream;

/** Every threshold of the lanes tier. None depends on the number of matrices, so none can change a matrix's route. */
public final class LanesTuning {
    /**
     * The largest min(m, n) on lanes. Eight 128x128 matrices of doubles fill an L2 cache of 1 MiB. Lanes are still about twice
     * as fast as LAPACK there, but a matrix with no others of its shape pays for all of them.
     */
    private static final int MAX_ORDER = 128;

    /** The largest Cholesky factor or triangle. There is little arithmetic for each entry, so lanes gain less. */
    private static final int MAX_TRIANGLE_ORDER = 96;

    /** The largest fit that is finished on lanes, and the most columns of A or B that are folded. */
    private static final int MAX_FOLDED_ORDER = 64;

    /**
     * The largest max(m, n) on lanes. A longer column fills LAPACK's vectors by itself and hides the cost of a call, and
     * one tile of such columns no longer stays in the L2 cache.
     */
    private static final int MAX_LENGTH = 2048;

    /** The most entries in any argument or output, such as 1024x32. A pack of them takes 2 MiB at 512 bits. */
    private static final int MAX_ENTRIES = 1 << 15;

    /**
     * The most complex entries in any argument or output. A complex entry takes twice the cache and four times the
     * arithmetic, so OpenBLAS reaches its full speed sooner.
     */
    private static final int MAX_COMPLEX_ENTRIES = 1 << 14;

    /** The largest system whose condition is found on lanes. The inverse takes n^3 steps, an estimate n^2. */
    private static final int MAX_CONDITION_ORDER = 64;

    private static final int MAX_COMPLEX_CONDITION_ORDER = 48;

    /** The most entries in A when a complex product has fewer than THIN columns, and may have to be packed. */
    private static final int MAX_PACKED_COMPLEX_FACTOR = 128;

    /**
     * Sums down a column restart after this many rows. The error of one running sum grows with m, and would pass the
     * 4 eps sqrt(m) at which gels tells dependent columns from independent ones.
     */
    public static final int SUM_BLOCK = 32;

    /**
     * The most multiplications in a product, such as 16x16 by 16x16. Past that the cost of a call is hidden, and BLAS
     * has no bounds to check and may use wider vectors than the JVM.
     */
    private static final int MAX_MULTIPLICATIONS = 1 << 12;

    /** A real product with fewer rows or columns than this is packed, which costs more than multiplying. */
    private static final int THIN = 4;

    /** The most entries in the two factors of such a product together. */
    private static final int MAX_THIN_ENTRIES = 256;

    /** The most entries of a matrix whose SVD shares its sweeps. Past 16x16 they count for less than the cache does. */
    private static final int MAX_PAIRED_ENTRIES = 256;

    /** The longest reflector that fits in the 16 registers of AVX2, beside the row that it meets. */
    private static final int MAX_LENGTH_IN_REGISTERS = 8;

    /** Past this height, the columns of a least-squares problem fill vectors by themselves, and a pack outgrows the L1 cache. */
    private static final int MAX_UNFOLDED_ROWS = 256;

    /** The steps that are kept for a matrix that repeats must fit an array too. */
    private static final int MAX_FOLDED_ENTRIES = 1 << 30;

    /** The SVD and eigh give up after this many sweeps per value. They need about two. */
    public static final int MAX_SWEEPS_PER_VALUE = 30;

    /** The general eigenproblem goes to LAPACK after this many double sweeps per value. It needs about two. */
    public static final int MAX_DOUBLE_SWEEPS_PER_VALUE = 8;

    /** How many times as large as another a row or column may be, before eigenvalues gain from LAPACK's balancing. */
    public static final int MAX_IMBALANCE = 256;

    /** The most that an exponential is halved by its norm alone, which is then 170. A halving that it did not need costs a bit. */
    public static final int MAX_HALVINGS = 7;

    private static final Set<Class<?>> ON_TRIANGLES =
            Set.of(Cholesky.class, CholeskyUpdate.class, CholeskySolve.class, LuSolve.class, TriangularSolve.class);

    private LanesTuning() {}

    /** Whether packs of all the arguments and outputs are small enough to beat LAPACK. */
    static boolean fitsPacks(Problem problem) {
        Shape a = problem.shape();
        return a.min() <= maxOrder(problem) && a.max() <= MAX_LENGTH && mostEntries(problem) <= MAX_ENTRIES;
    }

    private static long mostEntries(Problem problem) {
        return Stream.concat(
                        problem.shapes().stream(), problem.outputs().stream().map(Output::shape))
                .mapToLong(Shape::size)
                .max()
                .orElseThrow();
    }

    private static int maxOrder(Problem problem) {
        Operation operation = problem.operation();
        boolean complex = problem.type().isComplex();
        if (operation instanceof Solve solve && solve.estimateCondition()
                || (complex && operation instanceof Inverse inverse && inverse.estimateCondition())) {
            return complex ? MAX_COMPLEX_CONDITION_ORDER : MAX_CONDITION_ORDER;
        }
        return ON_TRIANGLES.contains(operation.getClass()) ? MAX_TRIANGLE_ORDER : MAX_ORDER;
    }

    /** Whether lanes finish such fits. They have no steps for a penalty. */
    static boolean paysToFinish(Ols model, Shape factor) {
        int order = OlsOfFactor.order(factor);
        return model.penalty().isNone() && !model.takesPenalties() && order > 1 && order <= MAX_FOLDED_ORDER;
    }

    /** Whether lanes still beat LAPACK when a problem that is within the other limits is complex. */
    static boolean paysInComplex(Problem problem) {
        Operation operation = problem.operation();
        Shape a = problem.shape();
        if (operation instanceof Matmul || operation instanceof Gemm) {
            int cols = problem.outputs().get(0).shape().cols();
            return cols < THIN ? a.size() <= MAX_PACKED_COMPLEX_FACTOR : a.size() * cols <= MAX_MULTIPLICATIONS;
        }
        return mostEntries(problem) <= MAX_COMPLEX_ENTRIES;
    }

    /** Whether lanes still beat BLAS when a problem that is within the other limits is real. */
    static boolean paysInReal(Problem problem) {
        int order = problem.shape().rows();
        if (problem.operation() instanceof Eig || problem.operation() instanceof Schur) {
            return order > 1;
        }
        if (problem.operation() instanceof Polar) {
            return order == problem.shape().cols() && sweepsTwoPacks(problem.shape());
        }
        if (!(problem.operation() instanceof Matmul || problem.operation() instanceof Gemm)) {
            return true;
        }
        Shape product = problem.outputs().get(0).shape();
        long entriesOfA = problem.shape().size();
        return product.min() < THIN
                ? entriesOfA + problem.shapes().get(1).size() <= MAX_THIN_ENTRIES
                : entriesOfA * product.cols() <= MAX_MULTIPLICATIONS;
    }

    /**
     * Whether a complex SVD starts with QR. Bidiagonalising takes 4 m n^2 - 4 n^3 / 3 operations, and with QR first 2 m
     * n^2 + 2 n^3, after which the vectors have one more set of reflectors to meet.
     */
    public static boolean reducesToTriangleFirst(Shape a) {
        return a.max() >= 2 * a.min();
    }

    /**
     * The height to which a tall problem may be padded with zeros: one of four in each octave, so at most a quarter more.
     * Reflectors sum their columns from the top, so the bits stay. Least squares in single precision is left out, since
     * it reviews some matrices by a cutoff that depends on their height.
     */
    static int paddedHeight(Problem problem) {
        Operation operation = problem.operation();
        int rows = problem.shape().rows();
        boolean keepsBits = (operation instanceof Qr qr && qr.mode() != Qr.Mode.COMPLETE && !reflectsAsRows(rows))
                || (operation instanceof Svd svd && svd.vectors() != Svd.Vectors.FULL)
                || (operation instanceof Lstsq && !problem.type().isSingle());
        if (!keepsBits || problem.type().isComplex() || rows <= problem.shape().cols()) {
            return rows;
        }
        int step = Math.max(1, Integer.highestOneBit(rows) / 4);
        return (rows + step - 1) / step * step;
    }

    /** Whether a real least-squares problem is folded one matrix at a time, with vectors down its columns. */
    static boolean foldsRows(Problem problem) {
        Shape a = problem.shape();
        return problem.operation() instanceof Lstsq
                && !problem.type().isComplex()
                && a.size() <= MAX_FOLDED_ENTRIES
                && a.rows() > MAX_UNFOLDED_ROWS
                && Math.max(a.cols(), problem.shapes().get(1).cols()) <= MAX_FOLDED_ORDER;
    }

    /** Whether the SVD takes two packs at a time. */
    public static boolean sweepsTwoPacks(Shape a) {
        return a.size() <= MAX_PAIRED_ENTRIES;
    }

    /** Whether columns of this length are laid out as rows, to meet a reflector that stays in registers. */
    public static boolean reflectsAsRows(int length) {
        return length <= MAX_LENGTH_IN_REGISTERS;
    }

    /**
     * Whether LU exchanges rows by blending. That visits every candidate row once for all lanes, where plain swaps
     * visit one row for each lane.
     */
    public static boolean swapsByBlending(int candidateRows, int lanes) {
        return candidateRows <= lanes;
    }
}
