#pragma once

#include <fstream>
#include <string>

#include "rasterizer/core/error.hpp"

namespace kiln {

// Reads a file piece by piece, so that a model's text never has to fit in memory beside the model.
class BlockReader {
 public:
  explicit BlockReader(const Place& place) : place_(place), file_(place.file, std::ios::binary) {
    if (!file_) throw Error(place, "cannot open the file for reading");
  }

  // Appends `count` bytes, or fewer at the end of the file. Returns whether there were any.
  bool append_to(std::string& block, std::size_t count) {
    const std::size_t before = block.size();
    block.resize(before + count);
    file_.read(&block[before], static_cast<std::streamsize>(count));
    if (file_.bad()) throw Error(place_, "cannot read the file");
    block.resize(before + static_cast<std::size_t>(file_.gcount()));
    return block.size() > before;
  }

 private:
  Place place_;
  std::ifstream file_;
};

}  // namespace kiln
