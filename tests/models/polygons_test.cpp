// OBJ, MTL, STL and PLY.
#include <sys/stat.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "rasterizer/core/error.hpp"
#include "rasterizer/image/image_file.hpp"
#include "tests/models/model_files.hpp"

using namespace kiln;
using namespace kiln::test;

namespace {

using Corners = std::vector<glm::dvec3>;

const std::string triangle_obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
const Corners triangle{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};

Model read_with_mtl(const TempDir& folder, const std::string& statements, const ModelOptions& options = {}) {
  folder.write("model/lib/m.mtl", "newmtl paint\n" + statements + "\n");
  return read_model(folder.write("model/m.obj", "mtllib lib/m.mtl\nusemtl paint\n" + triangle_obj), options);
}

std::string binary_stl(std::string header, std::uint16_t color = 0, int facets = 1) {
  header.resize(80, ' ');
  header += bytes_of<int>({facets});
  for (int i = 0; i < facets; ++i) {
    header += bytes_of<float>({0, 0, 0, 0, 0, float(i), 1, 0, 0, 0, 1, 0}) + bytes_of<std::uint16_t>({color});
  }
  return header;
}

const std::string ascii_stl =
    "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1.0e+000 0 0\nvertex 0 1 "
    "0\nendloop\nendfacet\nendsolid";

std::string ply_header(const std::string& format, int vertices = 3) {
  return "ply\nformat " + format + " 1.0\nelement vertex " + std::to_string(vertices) +
         "\nproperty float x\nproperty float y\nproperty float z\n"
         "element face 1\nproperty list uchar int vertex_indices\nend_header\n";
}
const std::string ascii_ply = ply_header("ascii") + "0 0 0\n1 0 0\n0 1 0\n3 0 1 2";
const std::string binary_ply = ply_header("binary_little_endian") +
                               bytes_of<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}) + "\3" + bytes_of<int>({0, 1, 2});

}  // namespace

TEST_CASE("one triangle, however it is written") {
  const std::string big_endian = ply_header("binary_big_endian") +
                                 bytes_of<unsigned>({0, 0, 0, 0x803f, 0, 0, 0, 0x803f, 0}) + "\3" +
                                 bytes_of<int>({0, 1 << 24, 2 << 24});
  const std::string files[][2] = {
      {"a.obj", triangle_obj},
      {"é b.OBJ", "\xEF\xBB\xBF" + replaced(triangle_obj, "\n", " \r\n\r\n")},
      {"a.obj", replaced(triangle_obj, "\n", "\r")},
      {"a.obj", "\tV\t+0 -0. .0 1\nv 1E0 0 0 # one\n# path\\\nv 0 \\\r\n 10e-1 0\nf -3 -2 \\\n-1"},
      {"a.obj", "f 1 2 3\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"},
      {"a.obj", replaced(triangle_obj, "1 2 3", "1// 2// 3//")},
      {"a.obj", "vt 0 0\n" + replaced(triangle_obj, "1 2 3", "1/1/ 2/1/\t3/1/")},
      {"a.obj", std::string(100, '\n') + triangle_obj + "v 9 9 9\n# The end"},
      {"a.STL", binary_stl("solid but binary")},
      {"a.stl", ascii_stl},
      {"a.stl", "\xEF\xBB\xBF" + replaced(replaced(ascii_stl, "\n", "\r\n\t"), "vertex", "VERTEX")},
      {"a.ply", ascii_ply},
      {"a.PLY", "\xEF\xBB\xBF" + replaced(ascii_ply, "\n", "\r\n\r\n")},
      {"a.ply", replaced(replaced(ascii_ply, "element face", "element edge 1\nproperty int a\nelement face"),
                         "3 0", "7\n3 0")},
      {"a.ply", binary_ply},
      {"a.ply", big_endian}};
  for (const auto& file : files) {
    CAPTURE(file[1]);
    CHECK(corners_of(read_text(file[0], file[1])) == triangle);
  }
}

