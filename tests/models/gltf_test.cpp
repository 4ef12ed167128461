#include <cmath>
#include <random>

#include "rasterizer/core/error.hpp"
#include "rasterizer/image/image_file.hpp"
#include "tests/models/model_files.hpp"

using namespace kiln;
using namespace kiln::test;

namespace {

// A glTF file whose accessors are numbered in the order they are added. Accessor 0 is a triangle.
class Gltf {
 public:
  Gltf() { add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0}); }

  template <class T>
  Gltf& add(const std::string& type, const std::vector<T>& values, const std::string& more = "") {
    const std::size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
    const int component =
        std::is_same_v<T, float> ? 5126 : 5120 + 2 * (sizeof(T) - 1) + std::is_unsigned_v<T>;
    const std::string comma = count_ > 0 ? "," : "";
    views_ += comma + R"({"buffer":0,"byteOffset":)" + std::to_string(buffer_.size()) + R"(,"byteLength":)" +
              std::to_string(values.size() * sizeof(T)) + "}";
    accessors_ += comma + R"({"bufferView":)" + std::to_string(count_++) + R"(,"type":")" + type +
                  R"(","componentType":)" + std::to_string(component) + R"(,"count":)" +
                  std::to_string(values.size() / width) + more + "}";
    buffer_ += bytes_of(values);
    buffer_.resize((buffer_.size() + 3) / 4 * 4);
    return *this;
  }

  std::string json(const std::string& members, const std::string& uri = R"("uri":"data.bin",)") const {
    return R"({"asset":{"version":"2.0"},"buffers":[{)" + uri + R"("byteLength":)" +
           std::to_string(buffer_.size()) + R"(}],"bufferViews":[)" + views_ + R"(],"accessors":[)" +
           accessors_ + "]," + members + "}";
  }

  std::string glb(const std::string& members) const {
    std::string text = json(members, "");
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const auto word = [](std::size_t value) { return bytes_of<std::uint32_t>({std::uint32_t(value)}); };
    return "glTF" + word(2) + word(28 + text.size() + buffer_.size()) + word(text.size()) + "JSON" + text +
           word(buffer_.size()) + std::string("BIN\0", 4) + buffer_;
  }

  Model read_json(const std::string& text, const ModelOptions& options = {}) const {
    folder.write("data.bin", buffer_);
    return read_model(folder.write("model.gltf", text), options);
  }
  Model read(const std::string& members) const { return read_json(json(members)); }

  TempDir folder;

 private:
  std::string buffer_, views_, accessors_;
  int count_ = 0;
};

std::string mesh(const std::string& attributes = "", const std::string& more = "") {
  return R"("meshes":[{"primitives":[{"attributes":{"POSITION":0)" + attributes + "}" + more + "}]}]";
}
const std::string one_node = R"("nodes":[{"mesh":0}],)";

std::string animation(const std::string& path, const std::string& interpolation) {
  return R"(,"animations":[{"name":"move","channels":[{"sampler":0,"target":{"node":0,"path":")" + path +
         R"("}}],"samplers":[{"input":1,"output":2,"interpolation":")" + interpolation + R"("}]}])";
}

glm::dvec3 corner_at(const Model& model, double time, int corner) {
  return corners_of(pose_model(model, &find_animation(model, "move"), time)).at(corner);
}

const float half_root = std::sqrt(0.5f);

}  // namespace

TEST_CASE("a node is scaled, then turned, then moved, inside its parent") {
  const Model model = Gltf().read(R"("nodes":[
    {"mesh":0,"scale":[2,3,1],"rotation":[0,0,0.70710678,0.70710678],"translation":[10,0,0]},
    {"children":[0],"matrix":[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1]}],)" +
                                  mesh());
  check_near(corners_of(model).at(1), {10, 2, 5});
  check_near(corners_of(model).at(2), {7, 0, 5});
}

