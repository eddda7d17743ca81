// Triangular solve, as M y = c: M is A or A^T, and c and y are B and X, perhaps transposed, perhaps conjugated.
// Extra: the columns of c. Options: whether A is lower, its diagonal is unit, M is A^T, c is transposed, c is
// conjugated.
#pragma once
#include "call.cuh"
#include "substitution.cuh"
#include "triangle.cuh"

namespace sheaf {

// With its rows and columns in reverse order, an upper triangle is a lower one.
template <class T>
__device__ Matrix<T> reversed(Matrix<T> a) {
    return {&a(a.rows - 1, a.cols - 1), a.rows, a.cols, -a.rowStride, -a.colStride};
}

template <class T, class Size, template <class, class, int> class Column>
struct TriangularSolve {
    using Entry = T;
    using Team = typename Size::Team;
    using Cold = Unused;
    static constexpr int N = Size::ROWS;

    struct Hot {
        Storage<T, N, N, Team> l;
        T unknowns[N];
        Real<T> scales[N];
    };

    static __device__ int run(const Task& task, Hot& hot, Cold&) {
        const int* options = task.call.options;
        bool lower = options[0], unit = options[1], transposed = options[2], right = options[3],
             conjugated = options[4];
        int n = Size::rows(task), sides = task.call.extra;
        bool backwards = lower == transposed;
        Matrix<T> l = hot.l.tile(n, n), m = backwards ? reversed(l) : l;
        bool finite = loadTriangle<Team>(transposed ? m.transposed() : m, task.argument<T>(0, n, n),
                                         [&](int i, int j) { return (lower ? i - j : j - i) >= int(unit); });
        bool singular = Team::any(!unit && Team::rank() < n && isZero(l(Team::rank(), Team::rank())));
        shrinkHugeRows(l, hot.scales);

        auto c = right ? task.argument<T>(1, sides, n).transposed() : task.argument<T>(1, n, sides);
        auto y = right ? task.output<T>(0, sides, n).transposed() : task.output<T>(0, n, sides);
        auto row = [&](int i) { return backwards ? n - 1 - i : i; };
        bool fits = true;
        eachSide<Team, Column<Team, T, N>>(sides, hot.unknowns, [&](int j, auto& column) {
            column.each(n, [&](int i, T& x) {
                T entry = c(row(i), j);
                finite &= isFinite(entry);
                x = (conjugated ? conj(entry) : entry) * hot.scales[i];
            });
            column.solveLower(l, unit);
            column.each(n, [&](int i, T& x) {
                fits &= isFinite(x);
                y(row(i), j) = conjugated ? conj(x) : x;
            });
        });
        finite = !Team::any(!finite);
        fits = !Team::any(!fits);
        return !finite ? NON_FINITE : singular ? SINGULAR : fits ? OK : OVERFLOWED;
    }

    // Before the division by a huge diagonal entry, an equation's sum could overflow though its unknown does not.
    static __device__ void shrinkHugeRows(Matrix<T> l, Real<T>* scales) {
        Team::each(l.rows, [&](int i) {
            int e = clampExponent<T>(exponent(l(i, i)));
            scales[i] = powerOfTwo<T>(e > Traits<T>::MAX_EXPONENT / 4 ? -e : 0);
            if (scales[i] == 1) return;
#pragma unroll 1
            for (int j = 0; j <= i; j++) l(i, j) = l(i, j) * scales[i];
        });
        Team::sync();
    }
};

}  // namespace sheaf
