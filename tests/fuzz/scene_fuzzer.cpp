// Scene files, from their text to their pixels.
#include "tests/fuzz/exercise.hpp"

using namespace kiln::fuzz;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const bool has_model = std::filesystem::copy_file(
      kiln::test::source_dir() / "tests/fuzz/seeds/gltf/rigged", folder() / "a.gltf");
  require(has_model, "scenes have a model to place");
  load_and_draw(folder().write("scene.toml", as_text(data, size)), size);
  return 0;
}