TEST_CASE("only the chosen scene is shown") {
  Gltf file;
  const std::string text = file.json(R"("scene":1,"scenes":[{"name":"left","nodes":[0]},{"nodes":[1]}],
    "nodes":[{"mesh":0,"translation":[-4,0,0]},{"mesh":0,"translation":[4,0,0]}],)" +
                                     mesh());
  CHECK(corners_of(file.read_json(text)).size() == 3);
  check_near(corners_of(file.read_json(text))[0], {4, 0, 0});
  check_near(corners_of(file.read_json(text, {.scene = "left"}))[0], {-4, 0, 0});
  CHECK_THROWS_WITH(file.read_json(text, {.scene = "up"}), ContainsText("left, 1"));
}

TEST_CASE("each primitive mode joins the vertices that the specification says") {
  const std::vector<std::vector<int>> expected{{0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3},
                                               {0, 1, 1, 2, 3, 3},
                                               {0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 0, 0},
                                               {0, 1, 1, 1, 2, 2, 2, 3, 3},
                                               {0, 1, 2},
                                               {0, 1, 2, 1, 3, 2},
                                               {1, 2, 0, 2, 3, 0}};
  for (int mode = 0; mode < 7; ++mode) {
    const Model model = Gltf()
                            .add<float>("VEC3", {0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0})
                            .read(one_node + replaced(mesh("", R"(,"mode":)" + std::to_string(mode)),
                                                      R"("POSITION":0)", R"("POSITION":1)"));
    std::vector<int> found;
    for (const glm::dvec3& corner : corners_of(model)) found.push_back(int(corner.x));
    CHECK(found == expected[mode]);
    CHECK(model.materials.at(0).unlit == (mode < 4));
  }
}

TEST_CASE("normalised, interleaved and sparse accessors") {
  Gltf file;
  file.add<std::int8_t>("VEC3", {-128, 0, 0, 9, 0, 127, 0, 9, 0, 0, -127, 9},
                        R"(,"normalized":true,"count":3)")
      .add<std::uint16_t>("VEC2", {0, 0, 65535, 13107, 0, 0}, R"(,"normalized":true)")
      .add<std::uint8_t>("VEC3", {255, 51, 0, 0, 0, 0, 0, 0, 0}, R"(,"normalized":true)")
      .add<std::uint8_t>("SCALAR", {2})
      .add<float>("VEC3", {7, 8, 9});
  std::string text = file.json(one_node + mesh(R"(,"NORMAL":1,"TEXCOORD_0":2,"COLOR_0":3)"));
  text = replaced(text, R"("byteOffset":36)", R"("byteOffset":36,"byteStride":4)");
  text = replaced(text, R"({"bufferView":0,)", R"({"bufferView":0,"sparse":{"count":1,
    "indices":{"bufferView":4,"componentType":5121},"values":{"bufferView":5}},)");
  const Model model = file.read_json(text);
  const MeshArrays& arrays = first_mesh(model);
  check_near(arrays.positions[1], {1, 0, 0});
  check_near(arrays.positions[2], {7, 8, 9});
  check_near(arrays.normals[0], {-1, 0, 0});
  check_near(arrays.normals[2], {0, 0, -1});
  check_near(vec3(arrays.uvs[1], 0), {1, 0.8, 0});
  CHECK(arrays.colors[0] == vec4(1, 0.2f, 0, 1));
}

TEST_CASE("the three interpolations") {
  const auto moving = [](const char* interpolation, const std::vector<float>& values) {
    return Gltf()
        .add<float>("SCALAR", {1, 3})
        .add("VEC3", values)
        .read(one_node + mesh() + animation("translation", interpolation));
  };
  const Model step = moving("STEP", {0, 0, 0, 8, 0, 0}), linear = moving("LINEAR", {0, 0, 0, 8, 0, 0});
  CHECK(corner_at(step, 2.99, 0).x == 0);
  CHECK(corner_at(step, 3, 0).x == 8);
  CHECK(corner_at(linear, 1.5, 0).x == 2);
  CHECK(corner_at(linear, 0, 0).x == 0);
  CHECK(corner_at(linear, 9, 0).x == 8);
  // x = t³ has the values 1 and 27 and the slopes 3 and 27, and a cubic spline reproduces it.
  const Model cubic = moving("CUBICSPLINE", {99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0});
  CHECK(corner_at(cubic, 1.5, 0).x == Approx(3.375));
  CHECK(cubic.animations[0].duration == 3);
  CHECK_THROWS_WITH(find_animation(cubic, "run"), ContainsText("move"));
}

