// What a student's shader gives through the command line: the picture that GLSL would, or an error at the
// line.
#include "tests/cli/workspace.hpp"

using namespace kiln;
using test::shader_with;
using Folder = test::Workspace;

namespace {

bool has(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

constexpr const char* start = "#include <kiln/effect.hpp>\nusing namespace kiln::glsl;\n";

}  // namespace

TEST_CASE("discard obeys the When and Loop round it") {
  const Folder folder;
  folder.write("a.cpp", std::string(start) + R"(
void cut(Fragment& in, Mask where) { in.discard(where); }
struct Cut {
  Vec4 operator()(Fragment& in) const {
    const IVec2 at(in.frag_coord);
    if (When when{at.x == 0}) cut(in, at.y > 0);
    for (Loop loop{4}; loop.next();) {
      loop.break_if(at.x < 2 + loop.step());
      if (loop.step() == 1) in.discard(at.y == 2);
    }
    return Vec4(1);
  }
};
KILN_EFFECT(Cut, "cut", "A test");)");
  const std::string isa = GENERATE("", " --isa portable");
  folder.run("kiln render a.cpp --size 5x4 --background '#000'" + isa);
  const Image image = folder.image("a.png");
  std::string drawn;
  for (int i = 0; i < 20; ++i) drawn += image.at(i % 5, i / 5).r == 255 ? '#' : '.';
  CHECK(drawn ==
        ".####"
        ".##.."
        ".####"
        "#####");
}

TEST_CASE("an input that is left out of reads is there all the same") {
  const Folder folder;
  const std::string effect = std::string(start) + R"(
Vec3 facing(const Fragment& at) { return at.normal * 0.5 + 0.5; }
struct Mine {
  void prepare(Object& object) { PREPARE; }
  Vec4 operator()(const Fragment& in) const {
    return Vec4(facing(in).xy(), 20 * fwidth(in.uv.x) + in.barycentric.x * 0.2, 1);
  }
};
KILN_EFFECT(Mine, "mine", "A test");)";
  folder.write("all.cpp", "#define PREPARE\n" + effect);
  folder.write("few.cpp", "#define PREPARE object.reads = surface_reads(object)\n" + effect);
  folder.write("ball.toml", "materials.m.effect = 'mine'\nobjects = [{ shape = 'sphere', material = 'm' }]");
  folder.run("for s in all few; do kiln render ball.toml --size 64x64 --shader $s.cpp -o $s.png; done");
  CHECK(folder.image("all.png") == folder.image("few.png"));
  CHECK(folder.image("few.png").at(32, 32).g > 128);
}

TEST_CASE("a mistake in a macro or a header is an error at its line") {
  const Folder folder;
  folder.write("my help.hpp",
               "#define BUMP(v) v += 1\r\nFloat f(Mask c) {\r\n  Float x;\r\n"
               "  if (When when{c})\r\n    BUMP(x);\r\n  return x;\r\n}");
  folder.write("a.cpp",
               "\xef\xbb\xbf" + shader_with("select(in.uv.x > 0, 1, 0);\nreturn Vec4(f(in.uv.x > 0));",
                                            "#include \"my help.hpp\""));
  for (int run = 0; run < 2; ++run) {  // The second must not find it in the cache.
    const std::string error = folder.error_of("kiln render a.cpp");
    INFO(error);
    CHECK(has(error, "my help.hpp:5:5: `x` changes here, but the When on line 4 does not list it"));
    CHECK(has(error, "a.cpp:7:1: this changes nothing"));
    CHECK(!has(error, "hint"));
  }
}

TEST_CASE("a struct with a plain member is refused at the line that selects it") {
  const Folder folder;
  folder.write("a.cpp", shader_with("Hit a, b;\nreturn Vec4(select(in.uv.x > 0, a, b).t);",
                                    "struct Hit { Float t; int id; };"));
  const std::string error = folder.error_of("kiln render a.cpp");
  INFO(error);
  CHECK((has(error, "a.cpp:8:") && has(error, "is the same for every pixel")));
}

TEST_CASE("kiln explain shows a struct member by member, and whole numbers exactly") {
  const Folder folder;
  folder.write("a.cpp",
               shader_with("Hit hit{0.5, -16777217, {UVec2(4294967295u, 7)}};\nWATCH(hit);\nreturn Vec4(1);",
                           "struct Hit { Float t; Int id; UVec2 seeds[1]; };"));
  const std::string explain = "kiln explain a.cpp --size 4x4 --pixel 1,1";
  CHECK(has(folder.run(explain + " --json"),
            R"("hit.t":0.5,"hit.id":-16777217,"hit.seeds[0]":[4294967295,7])"));
  CHECK(has(folder.run(explain), "(4294967295, 7)"));
}
