// Fills in a block of fragments from the corners of their triangles, with perspective correction.
#pragma once

#include "rasterizer/shading/fragment.hpp"
#include "rasterizer/stages/packet.hpp"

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

class Interpolator {
 public:
  // Forgets what it has kept from block to block.
  void start_tile(FragmentBatch& batch) {
    cached_id_ = -1;
    for (Fragment& fragment : batch.fragments) fragment.object = nullptr;
  }

  // Fills in the batch, one block for each packet, with the members that the draw reads. The others are zero.
  void fill_batch(const PassState& pass, const DrawState& draw, const Packet* packets, FragmentBatch& batch);

 private:
  void one_triangle(const PassState& pass, const DrawState& draw, std::span<const Packet> run, Fragment* out);

  TriangleTerms cached_;
  Vec2 weights_[FragmentBatch::capacity];
  Reads filled_[FragmentBatch::capacity] = {};
  TriangleId cached_id_ = -1;
};

}  // namespace kiln::stages
