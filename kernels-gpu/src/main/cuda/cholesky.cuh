// Cholesky. Options: whether the factor is the lower one, and whether to symmetrize.
#pragma once
#include "call.cuh"
#include "triangle.cuh"

namespace sheaf {

// potrf on the lower triangle, a row per thread: l_ij = (a_ij - sum over k < j of l_ik conj(l_jk)) / l_jj.
// Returns 0, or the order of the first minor that is not positive. `pivots` is scratch, with an entry for each row.
template <class Team, class T>
__device__ int factorCholesky(Matrix<T> a, Real<T>* pivots) {
    int i = Team::rank(), info = 0;
#pragma unroll 1
    for (int j = 0; j < a.rows; j++) {
        bool active = j <= i && i < a.rows;
        T rest = 0;
        if (active) rest = a(i, j) - dot<T>(j, [&](int k) { return a(i, k); }, [&](int k) { return conj(a(j, k)); });
        if (i == j) pivots[j] = real(rest);
        Team::sync();
        Real<T> pivot = pivots[j], root = sqrt(pivot);
        if (info == 0 && !(pivot > 0)) info = j + 1;
        if (active) a(i, j) = i == j ? T(root) : rest / root;
        Team::sync();
    }
    return info;
}

template <class T, class Size>
struct Cholesky {
    using Entry = T;
    using Team = typename Size::Team;
    using Cold = Unused;

    struct Hot {
        Storage<T, Size::ROWS, Size::ROWS, Team> a;
        Real<T> pivots[Size::ROWS];
    };

    static __device__ int run(const Task& task, Hot& hot, Cold&) {
        int n = Size::rows(task);
        bool lower = task.call.options[0], symmetrize = task.call.options[1];
        auto inFactor = [&](int i, int j) { return lower ? i >= j : i <= j; };

        // If A = U^H U, then the lower factor of A^T is U^T.
        Matrix<T> l = hot.a.tile(n, n), a = lower ? l : l.transposed();
        bool finite = loadTriangle<Team>(a, task.argument<T>(0, n, n),
                                         [&](int i, int j) { return symmetrize || inFactor(i, j); });
        if (symmetrize) {
            Team::eachEntry(n, n, [&](int i, int j) {
                if (i > j) l(i, j) = l(i, j) * Real<T>(0.5) + conj(l(j, i)) * Real<T>(0.5);
            });
            Team::sync();
        }
        int info = factorCholesky<Team>(l, hot.pivots);
        store<Team>(task.output<T>(0, n, n), [&](int i, int j) {
            return info != 0 ? notANumber<T>() : inFactor(i, j) ? a(i, j) : T(0);
        });
        if (Team::leads()) task.output<int>(1, 1)(0, 0) = info;
        return !finite ? NON_FINITE : info == 0 ? OK : NOT_POSITIVE_DEFINITE | KEEPS_OUTPUTS;
    }
};

}  // namespace sheaf
