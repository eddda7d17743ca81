// Applies Q or Q^H from the left to c, which is C, perhaps transposed, perhaps conjugated. Extra: the columns of c.
// Options: the number of reflectors, whether Q^H is applied, c is transposed, c is conjugated.
#pragma once
#include "call.cuh"
#include "householder.cuh"
#include "triangle.cuh"

namespace sheaf {

// c passes through the workspace Size::EXTRA columns at a time.
template <class T, class Size>
struct Ormqr {
    using Entry = T;
    using Team = typename Size::Team;
    static constexpr int PANEL = Size::EXTRA;

    struct Hot {
        Storage<T, Size::ROWS, PANEL, Team> panel;
        T tau[Size::COLS];
        int exponents[PANEL];
    };

    struct Cold {
        Storage<T, Size::ROWS, Size::COLS, Team> reflectors;
    };

    static __device__ int run(const Task& task, Hot& hot, Cold& cold) {
        int m = Size::rows(task), width = task.call.extra, k = task.call.options[0];
        bool adjoint = task.call.options[1], right = task.call.options[2], conjugated = task.call.options[3];
        auto reflectors = cold.reflectors.tile(m, k);
        bool finite = loadTriangle<Team>(reflectors, task.argument<T>(0, m, Size::cols(task)).corner(m, k),
                                         [](int i, int j) { return i > j; });
        finite &= load<Team>(Matrix<T>{hot.tau, k, 1, 1, 1}, task.argument<T>(1, k, 1));

        auto c = right ? task.argument<T>(2, width, m).transposed() : task.argument<T>(2, m, width);
        auto product = right ? task.output<T>(0, width, m).transposed() : task.output<T>(0, m, width);
        bool fits = true;
#pragma unroll 1
        for (int first = 0; first < width; first += PANEL) {
            auto panel = hot.panel.tile(m, smaller(PANEL, width - first));
            finite &= load<Team>(panel, c.columns(first, panel.cols));
            if (conjugated) fill<Team>(panel, [&](int i, int j) { return conj(panel(i, j)); });
            equilibrate<Team>(panel, hot.exponents, Scaling::BY_COLUMN);
            applyQ<Team>(reflectors, hot.tau, panel, adjoint);
            fits &= store<Team>(product.columns(first, panel.cols), [&](int i, int j) {
                return (conjugated ? conj(panel(i, j)) : panel(i, j)) * powerOfTwo<T>(hot.exponents[j]);
            });
        }
        return !finite ? NON_FINITE : fits ? OK : OVERFLOWED;
    }
};

}  // namespace sheaf
