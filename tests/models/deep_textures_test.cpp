// Textures with more than 8 bits a channel, from files that are put together here.
#include <fmt/core.h>

#include "rasterizer/image/exr.hpp"
#include "rasterizer/image/image_file.hpp"
#include "tests/models/model_files.hpp"
#include "tests/models/scene_text.hpp"
#include "tests/support/png_builder.hpp"

using namespace kiln;
using namespace kiln::test;
using namespace std::string_literals;

namespace {

// One row of grey pixels.
std::string png_16(const std::vector<int>& values) {
  PngRecipe recipe{.width = unsigned(values.size()), .type = PngRecipe::grey, .bits = 16, .rows = {0}};
  for (const int value : values) recipe.rows.insert(recipe.rows.end(), {value >> 8, value & 255});
  return build_png(recipe);
}

double linear_of(int value) { return std::pow((value / 65535.0 + 0.055) / 1.055, 2.4); }

// Eight pixels by two. Red is 12 above and 0.75 below; green is a half of that, and blue a quarter.
const std::string hdr =
    "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n"
    "\2\2\0\x08\x88\xc0\x88\x60\x88\x30\x88\x84"
    "\2\2\0\x08\x88\xc0\x88\x60\x88\x30\x88\x80"s;

// Uncompressed 16-bit floats in a channel named Y, with a chunk for each pixel: 1 by 2 pixels, 2.5 above
// 0.25.
std::string grey_exr(bool tiled, bool bottom_first = false, int shown_width = 1) {
  const auto attribute = [](const std::string& name, const std::string& type, const std::string& value) {
    return name + '\0' + type + '\0' + bytes_of<int>({int(value.size())}) + value;
  };
  std::string file = "\x76\x2f\x31\x01" + bytes_of<int>({tiled ? 0x202 : 2}) +
                     attribute("channels", "chlist", "Y\0"s + bytes_of<int>({1, 0, 1, 1}) + '\0') +
                     attribute("compression", "compression", {'\0'}) +
                     attribute("dataWindow", "box2i", bytes_of<int>({0, 0, 0, 1})) +
                     attribute("displayWindow", "box2i", bytes_of<int>({1 - shown_width, 0, 0, 1})) +
                     attribute("lineOrder", "lineOrder", {char(bottom_first)}) +
                     attribute("pixelAspectRatio", "float", bytes_of<float>({1})) +
                     attribute("screenWindowCenter", "v2f", bytes_of<float>({0, 0})) +
                     attribute("screenWindowWidth", "float", bytes_of<float>({1})) +
                     (tiled ? attribute("tiles", "tiledesc", bytes_of<int>({1, 1}) + '\0') : "") + '\0';
  const auto chunk = [&](int y) {
    return (tiled ? bytes_of<int>({0, y, 0, 0, 2}) : bytes_of<int>({y, 2})) +
           bytes_of<std::uint16_t>({std::uint16_t(y == 0 ? 0x4100 : 0x3400)});
  };
  const std::uint64_t first = file.size() + 16, second = first + chunk(0).size();
  return bottom_first ? file + bytes_of<std::uint64_t>({second, first}) + chunk(1) + chunk(0)
                      : file + bytes_of<std::uint64_t>({first, second}) + chunk(0) + chunk(1);
}

// A quad fills the picture.
std::string scene_of(const std::string& material, const std::string& object = "shape = 'quad'",
                     int side = 2) {
  return fmt::format(
      "lights = []\nimage = {{size = [{0}, {0}], samples = 1, background = '#000'}}\n"
      "camera = {{position = [0, 0, 1], height = 1}}\nmaterials.m = {{{1}}}\nobjects = [{{material = 'm', "
      "{2}}}]",
      side, material, object);
}

const std::string quad_obj =
    "v -.5 -.5 0\nv .5 -.5 0\nv .5 .5 0\nv -.5 .5 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl m\nf 1/1 2/2 3/3 "
    "4/4\n";

}  // namespace

TEST_CASE("a 16-bit texture keeps its precision, wherever it is named") {
  // Both would be 156 in 8 bits.
  const TempDir folder;
  folder.write("a.png", png_16({40000, 40100}));
  folder.write("a.mtl", "newmtl m\nmap_Kd a.png\n");
  folder.write("a.obj", "mtllib a.mtl\n" + quad_obj);
  folder.write("a.bin", bytes_of<float>({-.5, -.5, 0, 1.5, -.5, 0, -.5, 1.5, 0, 0, 1, 2, 1, 0, -1}));
  folder.write("a.gltf", R"({"asset":{"version":"2.0"},"nodes":[{"mesh":0}],
    "meshes":[{"primitives":[{"attributes":{"POSITION":0,"TEXCOORD_0":1},"material":0}]}],
    "materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
    "textures":[{"source":0}],"images":[{"uri":"a.png"}],"buffers":[{"uri":"a.bin","byteLength":60}],
    "bufferViews":[{"buffer":0,"byteLength":60}],
    "accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":3},
                 {"bufferView":0,"byteOffset":36,"componentType":5126,"type":"VEC2","count":3}]})");
  for (const std::string& scene :
       {scene_of("effect = 'unlit', texture = 'a.png'"),
        scene_of("effect = 'unlit', texture = 'a.png', filter = 'nearest'"),
        scene_of("environment = 0, emissive = '#fff', emissive_map = 'a.png'"),
        scene_of("effect = 'unlit'", "model = 'a.obj'"), scene_of("effect = 'unlit'", "model = 'a.gltf'")}) {
    CAPTURE(scene);
    const FloatImage light = light_of(prepare(scene, folder.path()));
    CHECK(light.at(0, 0).g == Approx(linear_of(40000)).margin(2e-5));
    CHECK(light.at(1, 0).g == Approx(linear_of(40100)).margin(2e-5));
  }

  // Data is not sRGB.
  const auto ambient = [&](const std::string& material) {
    return light_of(prepare(scene_of(material), folder.path())).at(0, 0).r;
  };
  CHECK(ambient("occlusion_map = 'a.png'") / ambient("") == Approx(40000 / 65535.0).margin(2e-5));
}

