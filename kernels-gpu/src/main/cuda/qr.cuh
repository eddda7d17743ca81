// QR. Extra: the columns of Q, which are also the rows of R. Options: mode, pivoting.
#pragma once
#include "call.cuh"
#include "householder.cuh"

namespace sheaf {

// The ordinals of Qr.Mode.
enum QrMode { REDUCED, COMPLETE, R_ONLY, RAW };

__device__ inline bool hasQ(int mode) { return mode == REDUCED || mode == COMPLETE; }

// Writes r, or reflectors and tau, undoing the scaling of the columns. Returns whether they are finite.
template <class Team, class T>
__device__ bool storeTriangle(const Task& task, Matrix<T> a, const T* tau, const int* exponents) {
    int mode = task.call.options[0], k = smaller(a.rows, a.cols);
    if (mode == RAW) Team::each(k, [&](int j) { task.output<T>(1, k)(j, 0) = tau[j]; });
    int rows = mode == RAW || mode == COMPLETE ? a.rows : k;
    return store<Team>(hasQ(mode) ? task.output<T>(1, rows, a.cols) : task.output<T>(0, rows, a.cols),
                       [&](int i, int j) {
                           if (i <= j) return a(i, j) * powerOfTwo<T>(exponents[j]);
                           return mode == RAW ? a(i, j) : T(0);
                       });
}

template <class T, class Size>
struct Qr {
    using Entry = T;
    using Team = typename Size::Team;
    using Cold = Unused;

    struct Hot {
        Storage<T, Size::ROWS, larger(Size::COLS, Size::EXTRA), Team> a;
        T tau[smaller(Size::ROWS, Size::COLS)];
        Real<T> norms[Size::COLS];
        int exponents[Size::COLS], permutation[Size::COLS];
    };

    static __device__ int run(const Task& task, Hot& hot, Cold&) {
        int m = Size::rows(task), n = Size::cols(task), k = smaller(m, n);
        int mode = task.call.options[0];
        auto a = hot.a.tile(m, n);
        bool finite = load<Team>(a, task.argument<T>(0, m, n));
        equilibrate<Team>(a, hot.exponents, Scaling::BY_COLUMN);
        if (task.call.options[1]) {
            factorWithPivoting(a, hot);
            auto permutation = mode == R_ONLY ? task.output<int>(1, n) : task.output<int>(2, n);
            Team::each(n, [&](int j) { permutation(j, 0) = hot.permutation[j]; });
        } else {
            factorQr<Team>(a, hot.tau);
        }
        bool fits = storeTriangle<Team>(task, a, hot.tau, hot.exponents);
        if (hasQ(mode)) {
            auto q = hot.a.tile(m, m > n && mode == COMPLETE ? m : k);
            formQ<Team>(q, hot.tau, k);
            store<Team>(task.output<T>(0, m, q.cols), q);
        }
        return !finite ? NON_FINITE : fits ? OK : OVERFLOWED;
    }

    // geqp3, with the norms summed afresh at each step: downdating them loses digits, and saves only a third.
    static __device__ void factorWithPivoting(Matrix<T> a, Hot& hot) {
        Team::each(a.cols, [&](int j) { hot.permutation[j] = j; });
        int top = Team::Warp::largest(0, a.cols, hot.exponents[0], [&](int j) { return hot.exponents[j]; });
        factorQrInMemory<Team>(a, hot.tau, [&](int j) {
            Team::sumColumns(
                j, a.cols, a.rows - j, [&](int i, int c) { return abs2(a(j + i, c)); },
                [&](int c, Real<T> squared) { hot.norms[c] = shift(sqrt(squared), hot.exponents[c] - top); });
            Team::sync();
            int p = Team::Warp::argmax(j, a.cols, [&](int c) { return hot.norms[c]; });
            Team::each(a.rows, [&](int i) { swap(a(i, j), a(i, p)); });
            if (Team::leads()) {
                swap(hot.exponents[j], hot.exponents[p]);
                swap(hot.permutation[j], hot.permutation[p]);
            }
            Team::sync();
        });
    }
};

}  // namespace sheaf
