#include "rasterizer/image/mip_chain.hpp"

#include <fmt/core.h>

#include <atomic>
#include <cmath>
#include <cstring>

#include "rasterizer/core/color.hpp"
#include "rasterizer/core/error.hpp"
#include "rasterizer/core/limits.hpp"
#include "rasterizer/image/mip_level.hpp"

namespace kiln {
namespace {

// What each value of a Channel stands for in a texel, as an sRGB colour or as a plain number.
template <class AnyTexel, class Channel, bool is_srgb>
const auto& decoded_values() {
  static const auto table = [] {
    constexpr int most = std::numeric_limits<Channel>::max();
    std::vector<decltype(AnyTexel::r)> values;
    for (int i = 0; i <= most; ++i) {
      const double value = is_srgb ? srgb_to_linear(double(i) / most) : double(i) / most;
      values.push_back(std::is_same_v<AnyTexel, Texel> ? std::round(value * Texel::one) : value);
    }
    return values;
  }();
  return table;
}

template <class AnyTexel, class Channel>
MipChain::RowReader<AnyTexel> decoder_of(const Grid<Rgba<Channel>>& image, TextureContent content) {
  const auto* plain = decoded_values<AnyTexel, Channel, false>().data();
  const auto* color =
      content == TextureContent::data ? plain : decoded_values<AnyTexel, Channel, true>().data();
  return [&image, plain, color](int x, int y, std::span<AnyTexel> texels) {
    std::transform(&image.at(x, y), &image.at(x, y) + texels.size(), texels.begin(),
                   [=](Rgba<Channel> pixel) {
                     return AnyTexel{color[pixel.r], color[pixel.g], color[pixel.b], plain[pixel.a]};
                   });
  };
}

// Fills the finest level from the part of the image whose top-left pixel is given.
// Returns whether it is opaque.
template <class AnyTexel>
bool fill(const mip::Level<AnyTexel>& level, const MipChain::RowReader<AnyTexel>& read, int left, int top) {
  std::atomic<bool> opaque = true;
  level.for_each_row([&](int y) {
    const std::span row(&level.at(0, y), level.width);
    read(left, top + level.height - 1 - y, row);
    const auto is_opaque = [](const AnyTexel& texel) {
      return texel.a == decltype(texel.a)(mip::opaque_alpha<AnyTexel>);
    };
    if (opaque && !std::all_of(row.begin(), row.end(), is_opaque)) opaque = false;
  });
  return opaque;
}

template <class Entry>
mip::Level<Entry> level_of(const TextureLayout& layout, Entry* entries, int cell, int level) {
  return {&entries[cell * layout.cell_texels + layout.origin[level]], int(layout.width[level]),
          int(layout.height[level])};
}

// The part for each finest level is never touched, and so takes no memory.
template <class AnyTexel>
Pages<AlphaRange> alpha_ranges_of(const TextureLayout& layout, AnyTexel* texels,
                                  const TextureOptions& options) {
  const int cells = layout.columns * layout.rows;
  Pages<AlphaRange> ranges = allocate_pages<AlphaRange>(layout.cell_texels * cells);
  for (int cell = 0; cell < cells; ++cell) {
    const auto level = [&](int i) { return level_of(layout, ranges.get(), cell, i); };
    mip::find_ranges(level_of(layout, texels, cell, 0), level(1));
    for (int i = 1; i < layout.levels; ++i) {
      if (i + 1 < layout.levels) mip::find_ranges(level(i), level(i + 1));
      mip::fill_border(level(i), options);
      mip::widen_to_squares(level(i));
    }
  }
  return ranges;
}

TextureLayout lay_out(const ivec2& size, const TextureOptions& options) {
  if (size.x < 1 || size.y < 1 || std::max(size.x, size.y) > limits::texture_side) {
    throw Error(fmt::format("the texture is {}x{}; each side must be from 1 to {}", size.x, size.y,
                            limits::texture_side));
  }
  if (options.columns < 1 || options.rows < 1 || size.x % options.columns != 0 ||
      size.y % options.rows != 0) {
    throw Error(fmt::format("the texture is {}x{}, which does not divide into {} columns and {} rows", size.x,
                            size.y, options.columns, options.rows));
  }
  TextureLayout layout{.columns = options.columns,
                       .rows = options.rows,
                       .wrap_u = options.wrap_u,
                       .wrap_v = options.wrap_v,
                       .opaque = true};
  int width = size.x / options.columns, height = size.y / options.rows;
  while (true) {
    const int level = layout.levels++;
    layout.width[level] = float(width);
    layout.height[level] = float(height);
    layout.stride[level] = width + 2;
    layout.origin[level] = static_cast<std::int32_t>(layout.cell_texels) + layout.stride[level] + 1;
    layout.cell_texels += static_cast<std::size_t>(width + 2) * (height + 2);
    if (options.filter != Filter::trilinear || (width == 1 && height == 1)) return layout;
    width = std::max(1, width / 2);
    height = std::max(1, height / 2);
  }
}

}  // namespace

template <class AnyTexel>
const AnyTexel* MipChain::build(int width, int height, const RowReader<AnyTexel>& read) {
  const TextureLayout layout = lay_out({width, height}, options_);
  const int cells = options_.columns * options_.rows;
  if (const std::size_t bytes = layout.cell_texels * cells * sizeof(AnyTexel); bytes > capacity_) {
    memory_ = allocate_pages<std::byte>(bytes);
    capacity_ = bytes;
  }
  layout_ = layout;
  auto* const texels = reinterpret_cast<AnyTexel*>(memory_.get());

  for (int cell = 0; cell < cells; ++cell) {
    const auto level = [&](int i) { return level_of(layout, texels, cell, i); };
    const bool opaque = fill(level(0), read, cell % options_.columns * level(0).width,
                             cell / options_.columns * level(0).height);
    layout_.opaque = layout_.opaque && opaque;
    const bool shaped = !opaque && options_.content == TextureContent::shaped_color;
    for (int i = 0; i < layout.levels; ++i) {
      if (i > 0) mip::shrink(level(i - 1), level(i), shaped);
      mip::fill_border(level(i), options_);
    }
    for (int i = layout.levels - 1; shaped && i >= 0; --i) {
      const mip::Level<AnyTexel> coarser = level(std::min(i + 1, layout.levels - 1));
      mip::spread_color(level(i), i + 1 < layout.levels ? &coarser : nullptr);
      mip::fill_border(level(i), options_);
    }
  }
  if (!layout_.opaque && layout.levels > 1 && options_.content == TextureContent::shaped_color) {
    alpha_ranges_ = alpha_ranges_of(layout, texels, options_);
    layout_.alpha_ranges = alpha_ranges_.get();
  }
  return texels;
}

void MipChain::assign(const Image& image) {
  layout_.texels = build(image.width, image.height, decoder_of<Texel>(image, options_.content));
}

void MipChain::assign(const Image16& image) {
  assign(image.width, image.height, decoder_of<FloatTexel>(image, options_.content));
}

void MipChain::assign(const FloatImage& image) {
  assign(image.width, image.height, [&](int x, int y, std::span<FloatTexel> texels) {
    std::memcpy(texels.data(), &image.at(x, y), texels.size_bytes());
  });
}

void MipChain::assign(int width, int height, const RowReader<FloatTexel>& read) {
  layout_.float_texels = build(width, height, read);
}

}  // namespace kiln
