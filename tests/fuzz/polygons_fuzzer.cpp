// PLY, STL and OBJ files, from their bytes to their pixels. An OBJ's materials follow it, from "newmtl" on.
#include "tests/fuzz/exercise.hpp"

using namespace kiln::fuzz;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes = as_text(data, size);
  if (bytes.starts_with("ply")) {
    load_and_draw(folder().write("model.ply", bytes), size);
  } else if (bytes.starts_with("solid")) {
    load_and_draw(folder().write("model.stl", bytes), size);
  } else {
    const std::size_t materials = std::min(bytes.find("newmtl"), size);
    folder().write("a.mtl", bytes.substr(materials));
    load_and_draw(folder().write("model.obj", bytes.substr(0, materials)), size);
  }
  return 0;
}
