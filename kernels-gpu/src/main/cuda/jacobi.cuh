// One-sided Jacobi: rotates pairs of columns of a square W until all are orthogonal. Started from W = S^H, it ends at
// V Sigma, where S = U Sigma V^H. The rotations are not accumulated, which halves the work; callers get U from S V.
#pragma once
#include "householder.cuh"

namespace sheaf {

// W starts as an equilibrated matrix times this, so that fourth powers of its entries are normal in single precision.
constexpr int HEADROOM = 1 << 12;

// (x, y) becomes (c x - conj(s) y, s x + c y), which makes the two orthogonal.
template <class T>
struct Rotation {
    using R = Real<T>;
    R c = 1;
    T s = 0;
    bool needed;
    bool disturbs = false;  // whether it can undo the orthogonality of other pairs

    // From x^H x, y^H y and x^H y, for columns of n entries.
    __device__ Rotation(R xx, R yy, T xy, int n) {
        // A column that is rounding noise would be rotated for ever.
        constexpr R EPS = Traits<T>::EPS, NOISE = EPS * HEADROOM / 8;
        R overlap = abs2(xy), product = xx * yy;
        needed = overlap > n * EPS * EPS * product && xx > NOISE * NOISE && yy > NOISE * NOISE;
        if (!needed) return;
        // cos 2t = |gap| / hypot(gap, |xy|). One Newton step restores c^2 + |s|^2 = 1, or the norms would drift.
        R gap = (yy - xx) / 2, inverseHypot = rsqrt(fma(gap, gap, overlap));
        R cSquared = fma(fabs(gap), inverseHypot / 2, R(0.5)), inverseC = rsqrt(cSquared);
        s = xy * copysign(inverseHypot / 2 * inverseC, gap);
        c = cSquared * inverseC;
        c = fma(fma(-c, c, R(1)) - abs2(s), inverseC / 2, c);
        // Other pairs change by angle times cosine. When n such terms stay below eps, no sweep need confirm this one.
        disturbs = n * abs2(s) > EPS || n * overlap > EPS * product;
    }
};

// A round-robin tournament. With `seats` odd, round r pairs columns whose sum is 2r modulo seats, and column r itself
// with column `seats`, which exists when n is even.
struct Tournament {
    int seats;

    __device__ explicit Tournament(int n) : seats((n - 1) | 1) {}

