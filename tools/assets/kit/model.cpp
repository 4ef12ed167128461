#include "tools/assets/kit/model.hpp"

#include "rasterizer/core/color.hpp"

namespace kiln::art {
namespace {

// Joins rows of points into quads.
// Normals come from each point's neighbours, across the seam if there is one.
Model skin(const std::vector<std::vector<vec3>>& grid, const Paint& paint) {
  const int rows = int(grid.size()), columns = int(grid[0].size());
  const std::vector<vec3>& middle = grid[rows / 2];
  const bool closed = length(middle.front() - middle.back()) < 1e-5f;
  const auto point = [&](int column, int row) {
    column = closed ? (column + columns - 1) % (columns - 1) : std::clamp(column, 0, columns - 1);
    return grid[std::clamp(row, 0, rows - 1)][column];
  };
  float width = 0, height = 0;
  for (int column = 1; column < columns; ++column) width += length(middle[column] - middle[column - 1]);
  const float repeats = closed ? std::ceil(width / paint.tile) : width / paint.tile;

  Part part{paint.texture};
  for (int row = 0; row < rows; ++row) {
    height += length(point(0, row) - point(0, row - 1));
    for (int column = 0; column < columns; ++column) {
      const auto across = [&](int r) { return point(column + 1, r) - point(column - 1, r); };
      // At a pole the row is one point, and its neighbour gives the direction.
      const vec3 right = length(across(row)) > 1e-6f ? across(row) : across(row - 1) + across(row + 1);
      const vec3 normal = normalize(cross(right, point(column, row + 1) - point(column, row - 1)));
      const vec2 uv(repeats * float(column) / float(columns - 1), 1 - height / paint.tile);
      part.vertices.push_back({grid[row][column], normal, linear(paint.color), uv, paint.glows});
      if (row == 0 || column == 0 || grid[row] == grid[row - 1]) continue;
      const std::uint32_t here = row * columns + column, below = here - columns;
      if (grid[row - 1][column - 1] != grid[row - 1][column])
        part.indices.insert(part.indices.end(), {below - 1, below, here});
      if (grid[row][column - 1] != grid[row][column])
        part.indices.insert(part.indices.end(), {below - 1, here, here - 1});
    }
  }
  return {{part}};
}

std::vector<vec3> ring(vec3 center, vec3 front, vec3 right, int sides) {
  std::vector<vec3> points;
  for (int side = 0; side <= sides; ++side) {
    const vec2 direction = heading(360 * float(side) / float(sides));
    points.push_back(center + front * direction.x + right * direction.y);
  }
  return points;
}

}  // namespace

Model& Model::operator+=(const Model& other) {
  for (const Part& added : other.parts) {
    auto part =
        std::find_if(parts.begin(), parts.end(), [&](const Part& p) { return p.texture == added.texture; });
    if (part == parts.end()) part = parts.insert(part, Part{added.texture});
    for (const std::uint32_t index : added.indices) part->indices.push_back(index + part->vertices.size());
    part->vertices.insert(part->vertices.end(), added.vertices.begin(), added.vertices.end());
  }
  return *this;
}

Model Model::changed(const std::function<void(Vertex&)>& change) const {
  Model model = *this;
  for (Part& part : model.parts) std::for_each(part.vertices.begin(), part.vertices.end(), change);
  return model;
}

Model Model::moved(vec3 by) const {
  return changed([&](Vertex& v) { v.position += by; });
}

Model Model::scaled(vec3 by) const {
  Model model = changed([&](Vertex& v) {
    v.position *= by;
    v.normal = normalize(v.normal / by);
  });
  if (by.x * by.y * by.z < 0) {
    for (Part& part : model.parts) std::reverse(part.indices.begin(), part.indices.end());
  }
  return model;
}

Model Model::turned(vec3 degrees) const {
  const auto rotate = [&](vec3 p) {
    const vec2 yz = turn({p.y, p.z}, degrees.x);
    const vec2 zx = turn({yz.y, p.x}, degrees.y);
    return vec3(turn({zx.y, yz.x}, degrees.z), zx.x);
  };
  return changed([&](Vertex& v) {
    v.position = rotate(v.position);
    v.normal = rotate(v.normal);
  });
}

Model Model::paired() const { return scaled({-1, 1, 1}) += *this; }

Model Model::two_sided() const {
  Model model = *this;
  for (Part& part : model.parts) {
    const std::vector<std::uint32_t> front = part.indices;
    part.indices.insert(part.indices.end(), front.rbegin(), front.rend());
  }
  return model;
}

vec3 linear(vec3 srgb) {
  return vec3(srgb_to_linear(srgb.x), srgb_to_linear(srgb.y), srgb_to_linear(srgb.z));
}

Model surface(int columns, int rows, const Paint& paint, const std::function<vec3(float, float)>& point) {
  std::vector<std::vector<vec3>> grid(rows + 1);
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      grid[row].push_back(point(float(column) / float(columns), float(row) / float(rows)));
    }
  }
  return skin(grid, paint);
}

