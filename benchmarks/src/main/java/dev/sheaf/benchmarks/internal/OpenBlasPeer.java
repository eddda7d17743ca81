package dev.sheaf.benchmarks.internal;

import static org.bytedeco.openblas.global.openblas.LAPACKE_dgels_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dgelsd_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dgeqrf_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dgesdd_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dgetrf_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dorgqr_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_sgels_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_sgelsd_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_sgeqrf_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_sgesdd_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_sgetrf_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_sorgqr_work;
import static org.bytedeco.openblas.global.openblas.LAPACK_COL_MAJOR;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.cpu.internal.lapack.OpenBlas;
import java.util.Map;

/** A plain loop over OpenBLAS: the column-major {@code _work} routines, with every native buffer reused. */
final class OpenBlasPeer extends Peer {
    private static final int LAYOUT = LAPACK_COL_MAJOR;
    private static final byte THIN = 'S';
    private static final byte PLAIN = 'N';

    OpenBlasPeer() {
        super(
                "openblas",
                Map.of(
                        Workload.LU, problem -> new Loops(problem).lu(),
                        Workload.QR, problem -> new Loops(problem).qr(),
                        Workload.SVD, problem -> new Loops(problem).svd(),
                        Workload.GELS, problem -> new Loops(problem).gels(),
                        Workload.GELSD, problem -> new Loops(problem).gelsd()));
        OpenBlas.load();
    }

    private interface Routine {
        int call(NativeArray work, int size);
    }

    private static final class Loops {
        private final Problem problem;
        private final boolean single;
        private final int m;
        private final int n;
        private final int k;
        private final int ldb;
        private final NativeArray a;

        Loops(Problem problem) {
            this.problem = problem;
            single = problem.type().isSingle();
            m = problem.shape().rows();
            n = problem.shape().cols();
            k = problem.shape().min();
            ldb = problem.shape().max();
            a = array(m * n);
        }

        Kernel lu() {
            NativeArray ipiv = array(k);
            int[] swaps = new int[k];
            return (arguments, result) -> {
                Batch lu = result.get("lu");
                Batch pivots = result.get("pivots");
                Batch permutation = result.get("permutation");
                int[] info = result.get("info").ints();
                for (int i = 0; i < arguments.get(0).count(); i++) {
                    a.load(arguments.get(0), i);
                    info[i] = single
                            ? LAPACKE_sgetrf_work(LAYOUT, m, n, a.floats, m, ipiv.ints)
                            : LAPACKE_dgetrf_work(LAYOUT, m, n, a.doubles, m, ipiv.ints);
                    a.store(m, lu, i);
                    for (int step = 0; step < k; step++) {
                        swaps[step] = ipiv.getInt(step);
                    }
                    Finishing.storeSwaps(swaps, 1, pivots, permutation, i);
                }
            };
        }

        Kernel qr() {
            NativeArray tau = array(k);
            Runnable geqrf = withWork((work, size) -> single
                    ? LAPACKE_sgeqrf_work(LAYOUT, m, n, a.floats, m, tau.floats, work.floats, size)
                    : LAPACKE_dgeqrf_work(LAYOUT, m, n, a.doubles, m, tau.doubles, work.doubles, size));
            Runnable orgqr = withWork((work, size) -> single
                    ? LAPACKE_sorgqr_work(LAYOUT, m, k, k, a.floats, m, tau.floats, work.floats, size)
                    : LAPACKE_dorgqr_work(LAYOUT, m, k, k, a.doubles, m, tau.doubles, work.doubles, size));
            return (arguments, result) -> {
                Batch q = result.get("q");
                Batch r = result.get("r");
                for (int i = 0; i < arguments.get(0).count(); i++) {
                    a.load(arguments.get(0), i);
                    geqrf.run();
                    a.store(m, r, i);
                    for (int row = 1; row < k; row++) {
                        for (int col = 0; col < row; col++) {
                            Values.set(r.array(), (i * k + row) * n + col, 0);
                        }
                    }
                    orgqr.run();
                    a.store(m, q, i);
                }
            };
        }

