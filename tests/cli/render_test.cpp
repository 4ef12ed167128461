#include "tests/cli/workspace.hpp"
#include "tests/support/skip.hpp"

using namespace kiln;
using test::Names;

namespace {

// In frame k of 8, pixel k is white.
constexpr const char* slide = R"(
image = { size = [8, 1], background = "#000" }
camera = { position = [0, 0, 1], height = 1 }
animation.fps = 4
materials.m.effect = "unlit"
[[objects]]
shape = "quad"
material = "m"
position = { keys = [[0, [-3.5, 0, 0]], [2, [4.5, 0, 0]]] }
)";

// A spike along +Z, from a base around the origin.
constexpr const char* spike = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nv 0 0 6\nf 1 2 4\nf 2 3 4\nf 3 1 4\nf 1 3 2\n";

Image slide_frame(int frame) {
  Image image(8, 1, {0, 0, 0, 255});
  image.at(frame, 0) = {255, 255, 255, 255};
  return image;
}

std::string raw_frames(const std::vector<int>& frames) {
  std::string bytes;
  for (const int frame : frames)
    bytes.append(reinterpret_cast<const char*>(slide_frame(frame).pixels.data()), 32);
  return bytes;
}

struct Folder : test::Workspace {
  Folder() {
    write("slide.toml", slide);
    write("spike.obj", spike);
  }
};

}  // namespace

TEST_CASE_METHOD(Folder, "Frame k is at k/fps, whatever the output") {
  run("kiln render slide.toml --time 0.75");
  CHECK(image("slide.png") == slide_frame(3));
  CHECK(decode_image(run("kiln render slide.toml -o -"), "stdout") == slide_frame(0));
  CHECK(run("kiln render slide.toml --frames all --format rgba -o -") ==
        raw_frames({0, 1, 2, 3, 4, 5, 6, 7}));
  CHECK(run("kiln render slide.toml --frames 1..3 --fps 2 --threads 1 --format rgba -o - | cat") ==
        raw_frames({2, 4, 6}));

  run("kiln render slide.toml --frames 5..7 -o out/f_###.png");
  CHECK(list("out") == Names{"f_005.png", "f_006.png", "f_007.png"});
  CHECK(image("out/f_006.png") == slide_frame(6));
}

TEST_CASE_METHOD(Folder, "ffmpeg reads the APNG, and the documented recipes work", "[ffmpeg]") {
  if (!test::needs_program("ffmpeg")) return;
  const std::string all = raw_frames({0, 1, 2, 3, 4, 5, 6, 7});
  CHECK(run("kiln render slide.toml --frames all -o a.apng\nffmpeg -v error -i a.apng -f rawvideo -pix_fmt "
            "rgba -") == all);

  const std::string docs = read_file(test::source_dir() / "docs/animation.md");
  for (const std::string ending : {"ripple.mp4", "ripple.gif"}) {
    const std::size_t end = docs.find(ending) + ending.size();
    const std::size_t start = docs.rfind("kiln render", end);
    write("scenes/ripple.toml", slide);
    run("kiln() { command kiln \"$@\" --set animation.duration=0.1; }\n" + docs.substr(start, end - start));
    CHECK(run("ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 " + ending) ==
          "3\n");
  }
}

TEST_CASE_METHOD(Folder, "Shards share out the frames, and --resume draws only what is missing") {
  run("kiln render slide.toml --frames 1..7 --shard 1/3 -o out/#.png");
  CHECK(list("out") == Names{"1.png", "4.png", "7.png"});

  write_png(path() / "out/1.png", Image(8, 1, {1, 2, 3, 255}));
  write_png(path() / "out/2.png", Image(9, 9));
  run("truncate -s -5 out/4.png\nkiln render slide.toml --frames all --resume -o out/#.png");
  for (const int frame : {0, 1, 2, 3, 4, 7})
    CHECK(image("out/" + std::to_string(frame) + ".png") == slide_frame(frame));

  run("kiln render slide.toml spike.obj --shard 1/2 --size 8x8 -o stills/");
  CHECK(list("stills") == Names{"spike.png"});
}

