// Matrices of which only a triangle is given.
#pragma once
#include "matrix.cuh"

namespace sheaf {

// Copies the entries of an argument for which reads(i, j), a triangle, holds, and zeros for the others.
// Returns whether they are finite.
template <class Team, class T, class Reads>
__device__ bool loadTriangle(Matrix<T> target, Matrix<const T> source, Reads reads) {
    bool finite = true;
    eachRun<Team, T, 8>(source, [&](int i, int j, auto run) {
        int last = j + sizeof(run) / sizeof(T) - 1;
        if (reads(i, j) || reads(i, last)) run = reinterpret_cast<const decltype(run)&>(source(i, j));
#pragma unroll
        for (T x : run.entries) {
            T kept = reads(i, j) ? x : T(0);
            finite &= isFinite(kept);
            target(i, j++) = kept;
        }
    });
    Team::sync();
    return !Team::any(!finite);
}

// Completes the Hermitian matrix that has a's lower triangle.
template <class Team, class T>
__device__ void mirrorLower(Matrix<T> a) {
    Team::eachEntry(a.rows, a.cols, [&](int i, int j) {
        if (i <= j) a(i, j) = i == j ? T(real(a(i, i))) : conj(a(j, i));
    });
    Team::sync();
}

}  // namespace sheaf