TEST_CASE("an OBJ material joins images of any depth into one texture") {
  const TempDir folder;
  folder.write("mask.png", png_16({40000, 40100}));
  write_png(folder / "color.png", Image(1, 1, {188, 0, 0, 255}));
  folder.write("a.mtl", "newmtl m\nmap_Kd color.png\nmap_d mask.png\n");
  folder.write("a.obj", "mtllib a.mtl\n" + quad_obj);
  const FloatImage light =
      light_of(prepare(scene_of("effect = 'unlit', alpha = 'blend'", "model = 'a.obj'"), folder.path()));
  CHECK(light.at(0, 0).r == Approx(linear_of(188 * 257) * 40000 / 65535).margin(2e-5));
  CHECK(light.at(1, 0).r == Approx(linear_of(188 * 257) * 40100 / 65535).margin(2e-5));
}

TEST_CASE("an HDR or OpenEXR texture holds linear light of any brightness") {
  const TempDir folder;
  const auto draw = [&](const std::string& bytes, const std::string& more = "", int side = 2) {
    folder.write("picture", bytes);
    return light_of(prepare(scene_of("effect = 'unlit', texture = 'picture'" + more, "shape = 'quad'", side),
                            folder.path()));
  };
  const FloatImage from_hdr = draw(hdr, ", filter = 'nearest'");
  CHECK((from_hdr.at(0, 0) == Rgba<float>{12, 6, 3, 1}));
  CHECK(from_hdr.at(0, 1).r == 0.75);
  CHECK(draw(hdr, "", 1).at(0, 0).r == Approx((12 + 0.75) / 2));

  for (const std::string& file :
       {grey_exr(false), grey_exr(false, true), grey_exr(true), grey_exr(true, true)}) {
    const FloatImage light = draw(file);
    CHECK(light.at(0, 0).b == Approx(2.5));
    CHECK(light.at(0, 1).r == Approx(0.25));
  }
  const FloatImage cropped = draw(grey_exr(false, false, 2), ", alpha = 'blend'");
  CHECK(cropped.at(0, 0).r == 0);
  CHECK(cropped.at(1, 0).r == Approx(2.5));

  // The file's colours are multiplied by alpha, which must not happen twice.
  const std::string translucent = encode_exr(FloatImage(1, 1, {8, 2, 0, 0.25}));
  CHECK(draw(translucent, ", alpha = 'blend'").at(0, 0).r == Approx(2));
  CHECK(to_floats(decode_texture(translucent, "a"), TextureContent::data).at(0, 0).r == 2);

  FloatImage spoilt(2, 2, {4, 4, 4, 1});
  spoilt.at(0, 0).r = NAN;
  CHECK(draw(encode_exr(spoilt), "", 1).at(0, 0).r == Approx(3));
}

TEST_CASE("a Picture holds an image of any depth") {
  const EffectSet effects = builtin_effect_set();
  const auto red = [&](const Picture& picture) {
    Scene scene = parse_scene(scene_of("effect = 'unlit'"), "scene.toml", effects).scene;
    scene.materials.at(0).texture = picture;
    return light_of(PreparedScene(std::move(scene), effects)).at(0, 0).r;
  };
  CHECK(red({std::make_shared<Image>(1, 1, Rgba8{255, 0, 0, 255})}) == 1);
  CHECK(red({std::make_shared<const Image16>(1, 1, Rgba<std::uint16_t>{40000, 0, 0, 65535})}) ==
        Approx(linear_of(40000)));
  CHECK(red({std::make_shared<FloatImage>(1, 1, Rgba<float>{7, 0, 0, 1})}) == Approx(7));
}

TEST_CASE("damaged compressed pixels in an OpenEXR file are an error") {
  // As ZIP data, the one byte is no stream.
  const std::string compression = "compression\0\1\0\0\0"s;
  const std::string zipped = replaced(grey_exr(false), compression + '\0', compression + '\2');
  CHECK_THROWS_WITH(decode_texture(replaced(zipped, bytes_of<int>({1, 2}), bytes_of<int>({1, 1})), "sky"),
                    Catch::Contains("pixels are damaged"));
}

TEST_CASE("a float image that is cut short, too large or unsupported is refused by name") {
  using Catch::Contains;
  for (const std::string& file : {hdr, grey_exr(false), grey_exr(true)}) {
    for (std::size_t size = 0; size < file.size(); ++size) {
      CAPTURE(size);
      CHECK_THROWS_WITH(decode_texture(file.substr(0, size), "sky"), Contains("sky: "));
    }
    CHECK_THROWS_WITH(decode_image(file, "sky"), Contains("only be a texture"));
  }
  CHECK_THROWS_WITH(decode_texture(replaced(hdr, "-Y 2", "-Y 20000"), "sky"), Contains("16384"));
  CHECK_THROWS_WITH(decode_texture(replaced(hdr, "-Y 2 +X 8", "-Y 9000 +X 9000"), "sky"),
                    Contains("cut short"));
  CHECK_THROWS_WITH(decode_texture(grey_exr(false, false, 20000), "sky"), Contains("16384"));
  const std::string compression = "compression\0\1\0\0\0"s;
  CHECK_THROWS_WITH(
      decode_texture(replaced(grey_exr(false), compression + '\0', compression + '\x08'), "sky"),
      Contains("compression is not supported"));
}