TEST_CASE("rotations turn at a steady rate, the short way round") {
  const float sign = GENERATE(1.0f, -1.0f);
  const Model model = Gltf()
                          .add<float>("SCALAR", {0, 3})
                          .add<float>("VEC4", {0, 0, 0, 1, 0, 0, sign * half_root, sign * half_root})
                          .read(one_node + mesh() + animation("rotation", "LINEAR"));
  check_near(corner_at(model, 1, 1), {std::sqrt(0.75), 0.5, 0});
}

TEST_CASE("morph targets add by weight") {
  const Model model =
      Gltf()
          .add<float>("SCALAR", {0, 1})
          .add<float>("SCALAR", {0, 0, 1, -1})
          .add<float>("VEC3", {4, 0, 0, 0, 0, 0, 0, 0, 0})
          .add<float>("VEC3", {0, 0, 8, 0, 0, 0, 0, 0, 0})
          .read(R"("nodes":[{"mesh":0,"weights":[0.5,0.25]}],)" +
                mesh("", R"(,"targets":[{"POSITION":3},{"POSITION":4}])") + animation("weights", "LINEAR"));
  check_near(corners_of(model)[0], {2, 0, 2});
  check_near(corner_at(model, 0.25, 0), {1, 0, -2});
}

TEST_CASE("joints move a skin, and its own node does not") {
  // Joint 1 is bound at (0,1,0) and turned a quarter about Z there. The whole skeleton stands far away.
  Gltf file;
  file.add<std::uint8_t>("VEC4", {0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0})
      .add<float>("VEC4", {1, 0, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0})
      .add<float>("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1,
                           1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1})
      .add<float>("VEC3", {1, 0, 0, 1, 0, 0, 1, 0, 0});
  const std::string members = R"("skins":[{"joints":[1,2],"inverseBindMatrices":3}],"nodes":[
    {"mesh":0,"skin":0,"translation":[50,0,0]}, {"children":[2],"translation":[1e9,0,0]},
    {"translation":[0,1,0],"rotation":[0,0,0.70710678,0.70710678]}],)" +
                              mesh(R"(,"JOINTS_0":1,"WEIGHTS_0":2,"NORMAL":4)");
  const Model model = file.read(members);
  const Pose pose = pose_model(model);
  check_near(corners_of(pose)[0], {1e9, 0, 0});
  check_near(corners_of(pose)[1], {1e9 + 1, 1, 0});  // Halfway between (1,0) and (1,2).
  check_near(pose.meshes[0].mesh->arrays().normals[1], {half_root, half_root, 0});
  check_near(pose.meshes[0].mesh->arrays().normals[2], {0, 1, 0});
  CHECK_THROWS_WITH(file.read(replaced(members, "[1,2]", "[1]")), ContainsText("uses joint 1"));
}

