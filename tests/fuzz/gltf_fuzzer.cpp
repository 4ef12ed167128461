// glTF and GLB files, from their bytes to their pixels.
#include "tests/fuzz/exercise.hpp"

using namespace kiln::fuzz;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  load_and_draw(folder().write("model.gltf", as_text(data, size)), size);
  return 0;
}
