// The one entry point of a sealed module; see tools/cmake/KilnModules.cmake.

using Initialiser = void (*)();

extern "C" {

extern const Initialiser kiln_initialisers_begin[], kiln_initialisers_end[];
const void* kiln_module_contents();

// Leads the section of initialisers, so that linkers take it for plain data and do not run it.
[[gnu::used, gnu::section(".data.rel.ro.kiln_initialisers")]] static Initialiser plain_data = nullptr;

const void* kiln_open_module() {
  static const void* const contents = [] {
    for (const Initialiser* run = kiln_initialisers_begin; run != kiln_initialisers_end; ++run) (*run)();
    return kiln_module_contents();
  }();
  return contents;
}
}
