// GLSL's square matrices: column by column, so m[1] is the second column.
#pragma once

#include "rasterizer/shading/types.hpp"

namespace kiln::glsl {

template <class T, int N>
struct Matrix {
  Vector<T, N> columns[N];

  Matrix() = default;
  explicit Matrix(const T& diagonal) {
    for (int i = 0; i < N; ++i) columns[i][i] = diagonal;
  }
  template <AnyVector... Columns>
  requires(sizeof...(Columns) == N) Matrix(const Columns&... each) : columns{Vector<T, N>(each)...} {}
  template <class... Entries>
  requires(sizeof...(Entries) == N * N) Matrix(const Entries&... entries) {
    int i = 0;
    ((columns[i / N][i % N] = T(entries), ++i), ...);
  }
  template <Widens<T> U>
  Matrix(const Matrix<U, N>& other) {
    for (int i = 0; i < N; ++i) columns[i] = other[i];
  }

  Vector<T, N>& operator[](int column) { return columns[column]; }
  const Vector<T, N>& operator[](int column) const { return columns[column]; }
};

using mat2 = Matrix<float, 2>;
using mat3 = Matrix<float, 3>;
using mat4 = Matrix<float, 4>;
using Mat2 = Matrix<Float, 2>;
using Mat3 = Matrix<Float, 3>;
using Mat4 = Matrix<Float, 4>;

namespace detail {

// The matrix whose columns are column(0), column(1), ...
template <int N, class F>
auto from_columns(F column) {
  Matrix<decltype(column(0).x), N> result;
  for (int i = 0; i < N; ++i) result[i] = column(i);
  return result;
}

// The signed determinant of what is left without one column and one row.
template <class T, int N>
T cofactor(const Matrix<T, N>& m, int column, int row) {
  const auto entry = [&](int c, int r) { return m[c + (c >= column)][r + (r >= row)]; };
  T minor;
  if constexpr (N == 2) {
    minor = entry(0, 0);
  } else {
    Matrix<T, N - 1> rest;
    for (int i = 0; i < (N - 1) * (N - 1); ++i)
      rest[i / (N - 1)][i % (N - 1)] = entry(i / (N - 1), i % (N - 1));
    minor = determinant(rest);
  }
  return (column + row) % 2 == 0 ? minor : -minor;
}

}  // namespace detail

template <class T, int N>
Matrix<T, N> transpose(const Matrix<T, N>& m) {
  Matrix<T, N> result;
  for (int i = 0; i < N * N; ++i) result[i / N][i % N] = m[i % N][i / N];
  return result;
}

template <class T, class U, int N>
auto operator*(const Vector<U, N>& v, const Matrix<T, N>& m) {
  Vector<decltype(dot(v, m[0])), N> result;
  for (int i = 0; i < N; ++i) result[i] = dot(v, m[i]);
  return result;
}
template <class T, class U, int N>
auto operator*(const Matrix<T, N>& m, const Vector<U, N>& v) {
  return v * transpose(m);
}
template <class T, class U, int N>
auto operator*(const Matrix<T, N>& a, const Matrix<U, N>& b) {
  return detail::from_columns<N>([&](int i) { return a * b[i]; });
}
template <class T, int N, std::convertible_to<Float> Factor>
auto operator*(const Matrix<T, N>& m, const Factor& factor) {
  return detail::from_columns<N>([&](int i) { return m[i] * factor; });
}
template <class T, int N, std::convertible_to<Float> Factor>
auto operator*(const Factor& factor, const Matrix<T, N>& m) {
  return m * factor;
}
template <class T, class U, int N>
auto operator+(const Matrix<T, N>& a, const Matrix<U, N>& b) {
  return detail::from_columns<N>([&](int i) { return a[i] + b[i]; });
}
template <class T, class U, int N>
auto operator-(const Matrix<T, N>& a, const Matrix<U, N>& b) {
  return detail::from_columns<N>([&](int i) { return a[i] - b[i]; });
}
template <class T, class U, int N>
auto matrixCompMult(const Matrix<T, N>& a, const Matrix<U, N>& b) {
  return detail::from_columns<N>([&](int i) { return a[i] * b[i]; });
}
template <class T, class U, int N>
auto outerProduct(const Vector<T, N>& column, const Vector<U, N>& row) {
  return detail::from_columns<N>([&](int i) { return column * row[i]; });
}

template <class T, int N>
T determinant(const Matrix<T, N>& m) {
  T sum = 0;
  for (int i = 0; i < N; ++i) sum += m[i][0] * detail::cofactor(m, i, 0);
  return sum;
}

template <class T, int N>
Matrix<T, N> inverse(const Matrix<T, N>& m) {
  Matrix<T, N> adjugate;
  for (int i = 0; i < N * N; ++i) adjugate[i / N][i % N] = detail::cofactor(m, i % N, i / N);
  return adjugate * (1 / determinant(m));
}

}  // namespace kiln::glsl
