#include "rasterizer/core/isa.hpp"

#include <array>
#include <string>

#include "rasterizer/core/error.hpp"

namespace kiln {

std::string_view isa_name(Isa isa) {
  constexpr std::array names{"avx512", "avx2", "neon", "portable"};
  return names.at(static_cast<std::size_t>(isa));
}

// The features asked for here are the ones that tools/cmake/KilnModules.cmake compiles with.
// Highway's own detection is not used, because loading its shared library calibrates a timer.
std::vector<Isa> supported_isas() {
  std::vector<Isa> isas;
#if defined(__x86_64__)
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
  if (avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512cd")) {
    isas.push_back(Isa::avx512);
  }
  if (avx2) isas.push_back(Isa::avx2);
#elif defined(__aarch64__)
  isas.push_back(Isa::neon);
#endif
  isas.push_back(Isa::portable);
  return isas;
}

Isa parse_isa(std::string_view name) {
  const std::vector<Isa> isas = supported_isas();
  if (name == "auto") return isas.front();
  std::string available = "auto";
  for (const Isa isa : isas) {
    if (isa_name(isa) == name) return isa;
    available.append(", ").append(isa_name(isa));
  }
  throw Error("instruction set '" + std::string(name) +
              "' is not available on this machine, which has: " + available);
}

}  // namespace kiln
