// Comparison: PNGs of every kind, tolerances, difference images, and blame from a damaged source map.
#include <fuzzer/FuzzedDataProvider.h>

#include "rasterizer/golden/blame.hpp"
#include "rasterizer/golden/diff_image.hpp"
#include "rasterizer/image/image_file.hpp"
#include "tests/fuzz/exercise.hpp"
#include "tests/support/png_builder.hpp"

using namespace kiln;
using fuzz::require;
using test::PngRecipe;

namespace {

// The layout is mostly right, so that the pixels are reached.
std::string any_png(FuzzedDataProvider& input, unsigned width, unsigned height) {
  PngRecipe recipe{width, height};
  recipe.type =
      input.PickValueInArray({PngRecipe::rgba, PngRecipe::rgb, PngRecipe::grey, PngRecipe::palette});
  recipe.bits = input.PickValueInArray({8, 8, 8, 16, 4, 1});
  recipe.interlaced = input.ConsumeIntegralInRange(0, 7) == 7;
  recipe.colors = input.ConsumeBytesAsString(6);
  const unsigned channels = recipe.type == PngRecipe::rgba ? 4 : recipe.type == PngRecipe::rgb ? 3 : 1;
  const std::string pattern = input.ConsumeRandomLengthString(64) + '\1';
  for (unsigned y = 0; y < height * (recipe.interlaced ? 2 : 1); ++y) {
    recipe.rows.push_back(input.ConsumeIntegralInRange(0, 4));
    for (unsigned i = 0; i < (width * channels * recipe.bits + 7) / 8; ++i) {
      recipe.rows.push_back(static_cast<unsigned char>(pattern[(i + y) % pattern.size()]));
    }
  }
  return test::build_png(recipe);
}

Tolerance any_tolerance(FuzzedDataProvider& input) {
  const auto number = [&] {
    return input.ConsumeBool() ? input.ConsumeIntegral<int>() : input.ConsumeIntegral<std::int8_t>();
  };
  Tolerance tolerance{.threshold = input.ConsumeFloatingPointInRange(0.0f, 255.0f)};
  while (input.ConsumeBool()) tolerance.ignore.push_back({number(), number(), number(), number()});
  if (input.ConsumeBool()) tolerance.max_pixels = input.ConsumeIntegralInRange(0, 255);
  if (input.ConsumeBool()) tolerance.max_percent = input.ConsumeIntegralInRange(0, 100);
  if (input.ConsumeBool()) tolerance.min_ssim = input.ConsumeProbability<float>();
  return tolerance;
}

std::optional<golden::SourceMap> any_source_map(FuzzedDataProvider& input, int width, int height) {
  golden::SourceMap map(width, height);
  while (input.ConsumeBool()) {
    const auto name = [&] { return input.ConsumeRandomLengthString(3); };
    const std::uint32_t source = map.number_of({name(), name(), name()});
    const int x = input.ConsumeIntegralInRange(0, width - 1);
    map.add(x, input.ConsumeIntegralInRange(0, height - 1), source);
  }
  const std::string encoded = map.encode();
  if (!input.ConsumeBool()) return golden::SourceMap::decode(encoded).value();

  std::vector<png::Chunk> chunks = png::split(encoded, "map");
  const std::string damage = input.ConsumeRandomLengthString(40);
  chunks[input.ConsumeIntegralInRange<std::size_t>(1, chunks.size() - 1)].data = damage;
  return golden::SourceMap::decode(png::join(chunks));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  FuzzedDataProvider input(data, size);
  int width = input.ConsumeIntegralInRange(1, 24), height = input.ConsumeIntegralInRange(1, 80);
  const Tolerance tolerance = any_tolerance(input);
  const FullDepthImage expected = decode_full_depth(any_png(input, width, height), "expected");
  if (input.ConsumeBool()) std::swap(width, height);
  const FullDepthImage actual = decode_full_depth(any_png(input, width, height), "actual");

  const golden::Comparison found = golden::compare(expected, actual, tolerance);
  const golden::Comparison reversed = golden::compare(actual, expected, tolerance);
  require(found.different == reversed.different && found.passed == reversed.passed, "order does not matter");
  require(!found.ssim || std::abs(*found.ssim) <= 1 + 1e-9, "SSIM lies from -1 to 1");
  require(golden::compare(actual, actual, tolerance).passed, "an image matches itself");
  require(!describe(found).empty(), "a comparison can be shown");
  const Image drawn =
      decode_image(golden::draw_difference(to_8_bits(actual), found, tolerance.ignore), "drawn");
  require(drawn.width == width && drawn.height == height, "the difference is as large as the image");

  const auto before = any_source_map(input, width, height), now = any_source_map(input, width, height);
  if (!before || !now) return 0;
  for (const golden::Suspect& suspect : golden::blame(found.levels, *before, *now)) {
    require(suspect.changed <= suspect.area && !describe(suspect).empty(),
            "blame stays within a suspect's area");
  }
  return 0;
} catch (const Error&) {
  return 0;
}
