// Settings as a scene file would have them, with their keys and what they follow.
#pragma once

#include "rasterizer/scene/material.hpp"

namespace kiln::cli {

// The value alone, on one line; empty for a texture with no file. Only booleans, lists and records need
// `param`.
std::string toml_line(const Setting& setting, const Param& param = {});

struct TomlEntry {
  Setting setting;
  Param param;
};

struct TomlTable {
  std::vector<std::string> path;  // Such as "materials" and "glass".
  std::vector<TomlEntry> entries;
  bool is_array_item = false;  // As in [[objects]].
};

// The table's heading and its entries, each ending in a newline.
std::string toml_text(const TomlTable& table);

}  // namespace kiln::cli