        Kernel svd() {
            NativeArray u = array(m * k);
            NativeArray s = array(k);
            NativeArray vh = array(k * n);
            NativeArray iwork = array(8 * k);
            Runnable gesdd = withWork((work, size) -> single
                    ? LAPACKE_sgesdd_work(
                            LAYOUT,
                            THIN,
                            m,
                            n,
                            a.floats,
                            m,
                            s.floats,
                            u.floats,
                            m,
                            vh.floats,
                            k,
                            work.floats,
                            size,
                            iwork.ints)
                    : LAPACKE_dgesdd_work(
                            LAYOUT,
                            THIN,
                            m,
                            n,
                            a.doubles,
                            m,
                            s.doubles,
                            u.doubles,
                            m,
                            vh.doubles,
                            k,
                            work.doubles,
                            size,
                            iwork.ints));
            return (arguments, result) -> {
                Batch us = result.get("u");
                Batch values = result.get("s");
                Batch vhs = result.get("vh");
                for (int i = 0; i < arguments.get(0).count(); i++) {
                    a.load(arguments.get(0), i);
                    gesdd.run();
                    u.store(m, us, i);
                    Values.store(s.fetch(), values, i);
                    vh.store(k, vhs, i);
                }
            };
        }

        Kernel gels() {
            NativeArray b = array(ldb);
            Runnable gels = withWork((work, size) -> single
                    ? LAPACKE_sgels_work(LAYOUT, PLAIN, m, n, 1, a.floats, m, b.floats, ldb, work.floats, size)
                    : LAPACKE_dgels_work(LAYOUT, PLAIN, m, n, 1, a.doubles, m, b.doubles, ldb, work.doubles, size));
            return (arguments, result) -> {
                Batch solutions = result.get("solution");
                for (int i = 0; i < arguments.get(0).count(); i++) {
                    a.load(arguments.get(0), i);
                    b.load(arguments.get(1), i);
                    gels.run();
                    Values.store(b.fetch(), solutions, i);
                }
                Finishing.storeResiduals(arguments, result);
            };
        }

        Kernel gelsd() {
            NativeArray b = array(ldb);
            NativeArray s = array(k);
            NativeArray rank = array(1);
            // 3 k levels + 11 k, and an int allows no more than 32 levels.
            NativeArray iwork = array((3 * Integer.SIZE + 11) * k);
            double rcond = Finishing.cutoff(problem);
            Runnable gelsd = withWork((work, size) -> single
                    ? LAPACKE_sgelsd_work(
                            LAYOUT,
                            m,
                            n,
                            1,
                            a.floats,
                            m,
                            b.floats,
                            ldb,
                            s.floats,
                            (float) rcond,
                            rank.ints,
                            work.floats,
                            size,
                            iwork.ints)
                    : LAPACKE_dgelsd_work(
                            LAYOUT,
                            m,
                            n,
                            1,
                            a.doubles,
                            m,
                            b.doubles,
                            ldb,
                            s.doubles,
                            rcond,
                            rank.ints,
                            work.doubles,
                            size,
                            iwork.ints));
            return (arguments, result) -> {
                Batch solutions = result.get("solution");
                Batch values = result.get("singular_values");
                int[] ranks = result.get("rank").ints();
                for (int i = 0; i < arguments.get(0).count(); i++) {
                    a.load(arguments.get(0), i);
                    b.load(arguments.get(1), i);
                    gelsd.run();
                    Values.store(b.fetch(), solutions, i);
                    Values.store(s.fetch(), values, i);
                    ranks[i] = rank.getInt(0);
                }
                Finishing.storeResiduals(arguments, result);
            };
        }

        private NativeArray array(int length) {
            return new NativeArray(problem.type(), length);
        }

        /** Gives a routine the workspace at which it says it runs best. */
        private Runnable withWork(Routine routine) {
            NativeArray answer = array(1);
            routine.call(answer, -1);
            int size = (int) Values.get(answer.fetch(), 0);
            NativeArray work = array(size);
            return () -> routine.call(work, size);
        }
    }
}
