#include "rasterizer/image/mip_chain.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <array>
#include <atomic>
#include <cmath>

#include "rasterizer/core/color.hpp"
#include "rasterizer/core/error.hpp"
#include "rasterizer/core/limits.hpp"

namespace kiln {
namespace {

using ByteTable = std::array<std::int16_t, 256>;

template <class Decode>
ByteTable byte_table(Decode decode) {
  ByteTable table{};
  for (int i = 0; i < 256; ++i)
    table[i] = static_cast<std::int16_t>(std::lround(decode(i / 255.0) * Texel::one));
  return table;
}

// One mip level of one cell. Coordinates −1 and width or height reach the border.
struct Level {
  Texel* origin;
  int width, height;

  Texel& at(int x, int y) const { return origin[static_cast<std::ptrdiff_t>(y) * (width + 2) + x]; }

  template <class Row>
  void for_each_row(Row row) const {
    const int rows_per_job = std::max(1, 32768 / width);
    tbb::parallel_for(tbb::blocked_range(0, height, rows_per_job), [&](const tbb::blocked_range<int>& rows) {
      for (int y = rows.begin(); y < rows.end(); ++y) row(y);
    });
  }
};

// A weighted mean of texels. With `by_alpha`, a texel's colour counts as far as it can be seen.
class Mean {
 public:
  explicit Mean(bool by_alpha) : by_alpha_(by_alpha) {}

  void add(const Texel& texel, float weight) {
    const float color_weight = by_alpha_ ? weight * float(texel.a) : weight;
    color_ += vec3(texel.r, texel.g, texel.b) * color_weight;
    color_weight_ += color_weight;
    alpha_ += float(texel.a) * weight;
    weight_ += weight;
  }

  Texel texel() const {
    const vec3 color = color_weight_ > 0 ? color_ / color_weight_ : vec3();
    const auto rounded = [](float value) { return static_cast<std::int16_t>(int(2 * value + 1) / 2); };
    return {rounded(color.x), rounded(color.y), rounded(color.z), rounded(alpha_ / weight_)};
  }

 private:
  bool by_alpha_;
  vec3 color_;
  float color_weight_ = 0, alpha_ = 0, weight_ = 0;
};

// The finer texels under coarse texel i along one axis, and how much of each it covers.
// An odd size needs three.
struct Footprint {
  int first, count;
  float weights[3];

