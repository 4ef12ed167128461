// Loading Assimp takes longer than rendering a small model, so only those who read STL or PLY wait for it.
#include "rasterizer/formats/polygons/assimp_scene.hpp"

#include <assimp/cimport.h>

#include <climits>
#include <mutex>
#include <string>

#include "rasterizer/platform/shared_library.hpp"

namespace kiln {
namespace {

const SharedLibrary& assimp(const Place& place) try {
  static const SharedLibrary library(KILN_ASSIMP_LIBRARY, SharedLibrary::Binding::on_first_call);
  return library;
} catch (const Error& error) {
  throw Error(place, std::string("reading this format needs Assimp: ") + error.what());
}

}  // namespace

AssimpScene import_with_assimp(std::string_view bytes, const char* format, const Place& place) {
  if (bytes.size() > UINT_MAX) throw Error(place, "the model passes the limit of 4 GB");
  // Assimp keeps its last error in a global.
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);

  const SharedLibrary& library = assimp(place);
  const auto import = library.find<decltype(aiImportFileFromMemory)>("aiImportFileFromMemory");
  const auto release = library.find<decltype(aiReleaseImport)>("aiReleaseImport");
  const auto last_error = library.find<decltype(aiGetErrorString)>("aiGetErrorString");

  AssimpScene scene(import(bytes.data(), static_cast<unsigned>(bytes.size()), 0, format), release);
  // Assimp passes on the text of any exception.
  if (!scene && std::string_view(last_error()) == std::bad_alloc().what()) throw std::bad_alloc();
  if (!scene) throw Error(place, last_error());
  return scene;
}

}  // namespace kiln
