// LU. Option: pivoting.
#pragma once
#include "call.cuh"
#include "elimination.cuh"

namespace sheaf {

// Writes lu, pivots, permutation and info, and returns the status of a finite input.
template <class Team, class T>
__device__ int storeLu(const Task& task, Matrix<T> a, const int* pivots, const int* permutation, Breakdown breakdown) {
    int k = smaller(a.rows, a.cols);
    bool undefined = Team::any(breakdown.undefined);
    bool finite = store<Team>(task.output<T>(0, a.rows, a.cols),
                              [&](int i, int j) { return undefined ? notANumber<T>() : a(i, j); });
    Team::each(k, [&](int j) { task.output<int>(1, k)(j, 0) = pivots[j] + 1; });
    Team::each(a.rows, [&](int i) { task.output<int>(2, a.rows)(i, 0) = permutation[i]; });
    if (Team::leads()) task.output<int>(3, 1)(0, 0) = breakdown.info;
    if (!finite && !undefined) return OVERFLOWED;
    return breakdown.info == 0 ? OK : SINGULAR | KEEPS_OUTPUTS;
}

template <class T, class Size>
struct Lu {
    using Entry = T;
    using Team = typename Size::Team;
    using Cold = Unused;

    struct Hot {
        Storage<T, Size::ROWS, Size::COLS, Team> a;
        int pivots[smaller(Size::ROWS, Size::COLS)], permutation[Size::ROWS];
    };

    static __device__ int run(const Task& task, Hot& hot, Cold&) {
        auto a = hot.a.tile(Size::rows(task), Size::cols(task));
        bool finite = load<Team>(a, task.argument<T>(0, a.rows, a.cols));
        Breakdown breakdown = eliminate<Team>(a, hot.pivots, hot.permutation, task.call.options[0]);
        int status = storeLu<Team>(task, a, hot.pivots, hot.permutation, breakdown);
        return finite ? status : NON_FINITE;
    }
};

}  // namespace sheaf