  Footprint(int i, int fine_size)
      : first(2 * i), count(std::min(fine_size, 2 + fine_size % 2)), weights{1, 1, 0} {
    if (count < 3) return;
    const int coarse_size = fine_size / 2;
    weights[0] = float(coarse_size - i);
    weights[1] = float(coarse_size);
    weights[2] = float(i + 1);
  }
};

void shrink(const Level& fine, const Level& coarse, bool by_alpha) {
  const bool plain_halving = !by_alpha && fine.width % 2 == 0 && fine.height % 2 == 0;
  coarse.for_each_row([&](int y) {
    const Footprint rows(y, fine.height);
    for (int x = 0; x < coarse.width; ++x) {
      if (plain_halving) {
        const Texel *lower = &fine.at(2 * x, 2 * y), *upper = &fine.at(2 * x, 2 * y + 1);
        const auto mean = [&](std::int16_t Texel::*c) {
          return static_cast<std::int16_t>((lower[0].*c + lower[1].*c + upper[0].*c + upper[1].*c + 2) >> 2);
        };
        coarse.at(x, y) = {mean(&Texel::r), mean(&Texel::g), mean(&Texel::b), mean(&Texel::a)};
        continue;
      }
      const Footprint columns(x, fine.width);
      Mean mean(by_alpha);
      for (int j = 0; j < rows.count; ++j) {
        for (int i = 0; i < columns.count; ++i) {
          mean.add(fine.at(columns.first + i, rows.first + j), columns.weights[i] * rows.weights[j]);
        }
      }
      coarse.at(x, y) = mean.texel();
    }
  });
}

void fill_border(const Level& level, const TextureOptions& options) {
  const int right = level.width - 1, top = level.height - 1;
  const bool repeats_u = options.wrap_u == Wrap::repeat, repeats_v = options.wrap_v == Wrap::repeat;
  for (int y = 0; y <= top; ++y) {
    level.at(-1, y) = level.at(repeats_u ? right : 0, y);
    level.at(right + 1, y) = level.at(repeats_u ? 0 : right, y);
  }
  std::copy_n(&level.at(-1, repeats_v ? top : 0), level.width + 2, &level.at(-1, -1));
  std::copy_n(&level.at(-1, repeats_v ? 0 : top), level.width + 2, &level.at(-1, top + 1));
}

// Gives each transparent texel the colour of what is visible nearby, so that filtering brings in no fringe:
// its neighbours', or failing that the coarser level's, with which trilinear filtering mixes it.
void spread_color(const Level& level, const Level* coarser) {
  level.for_each_row([&](int y) {
    for (int x = 0; x < level.width; ++x) {
      Texel& texel = level.at(x, y);
      if (texel.a != 0) continue;
      Mean mean(true);
      bool has_neighbour = false;
      for (int i = 0; i < 9; ++i) {
        const Texel& neighbour = level.at(x + i % 3 - 1, y + i / 3 - 1);
        if (neighbour.a == 0) continue;
        mean.add(neighbour, 1);
        has_neighbour = true;
      }
      const Texel color = has_neighbour ? mean.texel() : coarser ? coarser->at(x / 2, y / 2) : Texel{};
      texel.r = color.r;
      texel.g = color.g;
      texel.b = color.b;
    }
  });
}

// Fills the finest level from the part of the image whose top-left pixel is given.
// Returns whether it is opaque.
bool decode(const Image& image, int left, int top, const Level& level, TextureContent content) {
  static const ByteTable srgb = byte_table(srgb_to_linear), plain = byte_table([](double v) { return v; });
  const ByteTable& color = content == TextureContent::data ? plain : srgb;
  std::atomic<bool> opaque = true;
  level.for_each_row([&](int y) {
    const Rgba8* pixels = &image.at(left, top + level.height - 1 - y);
    Texel* texels = &level.at(0, y);
    unsigned alphas = 255;
    for (int x = 0; x < level.width; ++x) {
      const Rgba8 pixel = pixels[x];
      texels[x] = {color[pixel.r], color[pixel.g], color[pixel.b], plain[pixel.a]};
      alphas &= pixel.a;
    }
    if (alphas != 255) opaque = false;
  });
  return opaque;
}

TextureLayout lay_out(const Image& image, const TextureOptions& options) {
  if (image.width < 1 || image.height < 1 || std::max(image.width, image.height) > limits::texture_side) {
    throw Error(fmt::format("the texture is {}x{}; each side must be from 1 to {}", image.width, image.height,
                            limits::texture_side));
  }
  if (options.columns < 1 || options.rows < 1 || image.width % options.columns != 0 ||
      image.height % options.rows != 0) {
    throw Error(fmt::format("the texture is {}x{}, which does not divide into {} columns and {} rows",
                            image.width, image.height, options.columns, options.rows));
  }
  TextureLayout layout{.columns = options.columns,
                       .rows = options.rows,
                       .wrap_u = options.wrap_u,
                       .wrap_v = options.wrap_v,
                       .opaque = true};
  int width = image.width / options.columns, height = image.height / options.rows;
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

MipChain::MipChain(const Image& image, const TextureOptions& options)
    : layout_(lay_out(image, options)), filter_(options.filter) {
  const int cells = options.columns * options.rows;
  texels_ = allocate_pages<Texel>(layout_.cell_texels * cells);
  layout_.first_cell = texels_.get();

  for (int cell = 0; cell < cells; ++cell) {
    const auto level = [&](int i) {
      return Level{&texels_[cell * layout_.cell_texels + layout_.origin[i]], int(layout_.width[i]),
                   int(layout_.height[i])};
    };
    const bool opaque = decode(image, cell % options.columns * level(0).width,
                               cell / options.columns * level(0).height, level(0), options.content);
    layout_.opaque = layout_.opaque && opaque;
    const bool shaped = !opaque && options.content == TextureContent::shaped_color;
    for (int i = 0; i < layout_.levels; ++i) {
      if (i > 0) shrink(level(i - 1), level(i), shaped);
      fill_border(level(i), options);
    }
    for (int i = layout_.levels - 1; shaped && i >= 0; --i) {
      const Level coarser = level(std::min(i + 1, layout_.levels - 1));
      spread_color(level(i), i + 1 < layout_.levels ? &coarser : nullptr);
      fill_border(level(i), options);
    }
  }
}

Texture MipChain::texture() const { return {.layout = &layout_, .texels = texels_.get(), .filter = filter_}; }

}  // namespace kiln
