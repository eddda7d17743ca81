// Solves with the R of a QR factorisation, whose diagonal is real, and the test of its rank.
#pragma once
#include "matrix.cuh"

namespace sheaf {

// Substitution by columns, in place, with R or R^H. resolve(j, rest) gives unknown j from what is left of equation j.
// Each thread resolves the unknown that it needs for itself, so a step has one barrier.
template <class Team, class T, class Resolve>
__device__ void substitute(Matrix<T> r, bool adjoint, Matrix<T> c, Resolve resolve) {
    int n = c.rows;
#pragma unroll 1
    for (int step = 0; step < n - 1; step++) {
        int j = adjoint ? step : n - 1 - step;
        Team::eachEntry(n - 1 - step, c.cols, [&](int row, int col) {
            int i = adjoint ? j + 1 + row : row;
            c(i, col) = madd(adjoint ? -conj(r(j, i)) : -r(i, j), resolve(j, c(j, col)), c(i, col));
        });
        Team::sync();
    }
    Team::eachEntry(n, c.cols, [&](int j, int col) { c(j, col) = resolve(j, c(j, col)); });
    Team::sync();
}

// c = R^-1 c, or R^-H c.
template <class Team, class T>
__device__ void solveTriangle(Matrix<T> r, bool adjoint, Matrix<T> c) {
    substitute<Team>(r, adjoint, c, [&](int j, T rest) { return rest / real(r(j, j)); });
}

// Whether the smallest singular value of R, with its columns scaled to unit length, is at most the threshold.
// `norms` and the column `probe` are scratch, with an entry for each column of R.
template <class Team, class T>
__device__ bool isDeficient(Matrix<T> r, Real<T> threshold, Real<T>* norms, Matrix<T> probe) {
    using R = Real<T>;
    using Warp = typename Team::Warp;
    int n = r.cols;
    Team::sumColumns(
        0, n, n, [&](int i, int j) { return i <= j ? abs2(r(i, j)) : R(0); },
        [&](int j, R squared) { norms[j] = sqrt(squared); });
    Team::sync();

    // With unit columns the other singular values multiply to less than sqrt(e), so a sizeable determinant is proof.
    R determinant =
        Warp::fold(0, n, R(1), [&](int j) { return abs1(r(j, j)) / norms[j]; }, [](R a, R b) { return a * b; });
    bool doubtful = !(determinant > 2 * threshold);
    if (!Team::anyInStep(doubtful)) return false;

    // LINPACK's estimate: R^H y = e, with each unit entry of e chosen to make y grow; R z = y; sigma is near |y| / |z|.
    fill<Team>(probe, [](int, int) { return T(0); });
    substitute<Team>(r, true, probe,
                     [&](int j, T rest) { return (rest + direction(rest) * norms[j]) / real(r(j, j)); });
    R yy = Warp::sum(0, n, [&](int j) { return abs2(probe(j, 0)); });
    Team::sync();
    solveTriangle<Team>(r, false, probe);
    R zz = Warp::sum(0, n, [&](int j) { return abs2(probe(j, 0) * norms[j]); });
    Team::sync();
    return doubtful && !(sqrt(yy / zz) > threshold);
}

}  // namespace sheaf
