#include "rasterizer/formats/assets/texture_queue.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <algorithm>

#include "rasterizer/core/error.hpp"
#include "rasterizer/formats/assets/model_limits.hpp"
#include "rasterizer/image/image_file.hpp"

namespace kiln {
namespace {

template <class Channel>
constexpr Channel full = std::is_integral_v<Channel> ? std::numeric_limits<Channel>::max() : 1;

template <class Channel>
bool has_transparency(const Grid<Rgba<Channel>>& image) {
  return std::any_of(image.pixels.begin(), image.pixels.end(),
                     [](Rgba<Channel> pixel) { return pixel.a < full<Channel>; });
}

// Normals mostly point out of the surface, which is blue. A height map is grey.
template <class Channel>
bool looks_like_normal_map(const Grid<Rgba<Channel>>& image) {
  const auto is_bluish = [](Rgba<Channel> pixel) {
    return 4 * (2 * pixel.b - pixel.r - pixel.g) > full<Channel>;
  };
  return 2 * std::size_t(std::count_if(image.pixels.begin(), image.pixels.end(), is_bluish)) >
         image.pixels.size();
}

// Stretches `source` over `target`, and lets `copy` change each pixel of the target.
template <class Pixel, class Copy>
void overlay(Grid<Pixel>& target, const Grid<Pixel>& source, Copy copy) {
  for (int y = 0; y < target.height; ++y) {
    for (int x = 0; x < target.width; ++x) {
      copy(target.at(x, y), source.at(x * source.width / target.width, y * source.height / target.height));
    }
  }
}

// That of its largest image.
ImageSize size_of(const TextureRecipe& recipe, const std::vector<ImageSize>& sizes) {
  ImageSize size{1, 1};
  for (const int number : {recipe.image, recipe.green, recipe.blue, recipe.alpha}) {
    if (number != TextureRecipe::none && sizes[number].pixels() > size.pixels()) size = sizes[number];
  }
  return size;
}

void check_texels(const std::vector<TextureRecipe>& recipes, const std::vector<ImageSize>& sizes,
                  const Place& place) {
  std::size_t decoded = 0, prepared = 0;
  for (const ImageSize& size : sizes) decoded += size.pixels();
  for (const TextureRecipe& recipe : recipes) prepared += size_of(recipe, sizes).pixels();
  if (const std::size_t texels = std::max(decoded, prepared); texels > limits::model_texels) {
    throw Error(place, fmt::format("the textures have {} texels in all; the limit is {}", texels,
                                   limits::model_texels));
  }
}

// get(number, content) gives one of the recipe's images.
template <class Channel, class Get>
Grid<Rgba<Channel>> combine_as(const TextureRecipe& recipe, ImageSize size, Get get) {
  using Pixel = Rgba<Channel>;
  constexpr Channel one = full<Channel>;
  Grid<Pixel> result(size.width, size.height, {one, one, one, one});
  const auto take = [&](int number, TextureContent content, auto copy) {
    if (number != TextureRecipe::none) overlay(result, get(number, content), copy);
  };
  take(recipe.image, recipe.options.content, [](Pixel& to, Pixel from) { to = from; });
  take(recipe.green, TextureContent::data, [](Pixel& to, Pixel from) { to.g = from.g; });
  take(recipe.blue, TextureContent::data, [](Pixel& to, Pixel from) { to.b = from.b; });
  if (recipe.alpha == TextureRecipe::none) return result;
  const Grid<Pixel>& mask = get(recipe.alpha, TextureContent::data);
  overlay(result, mask, [has_alpha = has_transparency(mask)](Pixel& to, Pixel from) {
    to.a = has_alpha ? from.a : std::clamp<Channel>(from.g, 0, full<Channel>);
  });
  return result;
}

// In floats if any of the images has more than 8 bits.
TextureImage combine(const TextureRecipe& recipe, const std::vector<TextureImage>& images, ImageSize size) {
  const auto is_deep = [&](int number) {
    return number != TextureRecipe::none && !std::holds_alternative<Image>(images[number]);
  };
  if (std::ranges::any_of(std::array{recipe.image, recipe.green, recipe.blue, recipe.alpha}, is_deep)) {
    return combine_as<float>(
        recipe, size, [&](int number, TextureContent content) { return to_floats(images[number], content); });
  }
  return combine_as<std::uint8_t>(recipe, size, [&](int number, TextureContent) -> const Image& {
    return std::get<Image>(images[number]);
  });
}

}  // namespace

int TextureQueue::add_file(const std::filesystem::path& path) {
  const auto [entry, is_new] = files_.try_emplace(path, static_cast<int>(sources_.size()));
  if (is_new) sources_.push_back({path.string(), {}, true});
  return entry->second;
}

int TextureQueue::add_bytes(std::string_view bytes, const std::string& name) {
  sources_.push_back({name, bytes, false});
  return static_cast<int>(sources_.size()) - 1;
}

void TextureQueue::request(std::size_t material, std::string name, const TextureRecipe& recipe,
                           const UvMapping& mapping) {
  const auto [entry, is_new] = recipe_numbers_.try_emplace(recipe, recipes_.size());
  if (is_new) recipes_.push_back(recipe);
  requests_.push_back({material, std::move(name), entry->second, mapping});
}

void TextureQueue::finish(Model& model) const {
  // A few bytes of a file can stand for a huge image, so all the sizes are read before any is decoded.
  std::vector<std::string> files(sources_.size());
  std::vector<ImageSize> sizes;
  const auto bytes_of = [&](std::size_t i) {
    return sources_[i].is_file ? std::string_view(files[i]) : sources_[i].bytes;
  };
  for (std::size_t i = 0; i < sources_.size(); ++i) {
    if (sources_[i].is_file) files[i] = read_image_file(sources_[i].name);
    sizes.push_back(image_size(bytes_of(i), sources_[i].name));
  }
  check_texels(recipes_, sizes, {model.files.front().string()});

  std::vector<TextureImage> images(sources_.size());
  tbb::parallel_for(std::size_t{0}, images.size(),
                    [&](std::size_t i) { images[i] = decode_texture(bytes_of(i), sources_[i].name); });
  files.clear();

  std::vector<std::shared_ptr<const MipChain>> chains(recipes_.size());
  tbb::parallel_for(std::size_t{0}, chains.size(), [&](std::size_t i) {
    const TextureRecipe& recipe = recipes_[i];
    const bool is_plain = std::max({recipe.green, recipe.blue, recipe.alpha}) == TextureRecipe::none;
    const TextureImage combined = is_plain ? Image() : combine(recipe, images, size_of(recipe, sizes));
    const TextureImage& image = is_plain ? images[recipe.image] : combined;
    if (recipe.only_if_normal_map &&
        !std::visit([](const auto& grid) { return looks_like_normal_map(grid); }, image))
      return;
    chains[i] = make_mip_chain(image, recipe.options);
  });

  for (const Request& request : requests_) {
    if (!chains[request.recipe]) continue;
    Texture texture = chains[request.recipe]->texture();
    texture.mapping = request.mapping;
    ModelMaterial& material = model.materials[request.material];
    if (request.name.empty()) {
      material.surface.texture = texture;
    } else {
      material.values.push_back({request.name, texture});
    }
  }
  std::copy_if(chains.begin(), chains.end(), std::back_inserter(model.textures),
               [](const auto& chain) { return chain != nullptr; });
  for (const auto& file : files_) model.files.push_back(file.first);
}

}  // namespace kiln
