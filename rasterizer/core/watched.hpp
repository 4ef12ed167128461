#pragma once

#include <cstdint>

namespace kiln {

// A named value in each of the sixteen lanes, as a traced shader reports it.
struct Watched {
  enum class Kind {
    input,  // A member of Fragment.
    watch,  // WATCH(value).
    fetch,  // A texture fetch. The components are r, g, b, a, u, v and the mip level.
  };
  enum class Type { number, integer, boolean };
  static constexpr int max_components = 7;

  Kind kind = Kind::watch;
  Type type = Type::number;
  const char* name = "";
  const char* file = "";
  int line = 0;
  int components = 1;
  unsigned active_lanes = 0xffff;  // Lanes outside a When, or past their break_if, are left out.
  float values[max_components][16] = {};
  std::int64_t whole[4][16] = {};  // Integers once more, since a float rounds those above 2^24.
};

// Where a traced shader sends its values.
struct WatchSink {
  void (*receive)(void* context, const Watched& value) = nullptr;
  void* context = nullptr;
};

}  // namespace kiln
