// kiln_add_effects() runs this on the preprocessed effects before it compiles them:
//   kiln-check-shaders HEADER [--trust-reads] FILE...
// It prints their mistakes, or else writes the header of facts that they are compiled with.
#include <fstream>
#include <iostream>
#include <sstream>

#include "rasterizer/checker/facts.hpp"
#include "rasterizer/checker/mistakes.hpp"

int main(int argc, char** argv) {
  using namespace kiln::checker;
  if (argc < 3) {
    std::cerr << "usage: kiln-check-shaders HEADER [--trust-reads] FILE...\n";
    return 2;
  }
  const bool trust_reads = std::string_view(argv[2]) == "--trust-reads";
  Facts facts;
  std::string mistakes;
  for (int i = trust_reads ? 3 : 2; i < argc; ++i) {
    std::ostringstream contents;
    if (!(contents << std::ifstream(argv[i]).rdbuf())) {
      std::cerr << argv[i] << ": error: cannot read it\n";
      return 2;
    }
    const std::string text = contents.str();
    const Outline outline(text);
    mistakes += find_mistakes(outline);
    facts.add(outline);
  }
  std::cerr << mistakes;
  if (!mistakes.empty()) return 1;
  if (std::ofstream(argv[1]) << facts.header(trust_reads) << std::flush) return 0;
  std::cerr << argv[1] << ": error: cannot write it\n";
  return 2;
}