    __device__ int wrap(int j) const { return j < 0 ? j + seats : j >= seats ? j - seats : j; }
    __device__ int partner(int round, int j) const {
        return j == seats ? round : j == round ? seats : wrap(2 * round - j);
    }
};

constexpr int MAX_SWEEPS = 60;

// Repeats sweep(active), which says whether this thread disturbed anything, until the matrix has settled.
template <class Team, class Sweep>
__device__ __forceinline__ bool sweepUntilSettled(Sweep sweep) {
    bool active = true;
#pragma unroll 1
    for (int count = 0; count < MAX_SWEEPS && Team::anyInStep(active); count++) active = Team::any(sweep(active));
    return !active;
}

// A column per lane. Partners trade columns, and each computes its own half of the rotation.
template <class Team, class T, int N>
__device__ bool orthogonalizeInRegisters(Tile<T, N, N> w) {
    using Warp = typename Team::Warp;
    int n = w.cols, lane = Team::rank();
    Tournament tournament(n);
    T x[N], y[N];
#pragma unroll
    for (int i = 0; i < N; i++) x[i] = lane < n && i < n ? w(i, lane) : T(0);
    bool settled = sweepUntilSettled<Team>([&](bool active) {
        bool disturbed = false;
#pragma unroll 1
        for (int round = 0; round < tournament.seats; round++) {
            int partner = lane < n ? tournament.partner(round, lane) : n;
            bool paired = partner < n, first = lane < partner;
            Real<T> mine = 0;
            T overlap = 0;
#pragma unroll
            for (int i = 0; i < N; i++) {
                y[i] = Warp::from(partner, x[i]);
                mine += abs2(x[i]);
                overlap = madd(conj(x[i]), y[i], overlap);
            }
            // Both lanes must derive the same rotation, to the bit.
            Real<T> theirs = Warp::from(partner, mine);
            overlap = Warp::from(smaller(lane, partner), overlap);
            Rotation<T> rotation(first ? mine : theirs, first ? theirs : mine, overlap, n);
            if (active && paired && rotation.needed) {
                T s = first ? -conj(rotation.s) : rotation.s;
#pragma unroll
                for (int i = 0; i < N; i++) x[i] = madd(s, y[i], x[i] * rotation.c);
                disturbed |= rotation.disturbs;
            }
        }
        return disturbed;
    });
    if (lane < n) {
#pragma unroll
        for (int i = 0; i < N; i++) w(i, lane) = x[i];
    }
    Team::sync();
    return settled;
}

// A pair per group, held in registers between its products and its rotation.
template <class Team, class T, int N>
__device__ bool orthogonalizeInMemory(Tile<T, N, N> w) {
    using Group = typename Team::Group;
    constexpr int DEPTH = (N + Team::LANES - 1) / Team::LANES;
    int n = w.cols;
    Tournament tournament(n);
    return sweepUntilSettled<Team>([&](bool active) {
        bool disturbed = false;
#pragma unroll 1
        for (int round = 0; round < tournament.seats; round++) {
            Team::eachColumn(n % 2, (n + 1) / 2, n, [&](int pair, int rows) {
                int p = tournament.wrap(round + pair), q = tournament.partner(round, p);
                T x[DEPTH], y[DEPTH], xy = 0;
                Real<T> xx = 0, yy = 0;
#pragma unroll
                for (int d = 0, i = Group::lane(); d < DEPTH; d++, i += Team::LANES) {
                    x[d] = i < rows ? w(i, p) : T(0);
                    y[d] = i < rows ? w(i, q) : T(0);
                    xx += abs2(x[d]);
                    yy += abs2(y[d]);
                    xy = madd(conj(x[d]), y[d], xy);
                }
                Rotation<T> rotation(Group::total(xx), Group::total(yy), Group::total(xy), n);
                if (!active || !rotation.needed) return;
                disturbed |= rotation.disturbs;
#pragma unroll
                for (int d = 0, i = Group::lane(); d < DEPTH; d++, i += Team::LANES) {
                    if (i >= rows) continue;
                    w(i, p) = madd(-conj(rotation.s), y[d], x[d] * rotation.c);
                    w(i, q) = madd(rotation.s, x[d], y[d] * rotation.c);
                }
            });
            Team::sync();
        }
        return disturbed;
    });
}

// The singular values and right singular vectors of an equilibrated square matrix S.
template <class T, int N, class Team>
struct Spectrum {
    Storage<T, N, N, Team> w;
    T tau[N];
    Real<T> norms[N];
    int order[N];

    // Returns whether the iteration converged.
    template <class Entry>
    __device__ bool compute(int n, Entry s) {
        auto columns = w.tile(n, n);
        fill<Team>(columns, [&](int i, int j) { return conj(s(j, i)) * Real<T>(HEADROOM); });
        bool converged;
        if constexpr (Tile<T, N, N>::template COLUMN_PER_LANE<Team>) {
            converged = orthogonalizeInRegisters<Team>(columns);
        } else {
            converged = orthogonalizeInMemory<Team>(columns);
        }
        Team::sumColumns(
            0, n, n, [&](int i, int j) { return abs2(columns(i, j)); },
            [&](int j, Real<T> squared) { norms[j] = sqrt(squared) / HEADROOM; });
        Team::sync();
        // A column's place is the number of columns that come before it.
        Team::each(n, [&](int j) {
            auto key = orderKey(norms[j]);
            int place = 0;
#pragma unroll 1
            for (int c = 0; c < n; c++) place += orderKey(norms[c]) > key - (c < j);
            order[place] = j;
        });
        Team::sync();
        return converged;
    }

    // The singular values, descending.
    __device__ Real<T> value(int j) const { return norms[order[j]]; }

    // V is the Q of the sorted columns. Unlike dividing by the norms, that also completes the basis of a singular S.
    __device__ Matrix<T> rightVectors(int n, Matrix<T> spare) {
        auto v = w.tile(n, n);
        fill<Team>(spare.corner(n, n), [&](int i, int j) { return v(i, order[j]); });
        fill<Team>(v, spare);
        factorQr<Team>(v, tau);
        formQ<Team>(v, tau, n);
        return v;
    }
};

}  // namespace sheaf
