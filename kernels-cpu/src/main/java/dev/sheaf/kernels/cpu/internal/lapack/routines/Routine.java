package dev.sheaf.kernels.cpu.internal.lapack.routines;

import java.util.List;

/** A routine of LAPACK or BLAS, bound to its operands. */
public interface Routine {
    /** Routines that cannot fail, one after the other. */
    static Routine inTurn(List<Routine> steps) {
        return () -> {
            steps.forEach(Routine::run);
            return 0;
        };
    }

    /** Work in Java, as a step among routines. */
    static Routine of(Runnable work) {
        return () -> {
            work.run();
            return 0;
        };
    }

    /** Runs it and returns LAPACK's {@code info}. */
    int call();

    /** Runs it and returns {@code info}, which is 0 or tells where it failed. */
    default int info() {
        int info = call();
        if (info < 0) {
            throw new IllegalStateException("LAPACK rejected argument " + -info);
        }
        return info;
    }

    /** Runs it and tells whether it succeeded. */
    default boolean run() {
        return info() == 0;
    }
}