Model panel(vec3 corner, vec3 across, vec3 up, const Paint& paint, float step) {
  const auto pieces = [&](vec3 side) { return int(std::ceil(length(side) / step)); };
  const auto point = [&](float u, float v) { return corner + across * u + up * v; };
  // The texture is fixed in space, so that it runs on from one panel to the next.
  return surface(pieces(across), pieces(up), paint, point).changed([&](Vertex& v) {
    v.uv = vec2(dot(v.position, normalize(across)), -dot(v.position, normalize(up))) / paint.tile;
  });
}

Model box(vec3 low, vec3 high, const Paint& paint, float step) {
  const vec3 x(high.x - low.x, 0, 0), y(0, high.y - low.y, 0), z(0, 0, high.z - low.z);
  Model model = panel(low + z, x, y, paint, step);
  model += panel(low + x, -x, y, paint, step);
  model += panel(low, z, y, paint, step);
  model += panel(low + x + z, -z, y, paint, step);
  model += panel(low + y + z, x, -z, paint, step);
  return model += panel(low, x, z, paint);
}

Model lathe(const std::vector<vec2>& outline, const Paint& paint, int sides) {
  std::vector<std::vector<vec3>> grid;
  for (const vec2 p : outline) grid.push_back(ring({0, p.y, 0}, {0, 0, p.x}, {p.x, 0, 0}, sides));
  return skin(grid, paint);
}

Model ball(vec3 center, vec3 radii, const Paint& paint, int sides) {
  std::vector<vec2> outline;
  const int rings = sides / 2;
  for (int i = 0; i <= rings; ++i) outline.push_back(heading(180 * float(i) / float(rings) - 90));
  return lathe(outline, paint, sides).scaled(radii).moved(center);
}

Model tube(const std::vector<vec4>& points, const Paint& paint, int sides, int steps) {
  const std::vector<vec4> path = spline(points, steps);
  const int last = int(path.size()) - 1, cap_rings = sides / 4;
  std::vector<std::vector<vec3>> grid;
  vec3 right(1, 0.013f, 0.007f);
  for (int i = -cap_rings; i <= last + cap_rings; ++i) {
    const int at = std::clamp(i, 0, last);
    const vec3 along = normalize((path[std::min(at + 1, last)] - path[std::max(at - 1, 0)]).xyz());
    const vec3 front = normalize(cross(right, along));
    right = cross(along, front);
    // Past either end, the rings close in a half sphere.
    const vec2 cap = heading(90 * float(i - at) / float(cap_rings)) * path[at].w;
    grid.push_back(ring(path[at].xyz() + along * cap.y, front * cap.x, right * cap.x, sides));
  }
  return skin(grid, paint);
}

}  // namespace kiln::art
