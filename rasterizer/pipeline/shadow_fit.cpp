#include "rasterizer/pipeline/shadow_fit.hpp"

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "rasterizer/core/bounds.hpp"

namespace kiln {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr int border = 6;  // Texels around a map, for the filter and for points lifted off their surface.
constexpr int most_bands = 4;
constexpr double band_ratio = 3;  // Between the largest and the smallest pixel of a band.
constexpr double pixels_per_texel = 1.25;
constexpr double most_texels_across = 2048;
constexpr double fallback_texels_across = 512;
constexpr double widest_view_degrees = 70;  // From its axis.

// Sizes change in steps, so that shadows hold still while the camera or the objects move a little.
double rounded_up(double size) { return math::exp2(std::ceil(2 * math::log2(size)) / 2); }

// The axes of a camera that looks the way the light travels.
glm::dmat3 axes_of(const Light& light) {
  const glm::dvec3 back = -glm::normalize(to_double(light.direction));
  const glm::dvec3 roughly_up = std::abs(back.y) < 0.99 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, -1);
  return affine::axes_looking(back, roughly_up);
}

// A box along the light's axes.
struct Region : Bounds {
  bool is_empty() const { return !(low.x < high.x && low.y < high.y); }
  double breadth() const { return std::max(high.x - low.x, high.y - low.y); }
};

Region region_of(const DrawList& list, const glm::dmat3& to_light) {
  Region region;
  for (const Draw& draw : list.draws) {
    const glm::dvec3 low = to_double(draw.mesh->bounds().low), high = to_double(draw.mesh->bounds().high);
    const glm::dmat3 axes = to_light * glm::dmat3(draw.to_world);
    glm::dvec3 reach(0);
    for (int i = 0; i < 3; ++i) reach += glm::abs(axes[i]) * (high[i] - low[i]) / 2.0;
    region.include(to_light * glm::dvec3(draw.to_world * glm::dvec4((low + high) / 2.0, 1)), reach);

    // A billboard turns about its origin, and an effect's hook may make one of any flat mesh.
    if (list.materials[draw.material].surface.billboard == Billboard::none && low.z != high.z) continue;
    const glm::dvec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    const double radius = glm::length(glm::max(glm::abs(low), glm::abs(high)) * scale);
    region.include(to_light * glm::dvec3(draw.to_world[3]), glm::dvec3(radius));
  }
  return region;
}

// Texels lie on a grid that is fixed in the world, so that they do not crawl as the region moves.
ShadowView view_of(const Region& region, double wanted_texel, const glm::dmat3& axes, double eye_level) {
  const double texel = rounded_up(std::max(wanted_texel, region.breadth() / most_texels_across));
  const glm::dvec2 low = glm::floor(glm::dvec2(region.low) / texel) - double{border};
  const glm::dvec2 high = glm::ceil(glm::dvec2(region.high) / texel) + double{border};
  const glm::dvec3 eye = axes * glm::dvec3((low + high) * texel / 2.0, eye_level);
  const View view{
      .camera_to_world = affine::from(axes, eye), .orthographic = true, .height = (high.y - low.y) * texel};
  return {view, int(high.x - low.x), int(high.y - low.y), texel};
}

struct Band {
  Region region;
  double finest_pixel = infinity;
};

std::array<Band, most_bands> sort_into_bands(const std::vector<SeenPoint>& seen, const glm::dmat3& to_light) {
  double finest = infinity;
  for (const SeenPoint& point : seen) finest = std::min(finest, point.pixel_size);
  std::array<Band, most_bands> bands;
  for (const SeenPoint& point : seen) {
    int number = 0;
    for (double limit = finest * band_ratio; point.pixel_size > limit && number + 1 < most_bands; ++number) {
      limit *= band_ratio;
    }
    bands[number].region.include(to_light * point.position, glm::dvec3(4 * point.spacing));
    bands[number].finest_pixel = std::min(bands[number].finest_pixel, point.pixel_size);
  }
  return bands;
}

