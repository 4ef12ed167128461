// What one input of a run reads, no other input's output may replace.
#include "tests/cli/workspace.hpp"

using namespace kiln;
using test::Names;

namespace {

constexpr const char* triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";

// table.obj has a texture, and wood.obj has the name of that texture.
struct Models : test::Workspace {
  const Image wood{1, 1, {0, 255, 0, 255}};

  Models() {
    write("first.obj", triangle);
    write("wood.obj", triangle);
    write("table.obj", std::string("mtllib table.mtl\nusemtl m\n") + triangle);
    use_texture("wood.png");
  }

  void use_texture(const std::string& name) const {
    write("table.mtl", "newmtl m\nmap_Kd " + name + "\n");
    write_png(path() / name, wood);
  }

  void check_refused(const std::string& arguments, const std::string& reader) const {
    const std::string files = "find . -type f | sort | xargs cksum", before = run(files);
    CHECK_THAT(error_of("kiln render --size 4x4 " + arguments),
               ContainsText("will not overwrite") && ContainsText("which " + reader + " reads"));
    CHECK(run(files) == before);
  }
};

}  // namespace

TEST_CASE_METHOD(Models, "a batch that would replace a file of any of its inputs writes nothing") {
  check_refused("first.obj table.obj wood.obj -o {name}.png", "table.obj");
  check_refused("first.obj wood.obj table.obj -o \"$PWD\"/{name}.png", "table.obj");
  check_refused("wood.obj table.obj --shard 0/2 -o {name}.png", "table.obj");

  run("mkdir out; ln -s ../wood.png out/wood.png");
  check_refused("wood.obj table.obj -o out/{name}.png", "table.obj");

  write("scenes/room.toml",
        "materials.m.texture = '../wood.png'\nobjects = [{ shape = 'quad', material = 'm' }]");
  write("models/wood.obj", triangle);
  check_refused("models/wood.obj scenes/room.toml -o {name}.png", "scenes/room.toml");

  run("kiln render first.obj --size 2x2 -o wood.png");  // Nor does it matter that kiln drew it.
  check_refused("wood.obj table.obj", "table.obj");

  use_texture("wood_2.png");
  check_refused("wood.obj table.obj --turntable 3 -o {name}_#.png", "table.obj");
  run("kiln render wood.obj table.obj --size 4x4 --turntable 2 -o {name}_#.png");
}

TEST_CASE_METHOD(Models, "a batch replaces its own earlier pictures, and its default names step aside") {
  run("kiln render *.obj --size 4x4; kiln render *.obj --size 5x5");
  CHECK((image("table.png").width == 5 && image("wood_render.png").width == 5 && image("wood.png") == wood));
}

TEST_CASE_METHOD(Models, "a picture is kept if an input that cannot be loaded may need it") {
  run("echo 'f 7 8 9' >>table.obj; kiln render first.obj --size 1x1");
  CHECK_THAT(error_of("kiln render wood.obj table.obj first.obj --size 4x4 -o {name}.png"),
             ContainsText("will not overwrite wood.png") && ContainsText("table.obj:8"));
  CHECK((image("wood.png") == wood && image("first.png").width == 4));
}

TEST_CASE_METHOD(Models, "another scene's texture does not become a baseline") {
  CHECK_THAT(error_of("kiln check wood.obj table.obj --size 4x4 --golden . --update"),
             ContainsText("table.obj reads this file"));
  CHECK((image("wood.png") == wood && image("table.png").width == 4));
}
