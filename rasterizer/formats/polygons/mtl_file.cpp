// Turns MTL's Phong materials into the metallic-roughness values that glTF models have.
#include "rasterizer/formats/polygons/mtl_file.hpp"

#include <fmt/core.h>

#define TINYOBJLOADER_USE_DOUBLE
#include <tiny_obj_loader.h>

#include <algorithm>
#include <set>
#include <sstream>
#include <utility>

#include "rasterizer/core/text.hpp"
#include "rasterizer/formats/assets/texture_queue.hpp"
#include "rasterizer/formats/polygons/mtl_text.hpp"
#include "rasterizer/formats/polygons/polygon_mesh.hpp"
#include "rasterizer/formats/polygons/statements.hpp"
#include "rasterizer/platform/files.hpp"

namespace kiln {
namespace {

namespace fs = std::filesystem;

struct Definition {
  tinyobj::material_t values;
  Place place;
};

Color color_of(const double (&rgb)[3]) {
  return {float(std::max(rgb[0], 0.0)), float(std::max(rgb[1], 0.0)), float(std::max(rgb[2], 0.0))};
}

float brightest(const Color& color) { return std::max({color.x, color.y, color.z}); }

// The roughness whose highlight is as wide as that of a Phong exponent.
float roughness_of(const tinyobj::material_t& mtl) {
  if (mtl.roughness != mtl_absent) return float(mtl.roughness);
  if (brightest(color_of(mtl.specular)) == 0 || mtl.illum < 2) return 0.9f;
  return mtl.shininess < 0 ? 0.5f : float(std::sqrt(std::sqrt(2 / (mtl.shininess + 2))));
}

// Illumination models 3 and up reflect their surroundings.
bool is_mirror(const tinyobj::material_t& mtl) {
  return mtl.metallic == mtl_absent && mtl.illum >= 3 && mtl.illum <= 8 && mtl.diffuse_texname.empty() &&
         brightest(color_of(mtl.diffuse)) < 0.1f * brightest(color_of(mtl.specular));
}

class Converter {
 public:
  explicit Converter(ModelImport& job) : job_(job) {}

  // One statement may name a file that has spaces in its name, or several files.
  void read_library(const ObjName& statement) {
    const Place place{job_.place.file, statement.line};
    std::string_view names = without_comment(statement.name);
    if (names.empty()) return;
    if (const auto path = find(statement.name, place)) return parse(*path);
    const std::string lower = lower_case(names);
    const bool is_list = lower.find(".mtl") + 4 < lower.size();
    while (!trimmed(names).empty()) {
      const std::string name(is_list ? take_word(names) : std::exchange(names, {}));
      if (const auto path = find(name, place)) {
        parse(*path);
      } else {
        warn_missing("material library", name, place);
        lacks_library_ = true;
      }
    }
  }

  void add_material(const ObjName& used, bool has_vertex_colors) {
    job_.model.materials.push_back(plain_material(has_vertex_colors));
    job_.model.materials.back().name = used.name;
    auto found = definitions_.find(used.name);
    if (found == definitions_.end()) found = definitions_.find(std::string(without_comment(used.name)));
    if (found != definitions_.end()) return convert(found->second);
    // Blender writes the last two for faces without a material.
    const bool is_placeholder = used.name.empty() || used.name == "None" || used.name == "(null)";
    if (!is_placeholder && !lacks_library_ && !libraries_.empty()) {
      job_.warn({job_.place.file, used.line}, fmt::format("no library defines the material '{}'", used.name));
    }
  }

  void finish() const { textures_.finish(job_.model); }

 private:
  std::optional<fs::path> find(std::string_view name, const Place& place) const {
    if (auto path = job_.assets.find(std::string(name), place)) return path;
    std::string_view bare = without_comment(name);
    if (bare.size() > 2 && bare.front() == '"' && bare.back() == '"') bare = bare.substr(1, bare.size() - 2);
    return bare == name || bare.empty() ? std::nullopt : job_.assets.find(std::string(bare), place);
  }

  void warn_missing(const char* kind, const std::string& name, const Place& place) {
    if (missing_.insert(name).second) job_.warn(place, fmt::format("the {} '{}' is missing", kind, name));
  }

  void parse(const fs::path& path) {
    if (!libraries_.insert(path).second) return;
    job_.model.files.push_back(path);
    std::istringstream text(tidy_mtl(read_file(path), path.string()));
    std::map<std::string, int> numbers;
    std::vector<tinyobj::material_t> materials;
    tinyobj::LoadMtl(&numbers, &materials, &text, nullptr, nullptr);
    std::erase_if(materials, [](const tinyobj::material_t& mtl) { return mtl.name.empty(); });
    for (const auto& mtl : materials) definitions_.try_emplace(mtl.name, Definition{mtl, {path.string()}});
    for (const auto& mtl : materials) {
      definitions_.try_emplace(std::string(without_comment(mtl.name)), Definition{mtl, {path.string()}});
    }
  }

