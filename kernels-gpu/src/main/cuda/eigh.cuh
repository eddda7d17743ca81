// The Hermitian eigenproblem. Extra: the pairs kept. Threshold: that of the sign rule.
// Options: whether the lower triangle is read, whether to write vectors, whether the values descend.
//
// With sigma above |A|, A + sigma I is positive definite, so its SVD is V (W + sigma I) V^H. It is also well
// conditioned, so the columns that one-sided Jacobi leaves need only be normalised.
#pragma once
#include "svd.cuh"
#include "triangle.cuh"

namespace sheaf {

template <class T, class Size>
struct Eigh {
    using Entry = T;
    using R = Real<T>;
    using Team = typename Size::Team;
    using Cold = Unused;

    struct Hot {
        Spectrum<T, Size::ROWS, Team> spectrum;
        int exponents[Size::ROWS];
    };

    static __device__ int run(const Task& task, Hot& hot, Cold&) {
        int n = Size::rows(task), kept = task.call.extra;
        bool lower = task.call.options[0], vectors = task.call.options[1], descending = task.call.options[2];
        auto& spectrum = hot.spectrum;
        Matrix<T> a = spectrum.w.tile(n, n);
        bool finite =
            loadTriangle<Team>(a, task.argument<T>(0, n, n), [&](int i, int j) { return lower ? i >= j : i <= j; });
        mirrorLower<Team>(lower ? a : a.transposed());
        equilibrate<Team>(a, hot.exponents, Scaling::UNIFORM);

        // Subnormal input is still small after equilibration, and Jacobi would take it for noise.
        R norm = frobeniusNorm(a, spectrum.norms);
        int e = norm > 0 ? clampExponent<T>(exponent(norm)) : 0;
        R scale = powerOfTwo<T>(-e), sigma = norm > 0 ? R(1.25) * norm * scale : 1;
        // The spectrum starts from the adjoint, so this has each thread overwrite just the entry that it reads.
        bool converged =
            spectrum.compute(n, [&](int i, int j) { return conj(a(j, i)) * scale + T(i == j ? sigma : 0); });

        auto place = [&](int j) { return descending ? j : n - 1 - j; };
        bool fits = store<Team>(task.output<R>(0, kept), [&](int j, int) {
            return shift(spectrum.value(place(j)) - sigma, e + hot.exponents[0]);
        });
        if (vectors) {
            fixSigns<Team>(a.corner(0, 0), a, task.call.threshold);
            store<Team>(task.output<T>(1, n, kept), [&](int i, int j) {
                return a(i, spectrum.order[place(j)]) / (spectrum.value(place(j)) * HEADROOM);
            });
        }
        return !finite ? NON_FINITE : !converged ? NO_CONVERGENCE : fits ? OK : OVERFLOWED;
    }

    // `squares` is scratch, with an entry for each column.
    static __device__ R frobeniusNorm(Matrix<T> a, R* squares) {
        Team::sumColumns(
            0, a.cols, a.rows, [&](int i, int j) { return abs2(a(i, j)); }, [&](int j, R sum) { squares[j] = sum; });
        Team::sync();
        return sqrt(Team::Warp::sum(0, a.cols, [&](int j) { return squares[j]; }));
    }
};

}  // namespace sheaf
