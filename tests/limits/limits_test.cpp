// Each input would take gigabytes or minutes if it were handled naively, and kiln gets far less than that.
#include <cmath>

#include "rasterizer/image/image_file.hpp"
#include "tests/models/model_files.hpp"
#include "tests/support/png_builder.hpp"
#include "tests/support/shell.hpp"

using namespace kiln;
using namespace kiln::test;
using std::to_string;

namespace {

// 400 MB, and 10 seconds of processor time.
ShellResult run_capped(const TempDir& folder, const std::string& arguments) {
  return shell(folder.path(), "ulimit -d 400000 -t 10\nkiln " + arguments);
}

void check_refused(const TempDir& folder, const std::string& input, const std::string& cause) {
  const ShellResult result = run_capped(folder, "render --threads 2 -o out/a#.png " + input);
  CAPTURE(input, result.err);
  CHECK(result.status == 2);
  CHECK_THAT(result.err, ContainsText(cause));
  CHECK(!exists(folder / "out"));
}

void check_drawn(const TempDir& folder, const std::string& input) {
  const ShellResult result =
      run_capped(folder, "render --threads 2 --background transparent -o a.png " + input);
  CAPTURE(input, result.err);
  REQUIRE(result.status == 0);
  const Image image = read_image(folder / "a.png");
  CHECK(image != Image(image.width, image.height));
}

// item(0), item(1) and so on.
template <class Item>
std::string joined(int count, const char* separator, Item item) {
  std::string text = item(0);
  for (int i = 1; i < count; ++i) text.append(separator).append(item(i));
  return text;
}

std::string repeated(int count, const char* separator, const std::string& item) {
  return joined(count, separator, [&](int) { return item; });
}

// Its size is all that it has, but for enough padding to be believed.
std::string png_header(unsigned width, unsigned height) {
  return build_png({.width = width, .height = height, .rows = std::vector<int>(30'000)});
}

// Accessor 0 is a triangle, accessor 1 a million zero vectors, and accessor 2 three indices that span those.
std::string gltf(const TempDir& folder, const std::string& members, int buffers = 1) {
  folder.write("a.bin", bytes_of<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}) + bytes_of<int>({0, 1, 999'999}) +
                            std::string(1 << 20, '\0'));
  folder.write("a.gltf",
               R"({"asset":{"version":"2.0"},"bufferViews":[{"buffer":0,"byteLength":48}],"accessors":[
    {"bufferView":0,"componentType":5126,"type":"VEC3","count":3},
    {"componentType":5126,"type":"VEC3","count":1000000},
    {"bufferView":0,"byteOffset":36,"componentType":5125,"type":"SCALAR","count":3}],
    "buffers":[)" + repeated(buffers, ",", R"({"uri":"a.bin","byteLength":48})") +
                   "]," + members + "}");
  return "a.gltf";
}

const std::string triangle = R"({"attributes":{"POSITION":0}})";
const std::string one_triangle = R"("nodes":[{"mesh":0}],"meshes":[{"primitives":[)" + triangle + "]}]";
const std::string million_instances =
    R"({"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":1}}}})";

const std::string cube = "[[objects]]\nname = 'box'\nshape = 'cube'\n";
const std::string close_up = "image.size = [32, 32]\ncamera.position = [0, 0, 2]\n";
const std::string outlined = "materials = { m.next_pass = 'line', line.effect = 'outline' }\n";

}  // namespace

TEST_CASE("a scene past a limit is refused at once") {
  const std::string deep_table = repeated(900, ".", "a") + " = {";
  const std::string scenes[][2] = {
      {"image.size = [16385, 16384]\n" + cube, "from 1 to 16384"},
      {"image = { size = [16384, 16384], supersample = 2 }\n" + cube, "the limit is 16384"},
      {cube + "segments = 1025", "from 1 to 1024"},
      {cube + "crowd.count = 10_000_001", "from 0 to 10000000"},
      {cube + "crowd.count = 10_000_000\n" + repeated(2, "", "[[objects]]\nshape = 'cube'\nparent = 'box'\n"),
       "limit of 20000000 meshes"},
      {cube + "segments = 100\ncrowd.count = 3000", "the limit is 250000000"},
      {outlined + cube + "material = 'm'\nsegments = 100\ncrowd.count = 3000", "the limit is 250000000"},
      {"materials.m.next_pass = 'm'\n" + cube + "material = 'm'", "more than 16 materials"},
      {repeated(200'000, ".", "a") + " = 1", "up to 1000 parts"},
      {repeated(200'000, ".", "','") + " = 1", "up to 1000 parts"},
      {"a = '''#''''\nb = { c = \"\\\"#\", " + repeated(200'000, ".", "a") + " = 1 }", "a.toml:2: a key may"},
      {repeated(120, "", deep_table) + repeated(120, "", "}"), "up to 1000 parts"},
      {"a = " + std::string(200'000, '['), "nested"}};
  for (const auto& scene : scenes) {
    const TempDir folder;
    folder.write("a.toml", scene[0]);
    check_refused(folder, "a.toml", scene[1]);
  }
}

TEST_CASE("a job past a limit is refused at once") {
  const TempDir folder;
  folder.write("a.toml", cube);
  check_refused(folder, "a.toml --size 16384x16385", "from 1 to 16384");
  check_refused(folder, "a.toml --frames all --set animation.duration=1e9", "limit");
  check_refused(folder, "a.toml --turntable 3601", "3600");
}

TEST_CASE("a file past a limit is refused unread") {
  const TempDir folder;
  const auto hollow_file = [&](const std::string& name, std::size_t mebibytes) {
    resize_file(folder.write(name, ""), mebibytes << 20);
    return name;
  };
  check_refused(folder, hollow_file("a.toml", 257), "256 MiB");
  check_refused(folder, hollow_file("a.cpp", 17), "16 MiB");
  check_refused(folder, hollow_file("a.glb", 4097), "4 GiB");
  folder.write("a.toml", cube + "material = 'm'\n[materials.m]\ntexture = 'a.png'");
  hollow_file("a.png", 2049);
  check_refused(folder, "a.toml", "2 GiB");
  CHECK_THAT(run_capped(folder, "diff a.png a.png").err, ContainsText("2 GiB"));
}

TEST_CASE("textures past a limit are refused undecoded") {
  const TempDir folder;
  folder.write("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n");
  folder.write("a.mtl", "newmtl m\nmap_Kd 0.png\nmap_d 1.png\nmap_Ke 2.png\nmap_Pr 3.png\nnorm 4.png\n");
  for (int i = 0; i < 5; ++i) folder.write(to_string(i) + ".png", png_header(16384, 16384));
  check_refused(folder, "a.obj", "the limit is 1073741824");
  folder.write("0.png", png_header(16385, 16384));
  check_refused(folder, "a.obj", "0.png: the image is 16385x16384");
  folder.write("0.png", build_png({.width = 16384, .height = 16384}));
  check_refused(folder, "a.obj", "0.png: the image is cut short");

  for (int i = 0; i < 5; ++i)
    write_png(folder / (to_string(i) + ".png"), Image(i % 2 ? 1 : 16384, i % 2 ? 16384 : 1, {9, 9, 9, 255}));
  write_png(folder / "1.png", Image(1, 16384, {255, 255, 255, 255}));
  check_drawn(folder, "a.obj --size 32x32");
}

TEST_CASE("a model past a limit is refused at once") {
  const TempDir folder;
  const auto mesh_of = [](const std::string& primitives) {
    return R"("meshes":[{"primitives":[)" + primitives + "]}]";
  };
  check_refused(
      folder, gltf(folder, R"("nodes":[)" + million_instances + "]," + mesh_of(repeated(11, ",", triangle))),
      "limit of 10000000 meshes");
  check_refused(
      folder,
      gltf(folder, R"("nodes":[)" + repeated(201, ",", R"({"mesh":0,"weights":[1]})") + "]," +
                       mesh_of(R"({"attributes":{"POSITION":1},"indices":2,"targets":[{"POSITION":1}]})")),
      "limit of 200000000 morphed or skinned vertices");
  check_refused(folder, gltf(folder, R"("a":)" + std::string(200'000, '[') + std::string(200'000, ']')),
                "more than 64 deep");

  gltf(folder, R"("nodes":[)" + million_instances + "]," + mesh_of(triangle));
  folder.write("a.toml", repeated(1000, "", "[[objects]]\nmodel = 'a.gltf'\n"));
  check_refused(folder, "a.toml", "limit of 20000000 meshes");

  const std::string files[][3] = {
      {"a.obj", "v 0 0 0\nf " + repeated(65'537, " ", "1") + "\n", "the limit is 65536"},
      {"a.obj", std::string(130 << 20, 'v'), "longer than the limit"},
      {"a.stl", std::string(80, ' ') + bytes_of<int>({-1}), "cut short"},
      {"a.ply", "ply\nelement vertex 200000001\nproperty int x\nproperty int y\nproperty int z\nend_header\n",
       "the limit is 200000000"}};
  for (const auto& file : files) {
    folder.write(file[0], file[1]);
    check_refused(folder, file[0], file[2]);
  }
}

TEST_CASE("a scene within the limits costs what it shows") {
  const std::string scenes[] = {
      close_up + "[[objects]]\nname = '0'\n" +
          joined(30'000, "",
                 [](int i) {
                   return "[[objects]]\nname = '" + to_string(i + 1) + "'\nparent = '" + to_string(i) + "'\n";
                 }) +
          cube,
      close_up + cube + "[[objects]]\nname = 'all'\ncrowd.count = 10_000_000\n" +
          repeated(2000, "", "[[objects]]\nparent = 'all'\n"),
      close_up + outlined + cube +
          "[[objects]]\nshape = 'sphere'\nmaterial = 'm'\ncrowd = { count = 100_000, area = [1, 1] "
          "}\nposition = [50, 0, 0]",
      close_up + "materials.m.wobble = 0.1\n" + cube +
          "[[objects]]\nshape = 'sphere'\nmaterial = 'm'\ncrowd.count = 100_000\nposition = [0, 0, 50]",
      close_up + "materials.m = { effect = 'ripple', hits = [" +
          repeated(30'000, ",", "{ time = 9, pixel = [16, 16] }") + "] }\n" + cube + "material = 'm'",
      "# " + std::string(5000, '.') + "\n" + close_up + cube};
  for (const std::string& scene : scenes) {
    const TempDir folder;
    CAPTURE(scene.substr(0, 300));
    folder.write("a.toml", scene);
    check_drawn(folder, "a.toml");
  }
}

TEST_CASE("a model within the limits costs what it shows") {
  const TempDir folder;
  const std::string meshes =
      R"("meshes":[{"primitives":[)" + triangle + R"(],"weights":[)" + repeated(100'000, ",", "0") + "]}]";
  const std::string members[] = {
      R"("nodes":[)" +
          joined(50'000, ",", [](int i) { return R"({"children":[)" + to_string(i + 1) + "]}"; }) +
          R"(,{"mesh":0}],)" + meshes,
      R"("nodes":[)" + repeated(5000, ",", R"({"mesh":0})") + "]," + meshes,
      R"("nodes":[{"mesh":1},)" + repeated(50, ",", million_instances) +
          R"(],"meshes":[{"primitives":[]},{"primitives":[)" + triangle + "]}]",
      one_triangle + ",\"" + std::string(1'000'000, 'a') + "\":[" + repeated(500'000, ",", "0") + "]"};
  for (const std::string& text : members) {
    CAPTURE(text.substr(0, 100));
    check_drawn(folder, gltf(folder, text) + " --size 32x32");
  }
  check_drawn(folder, gltf(folder, one_triangle, 2000) + " --size 32x32");

  // A band that winds outwards has ears only at its two ends.
  constexpr int corners = 65'536;
  const auto corner = [](int i) {
    const int step = std::min(i, corners - 1 - i);
    const double radius = 1 + step / 100.0 + (i == step ? 0.4 : 0), angle = step * 0.0628;
    return "v " + to_string(radius * std::cos(angle)) + " " + to_string(radius * std::sin(angle)) + " 0\n";
  };
  folder.write("a.obj", joined(corners, "", corner) + "f " +
                            joined(corners, " ", [](int i) { return to_string(i + 1); }) + "\n");
  check_drawn(folder, "a.obj --size 32x32");
}