// A square view from a point along −Z of the axes, `breadth` wide at a depth of 1. Its texels are as fine as
// the finest pixel whose cosine with that direction is above `cosine`.
ShadowView view_from(const glm::dvec3& position, const glm::dmat3& axes, double breadth, double cosine,
                     const std::vector<SeenPoint>& seen) {
  double wanted_texel = breadth / fallback_texels_across;
  for (const SeenPoint& point : seen) {
    const double depth = -glm::dot(point.position - position, axes[2]);
    if (depth <= cosine * glm::length(point.position - position)) continue;
    wanted_texel = std::min(wanted_texel, pixels_per_texel * point.pixel_size / depth);
  }
  const double inner_side =
      std::ceil(std::min(rounded_up(breadth / wanted_texel), most_texels_across) - 0.01);
  const int side = int(inner_side) + 2 * border;
  const double texel = breadth / inner_side;
  const View view{.camera_to_world = affine::from(axes, position),
                  .fov = math::atan2(side * texel / 2, 1) * 360 / math::pi};
  return {view, side, side, texel};
}

}  // namespace

std::vector<SeenPoint> seen_points(const DrawList& list, const Targets& survey) {
  const Grid<float>& distances = survey.depth;
  const View& view = list.view;
  const double view_height = view.height_at(1);
  std::vector<SeenPoint> points;
  for (int y = 0; y < distances.height; ++y) {
    for (int x = 0; x < distances.width; ++x) {
      for (const double distance : {distances.at(x, y), survey.layers.nearest(x, y)}) {
        if (!std::isfinite(distance)) continue;
        const double height_there = view.orthographic ? view_height : view_height * distance;
        const double spacing = height_there / distances.height;
        const glm::dvec4 local((x + 0.5 - distances.width / 2.0) * spacing,
                               (distances.height / 2.0 - y - 0.5) * spacing, -distance, 1);
        points.push_back({glm::dvec3(view.camera_to_world * local), height_there / list.height, spacing});
      }
    }
  }
  return points;
}

std::vector<ShadowView> fit_directional(const Light& light, const DrawList& casters,
                                        const std::vector<SeenPoint>& seen) {
  const glm::dmat3 axes = axes_of(light), to_light = glm::transpose(axes);
  Region all = region_of(casters, to_light);
  if (all.is_empty() || !std::isfinite(all.breadth())) return {};
  // Vertex hooks may move things a little.
  all.include(all.centre(), (all.high - all.low) / 2.0 + 0.02 * all.breadth());

  std::vector<ShadowView> views;
  for (Band& band : sort_into_bands(seen, to_light)) {
    band.region = {{glm::max(band.region.low, all.low), glm::min(band.region.high, all.high)}};
    if (band.region.is_empty()) continue;
    const bool is_nearly_all = band.region.breadth() > 0.7 * all.breadth();
    views.push_back(
        view_of(is_nearly_all ? all : band.region, pixels_per_texel * band.finest_pixel, axes, all.high.z));
    if (is_nearly_all) return views;
  }
  // For whatever the samples missed, such as a thin pole.
  views.push_back(view_of(all, all.breadth() / fallback_texels_across, axes, all.high.z));
  return views;
}

std::vector<ShadowView> fit_spot(const Light& light, const std::vector<SeenPoint>& seen) {
  const glm::dvec3 position = to_double(light.position);
  const glm::dmat3 axes = axes_of(light);
  const double cosine = std::min(double(light.cos_outer), 0.999999);
  if (cosine >= math::cos_degrees(widest_view_degrees))
    return {view_from(position, axes, 2 * std::sqrt(1 - cosine * cosine) / cosine, cosine, seen)};

  const double corner_cosine = 1 / std::sqrt(3.0);
  std::vector<ShadowView> views;
  const auto add_face = [&](const glm::dvec3& back, const glm::dvec3& up) {
    views.push_back(view_from(position, affine::axes_looking(back, up), 2, corner_cosine, seen));
  };
  add_face(axes[2], axes[1]);
  for (const glm::dvec3& side : {axes[0], -axes[0], axes[1], -axes[1]}) add_face(side, axes[2]);
  if (cosine < -corner_cosine) add_face(-axes[2], axes[1]);
  return views;
}

}  // namespace kiln
