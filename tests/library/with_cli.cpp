#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/shell.hpp"

using namespace kiln::test;

TEST_CASE("the command line lists and sets a vec4 and a mat4") {
  const TempDir folder;
  std::filesystem::copy_file(source_dir() / "tests/library/shaders/every_type.cpp", folder / "mine.cpp");
  const std::string table = shell(folder.path(), "kiln effects --shader mine.cpp --markdown").out;
  CHECK_THAT(table, ContainsText("| `point` | [x, y, z, w] | `[ 0, 0.1, 0, 1 ]` |"));
  CHECK_THAT(table, ContainsText("| `turn` | 4 rows of 4 | "
                                 "`[ [ 1, 0, 0, 0 ], [ 0, 1, 0, 0 ], [ 0, 0, 1, 0 ], [ 0, 0, 0, 1 ] ]` |"));

  // Half way between these keys, the first row takes the point's y and the third its w.
  const ShellResult pixel =
      shell(folder.path(), R"(kiln render mine.cpp --size 1x1 --time 1 -o - --format rgba \
    --set 'point=[0,1,0,1]' --set 'turn={ keys = [[0, [[0,0,0,0], [0,0,0,0], [0,0,0,0], [0,0,0,1]]],
                                                  [2, [[0,2,0,0], [0,0,0,0], [0,0,0,2], [0,0,0,1]]]] }')");
  INFO(pixel.err);
  CHECK(pixel.out == std::string("\xff\x00\xff\xff", 4));
}