TEST_CASE_METHOD(Folder, "One bad input is reported, and the rest are drawn") {
  write("bad.toml", "[[objects]]\nshap = 'cube'");
  write("more/#{ext}.obj", spike);
  const test::ShellResult result =
      attempt("kiln render bad.toml slide.toml more/*.obj --size 8x8 -o 'out/{name}.{ext}.png'");
  CHECK(result.status == 2);
  CHECK_THAT(result.err, ContainsText("bad.toml:2"));
  CHECK(list("out") == Names{"slide.toml.png", "#{ext}.obj.png"});
}

TEST_CASE_METHOD(Folder, "A turntable's sheet has a row for each view, as a sprite needs") {
  run("kiln render spike.obj --turntable 4 --size 32x32 --orbit 0,0 -o sheet.png\n"
      "kiln render spike.obj --turntable 4 --size 32x32 --orbit 0,0 --background transparent -o '#.png'");
  const Image sheet = image("sheet.png");
  REQUIRE((sheet.width == 32 && sheet.height == 128));
  for (int view = 0; view < 4; ++view) {
    CHECK(std::equal(&sheet.at(0, 32 * view), &sheet.at(31, 32 * view + 31),
                     image(std::to_string(view) + ".png").pixels.begin()));
  }
  // The spike's thick end is on the left while its tip faces right.
  const auto thickness = [&](int view, int x) {
    int sum = 0;
    for (int y = 0; y < 32; ++y) sum += sheet.at(x, 32 * view + y).a;
    return sum;
  };
  CHECK(thickness(1, 8) > 2 * thickness(1, 23));
  CHECK(thickness(3, 23) > 2 * thickness(3, 8));

  run("kiln render slide.toml --turntable 2 --frames 2..4 --background '#000' -o walk.png");
  CHECK(image("walk.png").width == 24);
  CHECK(image("walk.png").at(8 + 3, 0) == Rgba8{255, 255, 255, 255});
}

TEST_CASE_METHOD(Folder, "A model can be stood upright and restyled") {
  write("upright.obj", "v -1 0 1\nv 1 0 1\nv 0 0 -1\nv 0 6 0\nf 1 2 4\nf 2 3 4\nf 3 1 4\nf 1 3 2\n");
  run("kiln render spike.obj --up z --size 40x40 --effect unlit --ortho\nkiln render upright.obj --size "
      "40x40 --effect unlit --ortho");
  CHECK(image("spike.png") == image("upright.png"));
  CHECK(image("spike.png").at(20, 25) == image("spike.png").at(20, 15));
  CHECK(image("spike.png").at(20, 25) != image("spike.png").at(0, 0));

  write("two.obj",
        "mtllib two.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv -1 0 0\nusemtl a\nf 1 2 3\nusemtl b\nf 1 3 4\n");
  write("two.mtl", "newmtl a\nKd 0 1 0\nnewmtl b\nKd 0 0 1\n");
  write("two.toml", R"(image.size = [40, 20]
    materials = { flat.effect = "unlit", red = { effect = "unlit", color = "#f00" } }
    objects = [{ model = "two.obj", material = "flat", materials = { b = "red" } }])");
  run("kiln render two.toml");
  CHECK(image("two.png").at(24, 14) == Rgba8{0, 255, 0, 255});
  CHECK(image("two.png").at(15, 14) == Rgba8{255, 0, 0, 255});
}

