// kiln_assets FOLDER [NAME...]: makes the named art of the showcase scenes, or all of it.
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>
#include <tbb/parallel_for_each.h>

#include <iostream>
#include <map>

#include "rasterizer/image/image_file.hpp"
#include "rasterizer/platform/files.hpp"
#include "tools/assets/models/models.hpp"
#include "tools/assets/pictures/pictures.hpp"

namespace kiln::art {
namespace {

using Maker = std::function<std::string()>;

Maker png(const std::function<Canvas()>& paint) {
  return [=] { return encode_png(paint().image()); };
}

Maker jpeg(Canvas (*paint)(), int quality = 85) {
  return [=] {
    const Image image = paint().image();
    const auto append = [](void* bytes, void* more, int size) {
      static_cast<std::string*>(bytes)->append(static_cast<const char*>(more), size);
    };
    std::string bytes;
    stbi_write_jpg_to_func(append, &bytes, image.width, image.height, 4, image.pixels.data(), quality);
    return bytes;
  };
}

Maker glb(Model (*build)()) {
  return [=] { return encode_glb(build()); };
}

std::map<std::string, Maker> catalogue() {
  return {
      {"baker.png", png([] { return villager(1); })},
      {"day_sky.jpg", jpeg(day_sky)},
      {"dusk_sky.jpg", jpeg(dusk_sky, 92)},
      {"farmer.png", png([] { return villager(0); })},
      {"flagstones.jpg", jpeg(flagstones)},
      {"flame.png", png(flame)},
      {"flowers.png", png(flowers)},
      {"fox.png", png(fox)},
      {"glow.png", png(glow)},
      {"grass.jpg", jpeg(grass)},
      {"guard.png", png([] { return villager(3); })},
      {"leaves.png", png(leaves)},
      {"masonry.jpg", jpeg(masonry)},
      {"mosaic.jpg", jpeg(mosaic)},
      {"night_sky.jpg", jpeg(night_sky, 90)},
      {"painting.jpg", jpeg(painting)},
      {"planks.jpg", jpeg(planks)},
      {"shingles.jpg", jpeg(shingles)},
      {"wallpaper.jpg", jpeg(wallpaper)},
      {"water.jpg", jpeg(water)},
      {"wizard.png", png([] { return villager(2); })},
      {"rain.png", png(rain)},
      {"berry.glb", glb(berry)},
      {"brazier.glb", glb(brazier)},
      {"courtyard.glb", glb(courtyard)},
      {"dragon.glb", glb(dragon)},
      {"dungeon.glb", glb(dungeon)},
      {"garden.glb", glb(garden)},
      {"hall.glb", glb(hall)},
      {"island.glb", glb(island)},
      {"picture_frame.glb", glb(picture_frame)},
      {"pillar.glb", glb(pillar)},
      {"sky_road.glb", glb(sky_road)},
      {"stairway.glb", glb(stairway)},
      {"village.glb", glb(village)},
  };
}

}  // namespace
}  // namespace kiln::art

int main(int argc, char** argv) try {
  if (argc < 2) throw std::invalid_argument("usage: kiln_assets FOLDER [NAME...]");
  const auto makers = kiln::art::catalogue();
  std::vector<std::string> names(argv + 2, argv + argc);
  for (const std::string& name : names) {
    if (!makers.contains(name)) throw std::invalid_argument("no art is called " + name);
  }
  if (names.empty()) {
    for (const auto& entry : makers) names.push_back(entry.first);
  }
  tbb::parallel_for_each(names, [&](const std::string& name) {
    kiln::write_file(std::filesystem::path(argv[1]) / name, makers.at(name)());
  });
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
