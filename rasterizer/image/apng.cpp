#include "rasterizer/image/apng.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "rasterizer/image/image_file.hpp"

namespace kiln {
namespace {

using png::big_endian;

// 1/fps seconds, as a fraction of two 16-bit numbers.
std::string frame_delay(double fps) {
  const int numerator = static_cast<int>(std::clamp(65535 / fps, 1.0, 1000.0));
  const int denominator = static_cast<int>(std::clamp(std::round(fps * numerator), 1.0, 65535.0));
  const int common = std::gcd(numerator, denominator);
  return big_endian(numerator / common, 2) + big_endian(denominator / common, 2);
}

}  // namespace

// All frames share one colour type, and a later one may need alpha.
ApngWriter::Frame ApngWriter::encode(const Image& image) { return {encode_png(image, PngAlpha::always)}; }

ApngWriter::ApngWriter(const std::filesystem::path& path, int frame_count, double fps)
    : file_(path), frame_count_(frame_count) {
  if (frame_count < 1 || !(fps > 0))
    throw std::invalid_argument("ApngWriter: needs a frame and a positive rate");
  delay_ = frame_delay(fps);
}

void ApngWriter::append(const Frame& frame) {
  const std::vector<png::Chunk> chunks = png::split(frame.png, "frame");
  const png::Chunk &header = chunks[0], &pixels = chunks[1];
  const bool first = appended_++ == 0;
  if (first) {
    header_ = header.data;
    constexpr int for_ever = 0;
    file_.write(png::join({header, {"acTL", big_endian(frame_count_) + big_endian(for_ever)}}));
  }
  if (header.data != header_) throw std::invalid_argument("ApngWriter: the frames differ in size");

  const std::string size = header_.substr(0, 8), no_offset(8, '\0'), replace_canvas(2, '\0');
  file_.write(png::encode({"fcTL", big_endian(sequence_++) + size + no_offset + delay_ + replace_canvas}));
  // The first frame is also the still image that a viewer without animation shows.
  file_.write(first ? png::encode(pixels)
                    : png::encode({"fdAT", big_endian(sequence_++).append(pixels.data)}));
}

void ApngWriter::finish(const std::vector<png::Chunk>& notes) {
  if (appended_ != frame_count_) throw std::invalid_argument("ApngWriter: not the promised number of frames");
  for (const png::Chunk& note : notes) file_.write(png::encode(note));
  file_.write(png::encode({"IEND", ""}));
  file_.commit();
}

}  // namespace kiln
