// Writes the definitions of what rasterizer/shading/source_facts.hpp declares. Where the source leaves a
// doubt, they give the answer that is slower and always right.
#pragma once

#include "rasterizer/checker/outline.hpp"

namespace kiln::checker {

// Of all the files that are compiled into one module.
class Facts {
 public:
  void add(const Outline& outline);
  // With `trust_reads`, effects get only the inputs that they ask for.
  std::string header(bool trust_reads = false) const;

 private:
  bool has_nested_exits_ = false;
  std::map<std::string, std::string> inputs_;  // From an effect's name, in quotes, to an expression.
};

}  // namespace kiln::checker