TEST_CASE("instances, cameras and lights follow their nodes") {
  const Model model = Gltf().add<float>("VEC3", {1, 0, 0, 2, 0, 0}).read(R"(
    "cameras":[{"type":"orthographic","orthographic":{"xmag":1,"ymag":3,"znear":1,"zfar":9}}],
    "extensions":{"KHR_lights_punctual":{"lights":[{"type":"spot","intensity":6.2831853,"spot":{"outerConeAngle":1.04719755}}]}},
    "nodes":[{"mesh":0,"scale":[10,10,10],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":1}}}},
      {"camera":0,"scale":[2,2,2],"translation":[0,7,0],"rotation":[-0.70710678,0,0,0.70710678],
       "extensions":{"KHR_lights_punctual":{"light":0}}}],)" + mesh());
  const Pose pose = pose_model(model);
  check_near(corners_of(pose).at(0), {10, 0, 0});
  check_near(corners_of(pose).at(4), {30, 0, 0});
  CHECK(pose.cameras.at(0).view.height == 6);
  check_near(glm::dvec3(pose.cameras[0].view.camera_to_world[2]), {0, 1, 0});
  check_near(pose.lights.at(0).position, {0, 7, 0});
  check_near(pose.lights[0].direction, {0, -1, 0});
  CHECK(pose.lights[0].intensity == Approx(2));
  CHECK(pose.lights[0].cos_outer == Approx(0.5));
}

TEST_CASE("a material's factors, sampler and texture transform") {
  Gltf file;
  file.add<float>("VEC2", {0.25, 0.5, 0, 0, 0, 0});
  write_png(file.folder / "a+b c.png", Image(2, 2));
  const Model model = file.read(one_node + mesh(R"(,"TEXCOORD_3":1)", R"(,"material":0)") + R"(,
    "images":[{"uri":"a+b%20c.png"}],"samplers":[{"magFilter":9728,"wrapT":33648}],"textures":[{"source":0,"sampler":0}],
    "materials":[{"alphaMode":"MASK","alphaCutoff":0.25,"doubleSided":true,"emissiveFactor":[1,0,0],
      "extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":4}},
      "pbrMetallicRoughness":{"metallicFactor":0.5,"baseColorTexture":{"index":0,"extensions":{"KHR_texture_transform":
        {"texCoord":3,"offset":[10,20],"rotation":1.57079633,"scale":[2,4]}}}}}])");
  const ModelMaterial& material = model.materials.at(0);
  CHECK(model.warnings.empty());
  CHECK(model.files.size() == 3);
  CHECK((material.surface.alpha == Alpha::cutout && material.surface.cull == Cull::none));
  CHECK(material.surface.cutoff == 0.25f);
  CHECK(value_of<float>(material, "metallic") == 0.5f);
  CHECK(value_of<float>(material, "emissive_strength") == 4);
  const Texture& texture = material.surface.texture;
  REQUIRE(texture);
  CHECK((texture.filter == Filter::nearest && texture.layout->wrap_u == Wrap::repeat &&
         texture.layout->wrap_v == Wrap::mirror));
  // In glTF's terms (0.25, 0.5) is scaled to (0.5, 2), turned to (2, -0.5) and moved to (12, 19.5).
  const vec2 uv = first_mesh(model).uvs[0];
  check_near(vec3(texture.mapping.u_axis * uv.x + texture.mapping.v_axis * uv.y + texture.mapping.offset, 0),
             {12, 1 - 19.5, 0});
}

TEST_CASE("other spellings of the same file") {
  Gltf file;
  const std::string text = file.json(one_node + mesh());
  for (const std::string& variant :
       {"\xEF\xBB\xBF" + replaced(text, ",", ",\r\n"), replaced(text, R"("mesh":0)", R"("mesh":0.0)"),
        replaced(text, "data.bin", ".\\\\DATA.BIN"),
        replaced(text, "data.bin", "data:model/x;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"),
        replaced(text, R"("mesh":0)",
                 R"("mesh":0,"extras":)" + std::string(50000, '[') + std::string(50000, ']'))}) {
    CHECK(corners_of(file.read_json(variant)) == corners_of(file.read_json(text)));
  }
}

