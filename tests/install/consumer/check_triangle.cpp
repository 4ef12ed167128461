// Checks triangle.png, from docs/library.md, by following a ray through each pixel.
#include <cmath>
#include <iostream>
#include <kiln/kiln.hpp>
#include <numbers>

namespace {

// The camera sees 45 degrees from bottom to top, and the triangle is 3 away.
kiln::Rgba8 seen_at(double column, double row) {
  const double units_per_pixel = 3 * std::tan(std::numbers::pi / 8) / 360;
  const double x = (column - 640) * units_per_pixel, y = (360 - row) * units_per_pixel;
  if (y < -1 || std::abs(x) > (1 - y) / 2) return {0, 0, 0, 255};
  const double stripe = 5 * (x + 1) / 2;
  return stripe - std::floor(stripe) < 0.5 ? kiln::Rgba8{255, 0, 0, 255} : kiln::Rgba8{255, 255, 255, 255};
}

}  // namespace

int main() {
  const kiln::Image image = kiln::read_image("triangle.png");
  int right = 0, wrong = 0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const kiln::Rgba8 expected = seen_at(x, y);
      const bool is_on_an_edge =
          expected != seen_at(x + 1, y) || expected != seen_at(x, y + 1) || expected != seen_at(x + 1, y + 1);
      if (!is_on_an_edge) ++(image.at(x, y) == expected ? right : wrong);
    }
  }
  std::cout << "triangle.png: " << right << " pixels are right, and " << wrong << " are wrong\n";
  return wrong == 0 && right > 0.99 * 1280 * 720 ? 0 : 1;
}
