package dev.sheaf.kernels.gpu.internal.plan;

/**
 * The calls that solve one large matrix: cuSOLVER and cuBLAS routines on column-major device memory, and the steps of
 * a kernel in {@code large.cuh}. Routines have their real names; complex types get the matching ones.
 */
public interface Library {
    /** The buffers that the kernel's steps know, as in {@code large.cuh}. */
    enum Buffer {
        FACTORS,
        LEFT,
        RIGHT,
        SIDES,
        VALUES,
        TAU,
        INTEGERS,
        SIDE_INTEGERS,
        INFO,
        SCREENING
    }

    /** The kernel's steps, as in {@code large.cuh}. */
    enum Step {
        BEGIN,
        LOAD_SIDES,
        MIDDLE,
        FINISH
    }

    /** The system that {@link #trsm} solves. */
    enum Triangle {
        UPPER,
        UPPER_ADJOINT,
        UNIT_LOWER
    }

    /** A column-major matrix on the device, with {@code stride} entries from one column to the next. */
    record Block(long address, int rows, int cols, int stride, int entryBytes) {
        /** The part that starts at this row and column. */
        public Block part(int row, int col, int height, int width) {
            return new Block(address + (row + (long) col * stride) * entryBytes, height, width, stride, entryBytes);
        }

        /** Its leading rows and columns. */
        public Block corner(int height, int width) {
            return part(0, 0, height, width);
        }

        /** Its memory, as a matrix of another shape. */
        public Block reshaped(int height, int width) {
            return new Block(address, height, width, height, entryBytes);
        }
    }

    /** Gives a buffer room for this many entries of the problem's type. Do so before the first step. */
    Block allocate(Buffer buffer, int rows, int cols);

    /** Whether the first argument is that of the last matrix, whose factors the buffers still hold. */
    boolean repeats();

    /** Runs a step of the kernel. */
    default void step(Step step) {
        step(step, 0);
    }

    /** Runs a step that recurs along the matrix. */
    void step(Step step, int column);

    /** QR, as reflectors. */
    void geqrf(Block a, Block tau);

    /** Replaces the reflectors at the start of {@code q} by Q. */
    void orgqr(Block q, Block tau);

    /** c = Q c, or Q^H c. */
    void ormqr(Block reflectors, Block tau, Block c, boolean adjoint);

    /** The SVD of a tall or square matrix, which it spends. Vectors with no columns are not computed. */
    void gesvd(Block a, Block values, Block u, Block vh);

    /** c = T^-1 c, for a triangle T of {@code a}. */
    void trsm(Block a, Triangle triangle, Block c);

    /** c = alpha a b + beta c, or the same with a^H. */
    void gemm(int alpha, Block a, boolean adjoint, Block b, int beta, Block c);
}
