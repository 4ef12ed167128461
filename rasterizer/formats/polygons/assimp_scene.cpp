// Loading Assimp takes longer than rendering a small model, so only those who read STL or PLY wait for it.
#include "rasterizer/formats/polygons/assimp_scene.hpp"

#include <assimp/cimport.h>
#include <dlfcn.h>

#include <climits>
#include <mutex>
#include <string>

namespace kiln {

AssimpScene import_with_assimp(std::string_view bytes, const char* format, const Place& place) {
  if (bytes.size() > UINT_MAX) throw Error(place, "the model passes the limit of 4 GB");
  // Assimp keeps its last error in a global.
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);

  void* library = dlopen(KILN_ASSIMP_LIBRARY, RTLD_LAZY);
  if (!library) throw Error(place, std::string("reading this format needs Assimp: ") + dlerror());
  const auto import =
      reinterpret_cast<decltype(&aiImportFileFromMemory)>(dlsym(library, "aiImportFileFromMemory"));
  const auto release = reinterpret_cast<decltype(&aiReleaseImport)>(dlsym(library, "aiReleaseImport"));
  const auto last_error = reinterpret_cast<decltype(&aiGetErrorString)>(dlsym(library, "aiGetErrorString"));

  AssimpScene scene(import(bytes.data(), static_cast<unsigned>(bytes.size()), 0, format), release);
  if (!scene) throw Error(place, last_error());
  return scene;
}

}  // namespace kiln