  int image(const std::string& name, const Place& place) {
    if (name.empty()) return TextureRecipe::none;
    if (const auto path = find(name, place)) return textures_.add_file(*path);
    warn_missing("texture", name, place);
    return TextureRecipe::none;
  }

  // For the newest material. Returns whether the recipe has any image.
  bool request(const char* name, TextureRecipe recipe, TextureContent content,
               const tinyobj::texture_option_t& how) {
    if (std::max({recipe.image, recipe.green, recipe.blue, recipe.alpha}) == TextureRecipe::none)
      return false;
    const Wrap wrap = how.clamp ? Wrap::clamp : Wrap::repeat;
    recipe.options = {content, Filter::trilinear, wrap, wrap};
    const UvMapping mapping{{float(how.scale[0]), 0},
                            {0, float(how.scale[1])},
                            {float(how.origin_offset[0]), float(how.origin_offset[1])}};
    textures_.request(job_.model.materials.size() - 1, name, recipe, mapping);
    return true;
  }

  void convert_surface(const Definition& definition, Surface& surface) {
    const tinyobj::material_t& mtl = definition.values;
    const int diffuse = image(mtl.diffuse_texname, definition.place);
    const int alpha = image(mtl.alpha_texname, definition.place);
    const bool has_diffuse = diffuse != TextureRecipe::none, has_alpha = alpha != TextureRecipe::none;
    request("", {.image = diffuse, .alpha = alpha},
            has_alpha ? TextureContent::shaped_color : TextureContent::color,
            has_diffuse ? mtl.diffuse_texopt : mtl.alpha_texopt);

    // Exporters that let the texture replace the colour often leave the colour black.
    const bool has_color =
        brightest(color_of(mtl.diffuse)) > 0 || (mtl.diffuse[0] != mtl_absent && mtl.diffuse_texname.empty());
    if (has_color || has_diffuse) surface.color = has_color ? color_of(mtl.diffuse) : Color(1, 1, 1);
    if (is_mirror(mtl)) surface.color = color_of(mtl.specular);
    // Others write "Tr 1" or "d 0" for opaque, and nobody exports a material in order to hide it.
    if (mtl.dissolve > 0 && mtl.dissolve < 1) surface.color.w = float(mtl.dissolve);
    surface.alpha = surface.color.w < 1 ? Alpha::blend : has_alpha ? Alpha::cutout : Alpha::opaque;
  }

  void convert(const Definition& definition) {
    const tinyobj::material_t& mtl = definition.values;
    const Place& place = definition.place;
    ModelMaterial& material = job_.model.materials.back();
    convert_surface(definition, material.surface);

    const TextureRecipe packed{.green = image(mtl.roughness_texname, place),
                               .blue = image(mtl.metallic_texname, place)};
    const bool maps_roughness = packed.green != TextureRecipe::none,
               maps_metal = packed.blue != TextureRecipe::none;
    request("metallic_roughness_map", packed, TextureContent::data,
            maps_roughness ? mtl.roughness_texopt : mtl.metallic_texopt);

    // Blender writes normal maps as bump maps.
    const bool is_bump = mtl.normal_texname.empty();
    const tinyobj::texture_option_t& normal_options = is_bump ? mtl.bump_texopt : mtl.normal_texopt;
    request("normal_map",
            {.image = image(is_bump ? mtl.bump_texname : mtl.normal_texname, place),
             .only_if_normal_map = is_bump},
            TextureContent::data, normal_options);

    Color glow = color_of(mtl.emission);
    const bool maps_glow = request("emissive_map", {.image = image(mtl.emissive_texname, place)},
                                   TextureContent::color, mtl.emissive_texopt);
    if (maps_glow && brightest(glow) == 0) glow = {1, 1, 1};
    const float strength = std::max(brightest(glow), 1.0f);

    material.values = {{"metallic", maps_metal || is_mirror(mtl) ? 1.0f : float(std::max(mtl.metallic, 0.0))},
                       {"roughness", maps_roughness ? 1.0f : roughness_of(mtl)},
                       {"normal_scale", float(normal_options.bump_multiplier)},
                       {"emissive", Color(vec4(glow.xyz() / strength, 1))},
                       {"emissive_strength", strength}};
  }

  ModelImport& job_;
  TextureQueue textures_;
  std::set<fs::path> libraries_;
  std::map<std::string, Definition> definitions_;
  std::set<std::string> missing_;
  bool lacks_library_ = false;
};

}  // namespace

void read_obj_materials(ModelImport& job, const std::vector<ObjName>& libraries,
                        const std::vector<ObjName>& used, bool has_vertex_colors) {
  Converter converter(job);
  for (const ObjName& library : libraries) converter.read_library(library);
  for (const ObjName& material : used) converter.add_material(material, has_vertex_colors);
  converter.finish();
}

}  // namespace kiln
