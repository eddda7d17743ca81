// Householder QR of an equilibrated matrix, stored as LAPACK's geqrf: Q = H_0 H_1 ..., H_j = I - tau_j v_j v_j^H, with
// R on and above the diagonal and v_j below it, its leading 1 implied.
#pragma once
#include "matrix.cuh"

namespace sheaf {

// larfg: H^H (alpha, x) = (beta, 0), where v = (1, scale x) and beta is real.
template <class T>
struct Reflector {
    T tau = 0, scale = 0;
    Real<T> beta;

    __device__ Reflector(T alpha, Real<T> tailSquared) : beta(real(alpha)) {
        // A column whose squares underflow would give an H that is not unitary. It is far below eps, and is dropped.
        constexpr Real<T> NEGLIGIBLE = Traits<T>::SAFE_MIN / Traits<T>::EPS;
        Real<T> squared = abs2(alpha) + tailSquared;
        if ((tailSquared == 0 && imag(alpha) == 0) || squared < NEGLIGIBLE) return;
        beta = -copysign(sqrt(squared), real(alpha));
        T head = alpha - T(beta);
        tau = -head / beta;
        scale = conj(head) / abs2(head);
    }
};

// Columns from `first` on of c become (I - weight u u^H) c, where u is `head` in row j, and column j of v below it.
template <class Team, class T>
__device__ void reflect(Matrix<T> v, int j, T head, T weight, Matrix<T> c, int first) {
    using Group = typename Team::Group;
    bool holdsHead = Group::lane() == 0;
    Team::eachColumn(first, c.cols, c.rows, [&](int col, int rows) {
        T sum = holdsHead && rows > 0 ? conj(head) * c(j, col) : T(0);
        Group::template each<4>(j + 1, rows, [&](int i) { sum = madd(conj(v(i, j)), c(i, col), sum); });
        T scale = -weight * Group::total(sum);
        if (holdsHead && rows > 0) c(j, col) = madd(head, scale, c(j, col));
        Group::addMultiple(&c(0, col), j + 1, rows, [&](int i) { return v(i, j); }, scale);
    });
    Team::sync();
}

// Calls choose(j) before step j, to let it swap another column into place.
template <class Team, class T, class Choose>
__device__ void factorQrInMemory(Matrix<T> a, T* tau, Choose choose) {
#pragma unroll 1
    for (int j = 0; j < smaller(a.rows, a.cols); j++) {
        choose(j);
        // Every group derives the reflector, and applies it unscaled: a step then needs one barrier.
        T alpha = a(j, j);
        Reflector<T> h(alpha, Team::Group::sum(j + 1, a.rows, [&](int i) { return abs2(a(i, j)); }));
        reflect<Team>(a, j, alpha - T(h.beta), conj(h.tau) * abs2(h.scale), a, j + 1);
        Team::each(a.rows - j, [&](int i) { a(j + i, j) = i == 0 ? T(h.beta) : a(j + i, j) * h.scale; });
        if (Team::leads()) tau[j] = h.tau;
    }
    Team::sync();
}

// orgqr: replaces k reflectors by the leading q.cols columns of Q.
template <class Team, class T>
__device__ void formQInMemory(Matrix<T> q, const T* tau, int k) {
    fill<Team>(q.columns(k, q.cols - k), [&](int i, int j) { return T(i == k + j); });
#pragma unroll 1
    for (int j = k - 1; j >= 0; j--) {
        reflect<Team>(q, j, T(1), tau[j], q, j + 1);
        Team::each(q.rows, [&](int i) { q(i, j) = i < j ? T(0) : i == j ? T(1) - tau[j] : -tau[j] * q(i, j); });
        Team::sync();
    }
}

// ormqr from the left: c = Q c, or Q^H c.
template <class Team, class T>
__device__ void applyQ(Matrix<T> reflectors, const T* tau, Matrix<T> c, bool adjoint) {
#pragma unroll 1
    for (int step = 0; step < reflectors.cols; step++) {
        int j = adjoint ? step : reflectors.cols - 1 - step;
        reflect<Team>(reflectors, j, T(1), adjoint ? conj(tau[j]) : tau[j], c, 0);
    }
}

// A column in the registers of one group, its rows dealt out in turn and padded with zeros to ROWS.
//
// Registers cannot be indexed at run time, and unrolling every step takes the compiler many seconds. So steps come in a
// few stages, each with its own code: that skips the rows above the stage, and masks those that the stage passes.
template <class Team, class T, int ROWS, int COLS>
struct Column {
    using Group = typename Team::Group;
    static constexpr int LANES = Team::LANES, DEPTH = (ROWS + LANES - 1) / LANES, STEPS = smaller(ROWS, COLS);
    static constexpr int STAGE = ROWS * STEPS <= 64 ? 1 : (ROWS + 3) / 4, STAGES = (STEPS + STAGE - 1) / STAGE;

    // Up to 64 registers for the column and as many for a reflector, or half that in the largest blocks.
    static constexpr bool FITS = COLS <= Team::GROUPS && DEPTH * sizeof(T) <= (Team::SIZE > 256 ? 128 : 256);

