// The entry points that Stages lists, and what every stage file shares.
#pragma once

#include "rasterizer/shading/common.hpp"
#include "rasterizer/simd/gather.hpp"
#include "rasterizer/stages/pass_state.hpp"

namespace kiln::stages {

using namespace glsl;
using simd::FourWords;
using simd::LaneArray;
using simd::lanes;
using simd::Spread;

void move_vertices(const DrawState& draw, std::uint32_t first, std::uint32_t last, const MovedVertices& out);
void set_up(const PassState& pass, Worker& worker, std::uint32_t draw, std::uint32_t first,
            std::uint32_t last);
void draw_tile(const PassState& pass, Worker& worker, int tile);

// values[index(lane)] in each lane. It reads 16 bytes, which is why mesh arrays are padded.
template <Spread spread = Spread::per_lane, int N, class Index>
Vector<Float, N> load_vectors(const Vector<float, N>* values, const Index& index) {
  const FourWords words = simd::load_four<spread>([&](int lane) { return values + index(lane); });
  const Vec4 all(simd::from_bits(words.word[0]), simd::from_bits(words.word[1]),
                 simd::from_bits(words.word[2]), simd::from_bits(words.word[3]));
  if constexpr (N == 2) return all.xy();
  if constexpr (N == 3) return all.xyz();
  if constexpr (N == 4) return all;
}

// a·b − c·d with the right sign and nearly every bit right, however close the products are (Kahan's method).
inline Float difference_of_products(const Float& a, const Float& b, const Float& c, const Float& d) {
  const Float rounded = c * d;
  return fma(a, b, -rounded) + fma(-c, d, rounded);
}

}  // namespace kiln::stages