TEST_CASE_METHOD(Folder, "Bad usage exits with 2, and leaves earlier files alone") {
  const std::pair<std::string, std::string> cases[] = {
      {"kiln", "render"},
      {"kiln render", "INPUT"},
      {"kiln render slide.toml --sise 8x8", "--sise"},
      {"kiln render absent.toml -o out/old.png", "absent.toml"},
      {"kiln render a.fbx -o out/old.png", ".glb"},
      {"kiln render slide.toml -o out/old.png --size 8", "--size 8"},
      {"kiln render slide.toml -o out/old.png --size 99999x8", "16384"},
      {"kiln render slide.toml -o out/old.png --samples 3", "error: --samples 3: 'samples' must be 1 or 4"},
      {"kiln render slide.toml -o out/old.png --set image.samples=3", "error: --set image.samples=3: "},
      {"kiln render spike.obj -o out/old.png --turntable 2 --background x", "error: --background x: "},
      {"kiln check slide.toml --zoom 0", "--zoom 0: "},
      {"kiln render slide.toml -o out/old.png --effect unlt", "did you mean 'unlit'?"},
      {"kiln render slide.toml -o out/old.png --frames all", "f_####.png"},
      {"kiln render slide.toml -o out/#.png --frames 5..2", "first frame"},
      {"kiln render slide.toml -o out/#.png --frames all --shard 2/2", "counts from 0"},
      {"kiln render slide.toml -o out/#.png --frames all --fps 1e9", "limit"},
      {"kiln render slide.toml -o out/a.apng --frames all --shard 0/2", "--shard"},
      {"kiln render slide.toml -o out/a.mp4", "ffmpeg"},
      {"kiln render slide.toml spike.obj -o out/old.png", "{name}"},
      {"kiln render spike.obj -o out/old.png --turntable 100", "smaller --size"},
      {"kiln render spike.obj -o out/old.png --camera main", "unknown camera 'main'"},
      {"kiln render slide.toml -o out/old.png --set materials.m.texture=out/old.png", "will not overwrite"},
      {"kiln effects nothing", "unknown effect"},
  };
  write_png(path() / "out/old.png", slide_frame(2));
  for (const auto& c : cases) {
    INFO(c.first);
    const test::ShellResult result = attempt(c.first);
    CHECK(result.status == 2);
    CHECK_THAT(result.err, ContainsText(c.second));
    CHECK(list("out") == Names{"old.png"});
    CHECK(image("out/old.png") == slide_frame(2));
  }
}

TEST_CASE_METHOD(Folder, "The default output steps aside for a picture that kiln did not make") {
  write_png(path() / "slide.png", Image(1, 1, {255, 255, 255, 255}));
  run("kiln render slide.toml spike.obj\nkiln render spike.obj --size 5x5");
  CHECK(image("spike.png").width == 5);
  CHECK(image("slide.png").width == 1);
  CHECK(image("slide_render.png") == slide_frame(0));
}

TEST_CASE_METHOD(Folder, "--stats gives the number of threads that are at work") {
  const std::string on_one_core = "taskset -c $(taskset -cp $$ | grep -o '[0-9]*$') ";
  CHECK_THAT(run(on_one_core + "kiln render slide.toml --stats --threads 9 2>&1"),
             ContainsText("threads 1,"));
  CHECK_THAT(run("kiln render slide.toml --stats --threads 1 2>&1"), ContainsText("threads 1,"));
}

TEST_CASE_METHOD(Folder, "The default number of threads keeps to a container's CPU quota", "[privileges]") {
  // In a private view of the file system, stand-ins hide the kernel's files.
  write("container", R"sh(set -e
    groups=$(findmnt -nlo TARGET -t cgroup,cgroup2); test "$groups"; test "$(nproc)" -gt 1
    for folder in $groups; do
      mount -t tmpfs none "$folder"
      echo "$1 100000" >"$folder/cpu.max"
      echo "$1" >"$folder/cpu.cfs_quota_us"; echo 100000 >"$folder/cpu.cfs_period_us"
    done
    shift; exec "$@")sh");
  const std::string with_quota = "unshare -rm bash container ",
                    render = " kiln render slide.toml --stats 2>&1";
  if (!test::needs(attempt(with_quota + "1 true").status == 0, "two cores, and to mount over control groups"))
    return;
  CHECK_THAT(run(with_quota + "50000" + render), ContainsText("threads 1,"));
  CHECK_THAT(run(with_quota + "150000" + render), ContainsText("threads 2,"));
  CHECK_THAT(run(with_quota + "50000" + render + " --threads 2"), ContainsText("threads 2,"));
}

TEST_CASE_METHOD(Folder, "The program describes itself") {
  CHECK_THAT(run("kiln --version"), ContainsText("pixel revision"));
  CHECK_THAT(run("kiln render --help"), ContainsText("Examples:") && ContainsText("--turntable"));
  CHECK_THAT(run("kiln effects"), ContainsText("unlit") && ContainsText("roughness"));
  CHECK_THAT(run("kiln effects standard --markdown"), ContainsText("| `roughness` | number |"));
}
