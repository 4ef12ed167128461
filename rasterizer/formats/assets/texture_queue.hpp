// Collects the textures that a model's materials want, then decodes them in parallel, each once.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "rasterizer/scene/model.hpp"

namespace kiln {

// Which images make a texture. OBJ keeps in separate grey images what glTF packs into the channels of one.
struct TextureRecipe {
  static constexpr int none = -1;
  int image = none;                             // Without one, the texture starts white.
  int green = none, blue = none, alpha = none;  // Images that replace one channel each.
  bool only_if_normal_map = false;              // Drop the texture if it looks like anything else.
  TextureOptions options;

  auto operator<=>(const TextureRecipe&) const = default;
};

class TextureQueue {
 public:
  // Both return the image's number, for recipes. `bytes` must outlive the queue.
  int add_file(const std::filesystem::path& path);
  int add_bytes(std::string_view bytes, const std::string& name);

  // Asks for a named value of a material or, with an empty name, for its surface's texture.
  void request(std::size_t material, std::string name, const TextureRecipe& recipe, const UvMapping& mapping);

  // Puts the textures into the model and its materials. Throws Error for an image that cannot be decoded.
  void finish(Model& model) const;

 private:
  struct Source {
    std::string name;
    std::string_view bytes;
    bool is_file;
  };
  struct Request {
    std::size_t material;
    std::string name;
    std::size_t recipe;
    UvMapping mapping;
  };

  std::vector<Source> sources_;
  std::map<std::filesystem::path, int> files_;
  std::vector<TextureRecipe> recipes_;
  std::map<TextureRecipe, std::size_t> recipe_numbers_;
  std::vector<Request> requests_;
};

}  // namespace kiln
