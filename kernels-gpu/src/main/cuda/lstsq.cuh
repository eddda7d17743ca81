// Least squares through the QR of the tall G, which is A or its adjoint: rows >= cols. Extra: the columns of B.
// Options: whether G is the adjoint, and whether to write residuals and singular values.
// Threshold: rcond, or under gels the bound on the smallest singular value.
//
// That leaves a square system S z = c. If G is A, then S = R, c = Q^H B and X = z; else S = R^H, c = B and X = Q z.
#pragma once
#include "factored.cuh"
#include "jacobi.cuh"
#include "triangular.cuh"

namespace sheaf {

// The arguments and outputs of one problem, and the scaling between them and the workspace.
template <class T>
struct LeastSquares {
    const Task& task;
    bool adjoint;
    Matrix<const T> a, b;

    __device__ LeastSquares(const Task& task, int m, int k, int sides)
        : task(task),
          adjoint(m > k && task.call.options[0]),
          a(task.argument<T>(0, adjoint ? k : m, adjoint ? m : k)),
          b(task.argument<T>(1, a.rows, sides)) {}

    // Loads columns of B into c, which is as tall as G. Returns whether they are finite.
    template <class Team>
    __device__ bool loadSides(int first, Matrix<T> c, const int* exponents, int* sideExponents) const {
        bool finite = load<Team>(c.corner(b.rows, c.cols), b.columns(first, c.cols));
        // The columns of an adjoint G are equations, so B takes on their scales.
        if (adjoint) fill<Team>(c, [&](int i, int j) { return i < b.rows ? shift(c(i, j), -exponents[i]) : T(0); });
        equilibrate<Team>(c, sideExponents, Scaling::BY_COLUMN);
        return finite;
    }

    // Writes columns of X from c, and their residuals. Returns whether X is finite.
    template <class Team>
    __device__ bool storeSolution(int first, Matrix<T> c, const int* exponents, const int* sideExponents) const {
        Matrix<T> x = c.corner(a.cols, c.cols);
        bool fits = store<Team>(task.output<T>(0, a.cols, b.cols).columns(first, c.cols), [&](int i, int j) {
            return x(i, j) = shift(x(i, j), sideExponents[j] - (adjoint ? 0 : exponents[i]));
        });
        if (task.call.options[1]) {
            auto misfit = [&](int i, int j) {
                T fitted = dot<T>(a.cols, [&](int l) { return a(i, l); }, [&](int l) { return x(l, j); });
                return abs2(fitted - b(i, first + j));
            };
            Team::sumColumns(0, c.cols, a.rows, misfit, [&](int j, Real<T> sum) {
                task.output<Real<T>>(1, b.cols)(first + j, 0) = infiniteIfNaN(sum);
            });
            Team::sync();
        }
        return fits;
    }

    template <class Team, class Value>
    __device__ int countRank(Value value) const {
        auto counts = [&](int j) { return int(value(j) > task.call.threshold * value(0)); };
        return Team::Warp::sum(0, smaller(a.rows, a.cols), counts);
    }

    // Writes the rank, which it returns, and the singular values if they are wanted.
    template <class Team, class Value>
    __device__ int storeSpectrum(Value value, int exponent, bool& fits) const {
        int k = smaller(a.rows, a.cols), rank = countRank<Team>(value);
        if (Team::leads()) task.output<int>(2, 1)(0, 0) = rank;
        if (task.call.options[2]) {
            fits &=
                store<Team>(task.output<Real<T>>(3, k), [&](int j, int) { return value(j) * powerOfTwo<T>(exponent); });
        }
        return rank;
    }
};

// B passes through the workspace Size::EXTRA columns at a time. FINDS_RANK is false under gels.
template <class T, class Size, bool FINDS_RANK>
struct Lstsq {
    using Entry = T;
    using Team = typename Size::Team;
    static constexpr int PANEL = Size::EXTRA, CORE = FINDS_RANK ? Size::COLS : 1;
    using PanelTeam = typename Team::template Narrow<PANEL>;

    struct Hot {
        Spectrum<T, CORE, Team> spectrum;
        Storage<T, Size::ROWS, PANEL, PanelTeam> c;
        Storage<T, CORE, PANEL, PanelTeam> y;
        T tau[Size::COLS];
        Real<T> norms[Size::COLS];
        int exponents[Size::COLS], sideExponents[PANEL], status;
    };

