#include "rasterizer/platform/shared_library.hpp"

#include <dlfcn.h>

#include "rasterizer/core/error.hpp"

namespace kiln {

SharedLibrary::SharedLibrary(const std::filesystem::path& file, Binding binding) {
  void* handle = dlopen(file.c_str(), RTLD_LOCAL | (binding == Binding::at_once ? RTLD_NOW : RTLD_LAZY));
  if (!handle) throw Error(dlerror());
  handle_ = {handle, dlclose};
}

void* SharedLibrary::address_of(const char* name) const { return dlsym(handle_.get(), name); }

}  // namespace kiln
