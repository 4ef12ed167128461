// The instruction sets that the stages and effects are compiled for. All give the same pixels.
#pragma once

#include <string_view>
#include <vector>

namespace kiln {

enum class Isa { avx512, avx2, neon, portable };

std::string_view isa_name(Isa isa);

// The sets that this machine runs, fastest first.
std::vector<Isa> supported_isas();

// A set's name, or "auto" for the fastest. Throws Error for one that is unknown or that this machine lacks.
Isa parse_isa(std::string_view name);

// One compilation of a module. The traced one also reports WATCH values and texture fetches.
struct Variant {
  Isa isa = Isa::portable;
  bool traced = false;
};

// Tracing needs no speed record, so there is no traced AVX-512 variant.
constexpr Isa tracing_isa(Isa isa) { return isa == Isa::avx512 ? Isa::avx2 : isa; }

}  // namespace kiln
