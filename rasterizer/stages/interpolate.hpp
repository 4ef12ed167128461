// Fills in a block of fragments from the corners of their triangles, with perspective correction.
#pragma once

#include "rasterizer/shading/fragment.hpp"
#include "rasterizer/stages/stages.hpp"

namespace kiln::stages {

// Calls visit(reads, name, value) for each member of a fragment that an effect may choose to read.
template <class AnyFragment, class Visit>
void for_each_input(AnyFragment& in, Visit visit) {
  visit(Reads::barycentric, "barycentric", in.barycentric);
  visit(Reads::frag_coord, "frag_coord", in.frag_coord);
  visit(Reads::position, "position", in.position);
  visit(Reads::position, "depth", in.depth);
  visit(Reads::normal, "normal", in.normal);
  visit(Reads::tangents, "tangent", in.tangent);
  visit(Reads::tangents, "bitangent", in.bitangent);
  visit(Reads::view, "view", in.view);
  visit(Reads::uv, "uv", in.uv);
  visit(Reads::uv2, "uv2", in.uv2);
  visit(Reads::color, "color", in.color);
  visit(Reads::varying, "varying", in.varying);
}

// What is the same at every pixel of a triangle, for the triangle in each lane.
struct TriangleTerms {
  Vec2 anchor;  // Where the planes' offsets start, in subpixels.
  WeightPlanes<Float> weights;
  Vec3 depths;
  Int flags;
  Vec3 face_normal, tangent, bitangent;
};

// Its functions write the members that the draw reads. `left` and `top` are the block's first pixel.
class Interpolator {
 public:
  void start_tile() { cached_id_ = -1; }

  void one_triangle(const Frame& frame, const DrawState& draw, TriangleId id, int left, int top,
                    Fragment& out);

  // `ids` differ from quad to quad, or from lane to lane. The bits are those that one_triangle gives.
  template <Spread spread>
  static void many_triangles(const Frame& frame, const DrawState& draw, const Int& ids, int left, int top,
                             Fragment& out);

  // Sets members back to zero that an earlier draw read.
  static void clear(Fragment& fragment, Reads members);

 private:
  TriangleTerms cached_;
  TriangleId cached_id_ = -1;
};

}  // namespace kiln::stages