TEST_CASE("a faulty file is refused, with the place and the cause") {
  const std::string faults[][3] = {
      {"a.obj", replaced(triangle_obj, "v 1 0", "v 1,5 0"), "a.obj:2: 'v' takes numbers, not '1,5'"},
      {"a.obj", replaced(triangle_obj, "v 1 0", "v nan 0"), "a.obj:2:"},
      {"a.obj", replaced(triangle_obj, "v 1 0", "v 1e99 0"), "a.obj:2: a number is too large"},
      {"a.obj", triangle_obj + "f 1 2 4\n", "a.obj:5: index 4"},
      {"a.obj", triangle_obj + "f 1 2 -4\n", "a.obj:5: index -4"},
      {"a.obj", triangle_obj + "f 0 1 2\n", "a.obj:5: index 0"},
      {"a.obj", triangle_obj + "f 1/1 2/1 3/1\n", "0 'vt' lines"},
      {"a.obj", triangle_obj + "f 1 2 4294967299\n", "a.obj:5:"},
      {"a.obj", triangle_obj + "f 1 2", "a.obj:5: 'f' needs at least 3"},
      {"a.obj", "v 0 0 0\nv 1 0 0.2", "a.obj:2: the file seems cut short"},
      {"a.obj", std::string(100, '\n') + triangle_obj + "vt 0 0\nf 1/1 2/1 3", "its last corner is unlike"},
      {"a.obj", std::string(100, '\n') + triangle_obj + "vt 0 0\nvt 1 0\nf 1/1 2/1 3/1",
       "its last 'vt' is unused"},
      {"a.obj", std::string("\xFF\xFEv\0 \0", 6), "UTF-16"},
      {"a.obj", "", "no triangles"},
      {"a.stl", replaced(ascii_stl, "vertex 0 1 0", "vertex 0 inf 0"), "a.stl:6:"},
      {"a.stl", replaced(ascii_stl, "vertex 0 1 0", ""), "a.stl:8: a facet has 2 vertices"},
      {"a.stl", std::string(80, ' ') + bytes_of<int>({2'000'000'000}), "cut short"},
      {"a.ply", replaced(ascii_ply, "0 1 2", "0 1 3"), "a.ply:13: a face uses vertex 3"},
      {"a.ply", replaced(ascii_ply, "1 0 0", "nan 0 0"), "a.ply:11: 'x' is not a finite"},
      {"a.ply", replaced(ascii_ply, "property list", "property\xC2\xA0list"),
       "a.ply:8: the keyword has other"},
      {"a.ply", replaced(ascii_ply, "float y", "real y"), "a.ply:5:"},
      {"a.ply", ply_header("binary_little_endian", 150'000'000), "cut short"},
      {"a.ply", ply_header("ascii", 2'000'000'000), "the limit is"}};
  for (const auto& fault : faults) CHECK_THROWS_WITH(read_text(fault[0], fault[1]), ContainsText(fault[2]));
}

TEST_CASE("no part of an STL or PLY file loads") {
  const std::string files[][2] = {{"a.stl", binary_stl("solid", 0, 2)},
                                  {"a.stl", ascii_stl},
                                  {"a.ply", ascii_ply},
                                  {"a.ply", binary_ply}};
  for (const auto& file : files) {
    for (std::size_t length = 0; length < file[1].size(); ++length) {
      CAPTURE(file[1].substr(0, length));
      CHECK_THROWS_WITH(read_text(file[0], file[1].substr(0, length)), ContainsText(file[0]));
    }
  }
}

TEST_CASE("long files are joined from their blocks in order") {
  constexpr int count = 40'000;
  std::string obj, stl = "solid\n";
  for (int i = 0; i < count; ++i) {
    obj += "v 0 0 " + std::to_string(i) + "\nv 1 0 \\\n0\nv 0 1 0\nf -3 -2 -1\n";
    stl += "facet normal 0 0 0\nouter loop\nvertex 0 0 " + std::to_string(i) +
           "\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n";
  }
  Corners expected;
  for (int i = 0; i < count; ++i) expected.insert(expected.end(), {{0, 0, i}, {1, 0, 0}, {0, 1, 0}});
  CHECK((corners_of(read_text("a.obj", obj)) == expected));
  CHECK((corners_of(read_text("a.stl", stl + "endsolid\n")) == expected));
  CHECK((corners_of(read_text("a.stl", binary_stl("", 0, count))) == expected));
  CHECK_THROWS_WITH(read_text("a.obj", obj + "v x\n"), ContainsText("a.obj:200001:"));
}

TEST_CASE("a binary PLY body may start with a line feed") {
  std::string file = binary_ply;
  file[ply_header("binary_little_endian").size()] = '\n';
  const Model model = read_text("a.ply", file);
  CHECK(corners_of(model).at(2) == triangle[2]);
}

TEST_CASE("millimetres survive thousands of kilometres from the origin") {
  const std::string points[] = {"5000000.001 0 0\n", "5000000.003 0 0\n", "5000000.001 0.002 0\n"};
  for (const Model& model :
       {read_text("a.obj", "v " + points[0] + "v " + points[1] + "v " + points[2] + "f 1 2 3\n"),
        read_text("a.ply", ply_header("ascii") + points[0] + points[1] + points[2] + "3 0 1 2\n")}) {
    check_near(corners_of(model).at(1), {5000000.003, 0, 0}, 1e-7);
  }
}

TEST_CASE("the triangles of a concave polygon cover it exactly") {
  std::mt19937 random(1);
  for (int round = 0; round < 100; ++round) {
    const int count = 4 + int(random() % 40);
    const double direction = round % 2 == 0 ? 1 : -1;
    std::string vertices, face = "f";
    std::vector<glm::dvec2> star;
    for (int i = 0; i < count; ++i) {
      const double radius = 100 + double(random() % 900), angle = direction * 6.283185 * i / count;
      star.emplace_back(std::round(radius * std::cos(angle)), std::round(radius * std::sin(angle)));
      vertices += "v " + std::to_string(star[i].x) + " 3 " + std::to_string(star[i].y) + "\n";
      face += " " + std::to_string(i + 1);
    }
    double shoelace = 0, covered = 0;
    for (int i = 0; i < count; ++i)
      shoelace += star[i].x * star[(i + 1) % count].y - star[i].y * star[(i + 1) % count].x;
    const Corners c = corners_of(read_text("a.obj", vertices + face + "\n"));
    for (std::size_t i = 0; i < c.size(); i += 3)
      covered += glm::length(glm::cross(c[i + 1] - c[i], c[i + 2] - c[i]));
    CHECK(covered == std::abs(shoelace));
  }
}

TEST_CASE("a concave face may come long before its vertices") {
  const std::string vertices = "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\n", face = "f 1 2 3 4\n";
  CHECK(corners_of(read_text("a.obj", face + std::string(300'000, '\n') + vertices)) ==
        corners_of(read_text("a.obj", vertices + face)));
}

TEST_CASE("smoothing groups, or else the angle, decide which edges stay sharp") {
  // Two faces of equal area share the Y axis; the first faces +Z and the second is folded back.
  const auto normal_on_edge = [](const std::string& first, const std::string& second,
                                 const std::string& tip) {
    const Model model = read_text("a.obj", "v 0 0 0\nv 0 1 0\nv -1 0 0\nv " + tip + "\n" + first +
                                               "\nf 1 2 3\n" + second + "\nf 1 4 2\n");
    return first_mesh(model).normals ? first_mesh(model).normals[0] : vec3(0, 0, 1);
  };
  const std::string square = "0 0 -1", gentle = "0.96 0 -0.28";
  check_near(normal_on_edge("s 1", "", square), {std::sqrt(0.5), 0, std::sqrt(0.5)});
  check_near(normal_on_edge("s 1", "s 2", gentle), {0, 0, 1});
  check_near(normal_on_edge("s off", "", gentle), {0, 0, 1});
  check_near(normal_on_edge("", "", square), {0, 0, 1});
  check_near(normal_on_edge("", "", gentle), glm::normalize(glm::dvec3(0.28, 0, 1.96)));
}

TEST_CASE("colours of vertices and faces are sRGB") {
  const glm::dvec3 orange(1, 0.2158605, 0);  // #ff8000
  const std::string colors = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
  const auto color_in = [](const std::string& name, const std::string& content) {
    const Model model = read_text(name, content);
    REQUIRE(first_mesh(model).colors);
    return first_mesh(model).colors[0].xyz();
  };
  check_near(color_in("a.obj", replaced(triangle_obj, "v 0 0 0", "v 0 0 0 1 0.50196078 0")), orange);
  check_near(color_in("a.ply", replaced(ascii_ply, "end_header", colors + "end_header") + " 255 128 0"),
             orange);
  const std::string spellings[][2] = {{"uchar", "255 128 0"},
                                      {"int", "255 128 0"},
                                      {"char", "-1 -128 0"},
                                      {"ushort", "65535 32896 0"},
                                      {"float", "1 0.50196078 0"}};
  for (const auto& spelling : spellings) {
    const std::string file =
        replaced(ascii_ply, "element face", replaced(colors, "uchar", spelling[0]) + "element face");
    check_near(color_in("a.ply", replaced(file, " 0\n", " 0 " + spelling[1] + "\n")), orange);
  }
  check_near(color_in("a.stl", binary_stl("", 0x801f)), {0, 0, 1});
  check_near(color_in("a.stl", binary_stl("COLOR=abcd", 0x001f)), {1, 0, 0});
}

TEST_CASE("lines and points keep their width in pixels at any distance") {
  const Model model = read_text("a.obj", "v 0 -1 -2\nv 0 5 -20\nl 1 2\np 2\n");
  const Pose pose = pose_model(model);
  REQUIRE(pose.meshes.size() == 2);
  for (PlacedMesh placed : pose.meshes) {
    CHECK(model.materials[placed.material].unlit);
    placed.mesh = widen(*placed.mesh, placed.topology, glm::dmat4(1), {.fov = 90}, 720);
    for (const glm::dvec3& corner : corners_of(Pose{{placed}})) {
      CHECK(std::abs(corner.x / corner.z) * 360 == Approx(placed.topology == Topology::lines ? 0.75 : 1.5));
    }
  }
}

TEST_CASE("MTL statements become metallic-roughness values") {
  const TempDir folder;
  write_png(folder / "model/lib/tex/my a.png", Image(2, 2, {128, 128, 128, 255}));
  const Model model = read_with_mtl(folder,
                                    "KD 0.5 # grey\r\nKs 1 1 1\nNs 30\nTr 0.25\nKe 4 2 0\n"
                                    "map_Kd -s 2 3 -clamp on tex\\my a.png\nbump TEX/MY A.PNG");
  const ModelMaterial& material = model.materials.at(0);
  CHECK(model.warnings.empty());
  CHECK(material.surface.color == vec4(0.5f, 0.5f, 0.5f, 0.75f));
  CHECK(material.surface.alpha == Alpha::blend);
  REQUIRE(material.surface.texture);
  CHECK(material.surface.texture.mapping.v_axis == vec2(0, 3));
  CHECK(material.surface.texture.layout->wrap_u == Wrap::clamp);
  CHECK(value_of<float>(material, "roughness") == 0.5f);  // α = √(2 / 32), and roughness = √α.
  CHECK(value_of<Color>(material, "emissive") * value_of<float>(material, "emissive_strength") ==
        vec4(4, 2, 0, 4));
  CHECK_FALSE(value_of<Texture>(material, "normal_map"));  // A grey image holds heights.
  CHECK_THROWS_WITH(read_with_mtl(folder, "Kd 0,5 0,5 0,5"), ContainsText("m.mtl:2:"));
}

TEST_CASE("a missing library or texture is named, and the model still loads") {
  const TempDir folder;
  CHECK_THAT(read_with_mtl(folder, "map_Kd gone.png").warnings.at(0), ContainsText("'gone.png' is missing"));
  CHECK_THAT(read_text("a.obj", "mtllib my lib.mtl\n" + triangle_obj).warnings.at(0),
             ContainsText("'my lib.mtl' is missing"));
}

TEST_CASE("references stay inside the model's folder") {
  const TempDir folder;
  for (const char* name : {"outside.png", "model/inside.png", "model/lib/beside.png", "model2/a.png"}) {
    write_png(folder / name, Image(1, 1));
  }
  std::filesystem::create_symlink(folder / "outside.png", folder / "model/lib/link.png");
  REQUIRE(mkfifo((folder / "model/lib/pipe.png").c_str(), 0600) == 0);
  for (const std::string& name : std::vector<std::string>{"../../outside.png", "..\\..\\model2\\a.png",
                                                          "link.png", folder / "outside.png"}) {
    CHECK_THROWS_WITH(read_with_mtl(folder, "map_Kd " + name), ContainsText("--asset-root"));
    CHECK(read_with_mtl(folder, "map_Kd " + name, {folder.path()}).textures.size() == 1);
  }
  for (const std::string name : {"../inside.png", "C:\\art\\beside.png", "/elsewhere/beside.png"}) {
    CHECK(read_with_mtl(folder, "map_Kd " + name).textures.size() == 1);
  }
  CHECK_THROWS_WITH(read_with_mtl(folder, "map_Kd pipe.png"), ContainsText("not an ordinary file"));
  CHECK_THROWS_WITH(read_with_mtl(folder, "map_Kd file://" + (folder / "outside.png").string()),
                    ContainsText("URL"));
}
