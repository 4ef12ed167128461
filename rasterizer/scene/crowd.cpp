#include "rasterizer/scene/crowd.hpp"

#include "rasterizer/core/math.hpp"

namespace kiln {
namespace {

// SplitMix64, by Steele, Lea and Flood. The standard library's distributions differ between vendors.
class Dice {
 public:
  Dice(std::uint32_t seed, std::uint32_t index) : state_(std::uint64_t{seed} << 32 | index) {}

  // At least 0 and below 1.
  double roll() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return double(std::int64_t((z ^ z >> 31) >> 11)) * 0x1p-53;
  }
  double roll(const glm::dvec2& range) { return range.x + (range.y - range.x) * roll(); }

 private:
  std::uint64_t state_;
};

// As many columns as make the grid's cells nearly square.
std::uint32_t grid_columns(const Crowd& crowd) {
  const double ideal = crowd.area.y > 0 ? std::sqrt(crowd.count * crowd.area.x / crowd.area.y) : crowd.count;
  return std::uint32_t(std::max(std::min<double>(std::round(ideal), crowd.count), 1.0));
}

}  // namespace

CrowdLayout::CrowdLayout(const Crowd& crowd)
    : crowd_(crowd), columns_(grid_columns(crowd)), rows_((crowd.count + columns_ - 1) / columns_) {}

glm::dvec2 CrowdLayout::reach() const { return crowd_.area * 0.5 + crowd_.wander; }

Copy CrowdLayout::copy(std::uint32_t index, double time) const {
  Dice dice(crowd_.seed, index);
  glm::dvec2 spot{dice.roll(), dice.roll()};
  if (crowd_.layout == Crowd::Layout::grid) {
    const std::uint32_t row = index / columns_;
    spot = {(index % columns_ + 0.5) / columns_, (row + 0.5) / rows_};
  }
  spot = (spot - 0.5) * crowd_.area;
  const double scale = dice.roll(crowd_.scale);
  const auto variant = std::uint32_t(dice.roll() * double(crowd_.materials.size()));

  double heading = dice.roll(crowd_.heading);
  double radius = 0;  // Negative for a copy that bears right.
  double spin = 0;    // In radians a second.
  if (crowd_.wander > 0) {
    radius = crowd_.wander * dice.roll({0.5, 1});
    if (dice.roll() < 0.5) radius = -radius;
    spin = dice.roll(crowd_.speed) / radius;
    heading = 360 * dice.roll() + spin * time * (180 / math::pi);
  }

  const double sine = math::sin_degrees(heading);
  const double cosine = math::cos_degrees(heading);
  const glm::dvec4 left(cosine, 0, -sine, 0), up(0, 1, 0, 0), front(sine, 0, cosine, 0);
  return {{left * scale, up * scale, front * scale, glm::dvec4(spot.x, 0, spot.y, 1) - left * radius},
          {front * (-spin * scale), glm::dvec4(0), left * (spin * scale), front * (spin * radius)},
          variant};
}

}  // namespace kiln