    struct Cold {
        Storage<T, Size::ROWS, Size::COLS, Team> g;
        Storage<T, CORE, CORE, Team> projected;
    };

    static __device__ void factor(const Task& task, Hot& hot, Cold& cold) {
        int m = Size::rows(task), k = Size::cols(task), status = OK;
        LeastSquares<T> problem(task, m, k, 0);
        bool adjoint = problem.adjoint;
        auto g = cold.g.tile(m, k);
        bool finite = load<Team>(g, problem.a, adjoint);
        equilibrate<Team>(g, hot.exponents, FINDS_RANK ? Scaling::UNIFORM : Scaling::BY_COLUMN);
        factorQr<Team>(g, hot.tau);
        if constexpr (FINDS_RANK) {
            auto s = [&](int i, int j) { return (adjoint ? j > i : i > j) ? T(0) : adjoint ? conj(g(j, i)) : g(i, j); };
            if (!hot.spectrum.compute(k, s)) status = NO_CONVERGENCE;
            int rank = problem.template countRank<Team>([&](int j) { return hot.spectrum.value(j); });
            if (Team::anyInStep(rank < k)) project(s, k, rank, hot, cold);
        } else if (isDeficient<Team, T>(g, task.call.threshold, hot.norms, hot.c.tile(k, 1))) {
            status = RANK_DEFICIENT;
        }
        if (Team::leads()) hot.status = finite ? status : NON_FINITE;
    }

    static __device__ int solve(const Task& task, Hot& hot, Cold& cold) {
        int m = Size::rows(task), k = Size::cols(task), sides = PANEL == 1 ? 1 : task.call.extra, rank = k;
        LeastSquares<T> problem(task, m, k, sides);
        bool adjoint = problem.adjoint, finite = true, fits = true, truncates = false;
        auto g = cold.g.tile(m, k);
        if constexpr (FINDS_RANK) {
            auto value = [&](int j) { return hot.spectrum.value(j); };
            rank = problem.template storeSpectrum<Team>(value, hot.exponents[0], fits);
            truncates = Team::anyInStep(rank < k);
        }
#pragma unroll 1
        for (int first = 0; first < sides; first += PANEL) {
            auto c = hot.c.tile(m, smaller(PANEL, sides - first));
            Matrix<T> z = c.corner(k, c.cols);
            finite &= problem.template loadSides<PanelTeam>(first, c, hot.exponents, hot.sideExponents);
            if (!adjoint) applyQ<PanelTeam>(g, hot.tau, c, true);
            if (truncates) solveProjected(z, hot, cold);
            solveTriangle<Team>(g, adjoint, z);
            if (truncates) {
                auto v = hot.spectrum.w.tile(k, k);
                auto y = hot.y.tile(k, z.cols);
                fill<Team>(z, [&](int i, int j) {
                    if (rank == k) return z(i, j);
                    return dot<T>(rank, [&](int l) { return v(i, l); }, [&](int l) { return y(l, j); });
                });
            }
            if (adjoint) applyQ<PanelTeam>(g, hot.tau, c, false);
            fits &= problem.template storeSolution<PanelTeam>(first, c, hot.exponents, hot.sideExponents);
        }
        return !finite ? NON_FINITE : hot.status != OK ? hot.status : fits ? OK : OVERFLOWED;
    }

    // The z of least norm is V y, where y solves (S V) y = c over the leading `rank` columns. This factors S V, and
    // gives the later columns of its triangle those of the identity, so that they touch no other unknown.
    template <class Square>
    static __device__ void project(Square s, int k, int rank, Hot& hot, Cold& cold) {
        auto p = cold.projected.tile(k, k);
        Matrix<T> v = hot.spectrum.rightVectors(k, p);
        fill<Team>(
            p, [&](int i, int j) { return dot<T>(k, [&](int l) { return s(i, l); }, [&](int l) { return v(l, j); }); });
        factorQr<Team>(p, hot.spectrum.tau);
        fill<Team>(p, [&](int i, int j) { return j >= rank && i <= j ? T(i == j) : p(i, j); });
    }

    static __device__ void solveProjected(Matrix<T> c, Hot& hot, Cold& cold) {
        auto p = cold.projected.tile(c.rows, c.rows);
        auto y = hot.y.tile(c.rows, c.cols);
        fill<Team>(y, c);
        applyQ<PanelTeam>(p, hot.spectrum.tau, y, true);
        solveTriangle<Team>(p, false, y);
    }
};

}  // namespace sheaf
