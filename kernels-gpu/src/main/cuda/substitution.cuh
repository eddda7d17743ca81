// Two ways for a team, with a thread for each of up to N rows, to hold right-hand sides and solve triangles for them.
// Unknowns are quotients, since the reciprocal of a subnormal overflows.
#pragma once
#include "matrix.cuh"

namespace sheaf {

// One column at a time, an entry per thread. This suits few columns.
template <class Team, class T, int N>
struct SpreadColumn {
    static constexpr int AT_ONCE = 1;

    T* unknowns;  // N entries of workspace, through which each unknown reaches the other threads
    T x = 0;

    template <class Visit>
    __device__ void each(int n, Visit visit) {
        if (Team::rank() < n) visit(Team::rank(), x);
    }

    __device__ void solveLower(Matrix<T> l, bool unitDiagonal) { substitute<true>(l, unitDiagonal); }
    __device__ void solveUpper(Matrix<T> u) { substitute<false>(u, false); }

    template <bool LOWER>
    __device__ void substitute(Matrix<T> a, bool unitDiagonal) {
        int i = Team::rank(), n = a.rows;
#pragma unroll 1
        for (int step = 0; step < n; step++) {
            int j = LOWER ? step : n - 1 - step;
            T coefficient = i < n ? a(i, j) : T(0);
            if (i == j) unknowns[j] = x = unitDiagonal ? x : divide(x, coefficient);
            Team::sync();
            if (LOWER ? i > j : i < j) x = madd(-coefficient, unknowns[j], x);
        }
        Team::sync();
    }
};

// A whole column per thread: in registers if it fits 64, else in local memory. The triangle is broadcast to all.
template <class Team, class T, int N>
struct PrivateColumn {
    static constexpr int AT_ONCE = Team::SIZE;

    // Registers cannot be indexed at run time, so loops over them unroll in full.
    static constexpr int UNROLL = N <= WARP && N * sizeof(T) <= 256 ? N : 1;

    T x[N];

    __device__ explicit PrivateColumn(T*) {}

    template <class Visit>
    __device__ __forceinline__ void each(int n, Visit visit) {
#pragma unroll UNROLL
        for (int i = 0; i < N; i++) {
            if (i < n) visit(i, x[i]);
        }
    }

    __device__ __forceinline__ void solveLower(Matrix<T> l, bool unitDiagonal) {
#pragma unroll UNROLL
        for (int i = 0; i < N; i++) {
            if (i >= l.rows) continue;
            T rest = x[i];
#pragma unroll
            for (int j = 0; j < i; j++) rest = madd(-l(i, j), x[j], rest);
            x[i] = unitDiagonal ? rest : divide(rest, l(i, i));
        }
    }

    __device__ __forceinline__ void solveUpper(Matrix<T> u) {
#pragma unroll UNROLL
        for (int j = N - 1; j >= 0; j--) {
            if (j >= u.rows) continue;
            T unknown = x[j] = divide(x[j], u(j, j));
#pragma unroll
            for (int i = 0; i < j; i++) x[i] = madd(-u(i, j), unknown, x[i]);
        }
    }
};

// Calls visit(j, a blank Column) for each j < count.
template <class Team, class Column, class T, class Visit>
__device__ __forceinline__ void eachSide(int count, T* unknowns, Visit visit) {
#pragma unroll 1
    for (int first = 0; first < count; first += Column::AT_ONCE) {
        Column column{unknowns};
        int j = first + Team::rank() % Column::AT_ONCE;
        if (j < count) visit(j, column);
        // This also keeps the compiler from lifting the whole triangle out of the loop, and spilling it.
        Team::sync();
    }
}

}  // namespace sheaf
