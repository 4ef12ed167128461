// Sheets that have faces of their own on each side, as ShapeNet's models do.
#include <fmt/core.h>

#include "tests/models/model_files.hpp"
#include "tests/models/scene_text.hpp"

using namespace kiln;
using namespace kiln::test;
using glm::dvec3;

namespace {

struct Face {
  std::vector<dvec3> corners;
  bool is_front;
};

// A gently bent square. Each back face starts at a corner that depends on `turn`, which decides its diagonal.
std::vector<Face> sheet(int squares, int turn) {
  std::vector<Face> faces;
  for (int i = 0; i < squares * squares; ++i) {
    std::vector<dvec3> corners;
    for (const auto& [right, up] : {std::pair(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
      const int column = i % squares + right, row = i / squares + up;
      const double x = 2.0 * column / squares - 1, y = 2.0 * row / squares - 1;
      corners.emplace_back(x, y, 0.1 * x * y);
    }
    faces.push_back({corners, true});
    std::ranges::reverse(corners);
    std::rotate(corners.begin(), corners.begin() + turn, corners.end());
    faces.push_back({corners, false});
  }
  return faces;
}

// No two faces share a vertex. With `by_material` false, the colours are the vertices'.
std::string obj_of(const std::vector<Face>& faces, bool by_material) {
  std::string text = by_material ? "mtllib a.mtl\n" : "";
  for (const Face& face : faces) {
    const char* color = by_material ? "" : face.is_front ? "1 0 0" : "0 0 1";
    for (const dvec3& p : face.corners) text += fmt::format("v {} {} {} {}\n", p.x, p.y, p.z, color);
    if (by_material) text += face.is_front ? "usemtl front\n" : "usemtl back\n";
    text += "f";
    for (std::size_t i = face.corners.size(); i > 0; --i) text += fmt::format(" -{}", i);
    text += "\n";
  }
  return text;
}

std::string ply_of(const std::vector<Face>& faces) {
  std::string text = fmt::format(
      "ply\nformat ascii 1.0\nelement vertex {}\nproperty float x\nproperty float y\nproperty float "
      "z\nelement face {}\n"
      "property list uchar int vertex_indices\nproperty uchar red\nproperty uchar green\nproperty uchar "
      "blue\nend_header\n",
      4 * faces.size(), faces.size());
  for (const Face& face : faces) {
    for (const dvec3& p : face.corners) text += fmt::format("{} {} {}\n", p.x, p.y, p.z);
  }
  for (std::size_t i = 0; i < faces.size(); ++i)
    text += fmt::format("4 {} {} {} {} {}\n", 4 * i, 4 * i + 1, 4 * i + 2, 4 * i + 3,
                        faces[i].is_front ? "255 0 0" : "0 0 255");
  return text;
}

std::string stl_of(const std::vector<Face>& faces) {
  std::string bytes = std::string(80, ' ') + bytes_of<std::uint32_t>({std::uint32_t(2 * faces.size())});
  for (const Face& face : faces) {
    for (const int last : {2, 3}) {
      bytes += bytes_of<vec3>({vec3(), to_float(face.corners[0]), to_float(face.corners[last - 1]),
                               to_float(face.corners[last])});
      bytes += bytes_of<std::uint16_t>({std::uint16_t(face.is_front ? 0xfc00 : 0x801f)});
    }
  }
  return bytes;
}

Image view(const TempDir& folder, const std::string& file, const dvec3& eye,
           const std::string& effect = "unlit") {
  return render(
      "image = {size = [64, 64], samples = 1, background = '#000'}\ncamera.position = " + toml(eye) +
          "\nmaterials.m.effect = '" + effect + "'\nobjects = [{model = '" + file + "', material = 'm'}]",
      folder.path());
}

bool is_two_sided(const std::string& obj) {
  return std::ranges::all_of(read_text("a.obj", obj).materials,
                             [](const ModelMaterial& m) { return m.surface.cull == Cull::none; });
}

}  // namespace

TEST_CASE("of two faces back to back, the one that faces the camera is seen") {
  const int squares = GENERATE(1, 24), turn = GENERATE(0, 1);
  const std::vector<Face> faces = sheet(squares, turn);
  const TempDir folder;
  folder.write("a.mtl", "newmtl front\nKd 1 0 0\nnewmtl back\nKd 0 0 1\n");
  folder.write("materials.obj", obj_of(faces, true));
  folder.write("colors.obj", obj_of(faces, false));
  folder.write("a.ply", ply_of(faces));
  folder.write("a.stl", stl_of(faces));
  for (const std::string file : {"materials.obj", "colors.obj", "a.ply", "a.stl"}) {
    for (const dvec3& eye : {dvec3(0, 0, 4), dvec3(3, 1, 2), dvec3(0, 0, -4), dvec3(-1, 3, -2)}) {
      CAPTURE(squares, turn, file, toml(eye));
      const Image image = view(folder, file, eye);
      const Rgba8 red{255, 0, 0, 255}, blue{0, 0, 255, 255};
      CHECK(std::ranges::count(image.pixels, eye.z > 0 ? red : blue) > 600);
      CHECK(std::ranges::count(image.pixels, eye.z > 0 ? blue : red) == 0);
    }
  }
}

TEST_CASE("the two sides of a sheet are smoothed apart") {
  const std::string roof =
      "v -1 -1 0\nv 0 -1 0.7\nv 1 -1 0\nv -1 1 0\nv 0 1 0.7\nv 1 1 0\ns 1\nf 1 2 5 4\nf 2 3 6 5\n";
  const TempDir folder;
  folder.write("one.obj", roof);
  folder.write("two.obj", roof + "f 1 4 5 2\nf 2 5 6 3\n");
  const Image one = view(folder, "one.obj", {0, 0, 4}, "standard"),
              two = view(folder, "two.obj", {0, 0, 4}, "standard");
  for (int x = 16; x < 48; ++x) CHECK(two.at(x, 32).r == Approx(one.at(x, 32).r).margin(1));
}

TEST_CASE("faces with nothing against their back stay two-sided") {
  const std::string square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0.5 0.5 0.05\n";
  CHECK(is_two_sided(square + "f 1 2 3\nf 1 4 3\n"));      // Neighbours that disagree about the front.
  CHECK(is_two_sided(square + "f 1 2 3 4\nf 1 2 3 4\n"));  // The same face twice.
  CHECK(is_two_sided(square +
                     "f 1 2 3 4\nf 2 1 5\nf 3 2 5\nf 4 3 5\nf 1 4 5\n"));  // A low pyramid, inside out.

  const Model mixed = read_text("a.obj", square + "f 1 2 3\nf 1 3 4\nf 3 2 1\n");
  REQUIRE(mixed.shapes.at(0).size() == 2);
  for (const ModelPart& part : mixed.shapes[0])
    CHECK(part.mesh->arrays().triangle_count ==
          (mixed.materials[part.material].surface.cull == Cull::back ? 2 : 1));
}
