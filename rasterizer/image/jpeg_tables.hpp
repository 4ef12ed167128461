#pragma once

#include <string>
#include <string_view>

namespace kiln::jpeg {

// Before version 2.28, stb_image believes a Huffman table's size and writes past the end of its arrays.
// This throws an Error that starts with `name` for such a table. Files other than JPEGs pass.
void check_tables(std::string_view file, const std::string& name);

}  // namespace kiln::jpeg
