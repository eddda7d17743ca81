// Arithmetic that reads the same for float, double and their complex types. NVRTC has no standard library.
#pragma once

namespace sheaf {

template <class R>
struct alignas(2 * sizeof(R)) Complex {
    R re, im;

    __device__ Complex(R re = 0, R im = 0) : re(re), im(im) {}

    friend __device__ Complex operator-(Complex a) { return {-a.re, -a.im}; }
    friend __device__ Complex operator+(Complex a, Complex b) { return {a.re + b.re, a.im + b.im}; }
    friend __device__ Complex operator-(Complex a, Complex b) { return {a.re - b.re, a.im - b.im}; }
    friend __device__ Complex operator*(Complex a, R b) { return {a.re * b, a.im * b}; }
    friend __device__ Complex operator/(Complex a, R b) { return {a.re / b, a.im / b}; }
    friend __device__ Complex operator*(Complex a, Complex b) {
        return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
    }
};

template <class T>
struct Traits;

template <>
struct Traits<float> {
    using Real = float;
    static constexpr float EPS = 0x1p-23f, SAFE_MIN = 0x1p-126f;
    static constexpr int MAX_EXPONENT = 127;
};

template <>
struct Traits<double> {
    using Real = double;
    static constexpr double EPS = 0x1p-52, SAFE_MIN = 0x1p-1022;
    static constexpr int MAX_EXPONENT = 1023;
};

template <class R>
struct Traits<Complex<R>> : Traits<R> {};

template <class T>
using Real = typename Traits<T>::Real;

__host__ __device__ constexpr int smaller(int a, int b) { return a < b ? a : b; }
__host__ __device__ constexpr int larger(int a, int b) { return a < b ? b : a; }

template <class V>
__device__ void swap(V& a, V& b) {
    V kept = a;
    a = b;
    b = kept;
}

// floor(log2 |x|), read from the bits: -MAX_EXPONENT for zero and subnormals, above MAX_EXPONENT for Inf and NaN.
__device__ inline int exponent(float x) { return (__float_as_int(x) >> 23 & 0xff) - 127; }
__device__ inline int exponent(double x) { return (__double2hiint(x) >> 20 & 0x7ff) - 1023; }

// The bits of a magnitude order as it does. They also give NaN a place, so a search always ends on a valid index.
__device__ inline int orderKey(float magnitude) { return __float_as_int(magnitude) & 0x7fffffff; }
__device__ inline long long orderKey(double magnitude) { return __double_as_longlong(magnitude) & ~0ull >> 1; }

// The nearest exponent e for which 2^e and 2^-e are both normal.
template <class T>
__device__ int clampExponent(int e) {
    return smaller(larger(e, 1 - Traits<T>::MAX_EXPONENT), Traits<T>::MAX_EXPONENT - 1);
}

// 2^e, for a clamped exponent.
template <class T>
__device__ Real<T> powerOfTwo(int e) {
    if constexpr (sizeof(Real<T>) == sizeof(float)) {
        return __int_as_float((e + 127) << 23);
    } else {
        return __hiloint2double((e + 1023) << 20, 0);
    }
}

// clang-format off
// Real numbers. madd is a b + c, abs1 is LAPACK's |re| + |im|, and shift is x 2^e for any e.
template <class R> __device__ R real(R x) { return x; }
template <class R> __device__ R imag(R) { return 0; }
template <class R> __device__ R conj(R x) { return x; }
template <class R> __device__ R abs1(R x) { return fabs(x); }
template <class R> __device__ R abs2(R x) { return x * x; }
template <class R> __device__ R madd(R a, R b, R c) { return fma(a, b, c); }
template <class R> __device__ R divide(R a, R b) { return a / b; }
template <class R> __device__ R shift(R x, int e) { return ldexp(x, e); }

// Complex numbers.
template <class R> __device__ R real(Complex<R> z) { return z.re; }
template <class R> __device__ R imag(Complex<R> z) { return z.im; }
template <class R> __device__ Complex<R> conj(Complex<R> z) { return {z.re, -z.im}; }
template <class R> __device__ R abs1(Complex<R> z) { return fabs(z.re) + fabs(z.im); }
template <class R> __device__ R abs2(Complex<R> z) { return fma(z.re, z.re, z.im * z.im); }
template <class R> __device__ int exponent(Complex<R> z) { return larger(exponent(z.re), exponent(z.im)); }
template <class R> __device__ Complex<R> shift(Complex<R> z, int e) { return {ldexp(z.re, e), ldexp(z.im, e)}; }
// clang-format on

template <class R>
__device__ Complex<R> madd(Complex<R> a, Complex<R> b, Complex<R> c) {
    return {fma(a.re, b.re, fma(-a.im, b.im, c.re)), fma(a.re, b.im, fma(a.im, b.re, c.im))};
}

// Both sides are scaled first, so that |b|^2 neither overflows nor vanishes.
template <class R>
__device__ Complex<R> divide(Complex<R> a, Complex<R> b) {
    R scale = powerOfTwo<R>(-clampExponent<R>(exponent(b)));
    return a * scale * conj(b * scale) / abs2(b * scale);
}

template <class T>
__device__ bool isFinite(T x) {
    return exponent(x) <= Traits<T>::MAX_EXPONENT;
}

template <class T>
__device__ bool isZero(T x) {
    return real(x) == 0 && imag(x) == 0;
}

// x / |x|, or 1 where x is too small to have a direction.
template <class T>
__device__ T direction(T x) {
    return abs2(x) < Traits<T>::SAFE_MIN ? T(1) : x / sqrt(abs2(x));
}

// For a magnitude computed from finite numbers, where only overflow can make a NaN.
template <class R>
__device__ R infiniteIfNaN(R x) {
    return fmin(x, R(__int_as_float(0x7f800000)));
}

template <class T>
__device__ T notANumber() {
    Real<T> nan = __int_as_float(0x7fc00000);
    return T(nan) * nan;
}

}  // namespace sheaf