    Matrix<T> a;
    T x[DEPTH];

    static __device__ int row(int d) { return d * LANES + Group::lane(); }

    // Whether x[d] lies below step j, which at compile time is known for all but the rows that the stage passes.
    static __device__ bool isBelow(int stage, int j, int d) {
        return d * LANES >= smaller((stage + 1) * STAGE, STEPS) || row(d) > j;
    }

    // Whether any column in this warp is `first` or later.
    static __device__ bool warpReaches(int first) { return (Team::rank() | (WARP - 1)) / LANES >= first; }

    template <class Visit>
    static __device__ __forceinline__ void eachRow(int stage, Visit visit) {
#pragma unroll
        for (int d = stage * STAGE / LANES; d < DEPTH; d++) visit(d);
    }

    __device__ __forceinline__ void write(int stage) const {
        eachRow(stage, [&](int d) {
            if (row(d) < ROWS) a(row(d), Team::group()) = x[d];
        });
    }

    // Turns column j into its reflector, and publishes that.
    __device__ __forceinline__ void makeReflector(int stage, int j, T* tau) {
        Real<T> squares[2] = {0, 0};
        T alpha = 0;
        eachRow(stage, [&](int d) {
            if (isBelow(stage, j, d)) {
                squares[d % 2] += abs2(x[d]);
            } else if (row(d) == j) {
                alpha = x[d];
            }
        });
        Real<T> tailSquared = Group::total(squares[0] + squares[1]);
        if constexpr (LANES > 1) alpha = Group::from(j, alpha);
        if (Team::group() != j) return;
        Reflector<T> h(alpha, tailSquared);
        if (Group::lane() == 0) tau[j] = h.tau;
        eachRow(stage, [&](int d) { x[d] = isBelow(stage, j, d) ? x[d] * h.scale : row(d) == j ? T(h.beta) : x[d]; });
        write(stage);
    }

    // x = (I - tau v_j v_j^H) x, in the columns from `first` on. Shared memory broadcasts v_j to a warp's groups.
    __device__ __forceinline__ void reflect(int stage, int j, T tau, int first) {
        T v[DEPTH], sums[2] = {0, 0};
        eachRow(stage, [&](int d) {
            v[d] = isBelow(stage, j, d) && row(d) < ROWS ? a(row(d), j) : T(!isBelow(stage, j, d) && row(d) == j);
            sums[d % 2] = madd(conj(v[d]), x[d], sums[d % 2]);
        });
        T scale = -tau * Group::total(sums[0] + sums[1]);
        if (Team::group() >= first) eachRow(stage, [&](int d) { x[d] = madd(v[d], scale, x[d]); });
    }

    __device__ void factor(T* tau) {
        int col = Team::group(), k = smaller(a.rows, a.cols);
        eachRow(0, [&](int d) { x[d] = col < a.cols && row(d) < a.rows ? a(row(d), col) : T(0); });
#pragma unroll
        for (int stage = 0; stage < STAGES; stage++) {
#pragma unroll 1
            for (int j = stage * STAGE; j < smaller((stage + 1) * STAGE, k); j++) {
                if (Team::rank() / WARP == j * LANES / WARP) makeReflector(stage, j, tau);
                Team::sync();
                if (j + 1 < a.cols && warpReaches(j + 1)) reflect(stage, j, conj(tau[j]), j + 1);
            }
        }
        finish();
    }

    // Column c of Q is H_0 H_1 ... e_c.
    __device__ void formQ(const T* tau, int k) {
        if (Team::group() < k) Group::each(a.rows, ROWS, [&](int i) { a(i, Team::group()) = 0; });
        Team::sync();
        eachRow(0, [&](int d) { x[d] = T(row(d) == Team::group()); });
#pragma unroll
        for (int stage = STAGES - 1; stage >= 0; stage--) {
#pragma unroll 1
            for (int j = smaller((stage + 1) * STAGE, k) - 1; j >= stage * STAGE; j--) {
                if (warpReaches(j)) reflect(stage, j, tau[j], 0);
            }
        }
        finish();
    }

    __device__ __forceinline__ void finish() const {
        Team::sync();
        if (Team::group() < a.cols) write(0);
        Team::sync();
    }
};

template <class Team, class T, int ROWS, int COLS>
__device__ void factorQr(Tile<T, ROWS, COLS> a, T* tau) {
    if constexpr (Column<Team, T, ROWS, COLS>::FITS) {
        Column<Team, T, ROWS, COLS>{a}.factor(tau);
    } else {
        factorQrInMemory<Team>(a, tau, [](int) {});
    }
}

template <class Team, class T, int ROWS, int COLS>
__device__ void formQ(Tile<T, ROWS, COLS> q, const T* tau, int k) {
    if constexpr (Column<Team, T, ROWS, COLS>::FITS) {
        Column<Team, T, ROWS, COLS>{q}.formQ(tau, k);
    } else {
        formQInMemory<Team>(q, tau, k);
    }
}

}  // namespace sheaf