TEST_CASE("a faulty glTF file is refused, with the place and the cause") {
  Gltf file;
  file.add<std::uint16_t>("SCALAR", {0, 1, 2})
      .add<std::uint16_t>("SCALAR", {0, 1, 3})
      .add<float>("VEC3", {0, 0, 0, 0, NAN, 0, 0, 0, 0});
  const std::string text = file.json(one_node + mesh("", R"(,"indices":1)"));
  const char* faults[][3] = {
      {R"("indices":1)", R"("indices":2)", "uses vertex 3, but has 3"},
      {R"("indices":1)", R"("indices":0)", "accessors[0] has 3 components"},
      {R"("indices":1)", R"("indices":1,"material":4)", "materials[4]"},
      {R"("indices":1)", R"("mode":9)", "unknown mode 9"},
      {R"("POSITION":0)", R"("POSITION":3)", "element 1 of accessors[3] is not a finite"},
      {R"("POSITION":0)", R"("POSITION":8)", "accessors[8]"},
      {R"(5126,"count":3)", R"(5126,"count":4)", "reaches past"},
      {R"("byteOffset":0)", R"("byteOffset":18446744073709551615)", "reaches past"},
      {R"("bufferView":0,"type":"VEC3","componentType":5126,"count":3)",
       R"("type":"VEC3","componentType":5126,"count":150000000)", "no bufferView"},
      {R"({"mesh":0})", R"({"mesh":"0"})", "nodes[0].mesh"},
      {R"({"mesh":0})", R"({"mesh":0,"scale":[1e300,1,1]})", "nodes[0].scale[0]"},
      {R"({"mesh":0})", R"({"mesh":0,"scale":[1,1]})", "needs 3"},
      {R"({"mesh":0})", R"({"mesh":0,"children":[1]},{"children":[0]})", "cycle"},
      {R"({"mesh":0})", R"({"mesh":0},{"children":[0]},{"children":[0]})", "two parents"},
      {R"({"mesh":0})", "{}", "no triangles"},
      {R"("2.0"})", R"("1.0"})", "glTF 2"},
      {R"("2.0"})", R"("2.0"},"extensionsRequired":["KHR_draco_mesh_compression"])",
       "KHR_draco_mesh_compression"},
      {"data.bin", "gone.bin", "'gone.bin', which is missing"},
      {"data.bin", "%2e%2e/data.bin", "--asset-root"},
      {R"("nodes":)", "\n\n!", "line 3"}};
  for (const auto& fault : faults) {
    CAPTURE(fault[1]);
    CHECK_THROWS_WITH(file.read_json(replaced(text, fault[0], fault[1])),
                      ContainsText("model.gltf: ") && ContainsText(fault[2]));
  }
}

TEST_CASE("no part of a GLB file loads, and no damage does worse than an error") {
  const std::string whole = Gltf()
                                .add<float>("SCALAR", {0, 1})
                                .add<float>("VEC3", {0, 0, 0, 1, 1, 1})
                                .glb(one_node + mesh() + animation("scale", "LINEAR"));
  CHECK(corners_of(read_text("m.GLB", whole)).size() == 3);
  for (std::size_t length = 0; length < whole.size(); ++length) {
    CHECK_THROWS_AS(read_text("m.glb", whole.substr(0, length)), Error);
  }
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::string damaged = whole;
    const std::size_t at = damaged.find_first_of("0123456789", random() % damaged.size());
    if (at != std::string::npos) damaged[at] = char('0' + random() % 10);
    try {
      const Model model = read_text("m.glb", damaged);
      CHECK(pose_model(model, &model.animations.at(0), 0.5).meshes.size() == 1);
    } catch (const Error& error) {
      CHECK_THAT(error.what(), ContainsText("m.glb"));
    }
  }
}

TEST_CASE("every public model loads, or is refused for an extension that it names", "[data]") {
  const auto data = data_dir();
  if (!data) return;
  int loaded = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(*data)) {
    if (!is_model_file(entry.path())) continue;
    CAPTURE(entry.path());
    try {
      loaded += corners_of(read_model(entry.path())).empty() ? 0 : 1;
    } catch (const Error& error) {
      // The folders with such models are "glTF-Draco" and those under "encodings".
      CHECK_THAT(entry.path().string(), ContainsText("glTF-Draco") || ContainsText("/encodings/"));
      CHECK_THAT(error.what(), ContainsText("the model requires the extension"));
    }
  }
  CHECK(loaded > 80);
}
