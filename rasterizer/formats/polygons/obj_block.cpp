// tinyobjloader reads what it cannot parse as zero, and its streaming interface has no line numbers, colours,
// lines or points. So it is fed one checked statement at a time,
// and each callback knows which statement it came from.
#include "rasterizer/formats/polygons/obj_block.hpp"

#include <fmt/core.h>

#define TINYOBJLOADER_USE_DOUBLE
#include <tiny_obj_loader.h>

#include <istream>

#include "rasterizer/core/text.hpp"
#include "rasterizer/formats/assets/model_limits.hpp"
#include "rasterizer/formats/polygons/polygon_mesh.hpp"

namespace kiln {
namespace {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Walks over a word, piece by piece.
struct Spelling {
  std::string_view rest;

  bool skip(char c) { return rest.starts_with(c) && (rest.remove_prefix(1), true); }
  void skip_sign() { skip('-') || skip('+'); }
  std::size_t skip_digits() {
    std::size_t count = 0;
    while (count < rest.size() && is_digit(rest[count])) ++count;
    rest.remove_prefix(count);
    return count;
  }
  bool at_end_of_word() const { return rest.empty() || is_blank(rest[0]) || rest[0] == '#'; }

  bool skip_number() {
    skip_sign();
    std::size_t digits = skip_digits();
    if (skip('.')) digits += skip_digits();
    if (!skip('e') && !skip('E')) return digits > 0;
    skip_sign();
    return digits > 0 && skip_digits() > 0;
  }

  // 1, 1/2, 1//3 or 1/2/3. Ten digits could overflow.
  bool skip_corner() {
    for (int field = 0; field < 3; ++field) {
      skip_sign();
      const std::size_t digits = skip_digits();
      if (digits > 9 || (field == 0 && digits == 0)) return false;
      if (!skip('/')) return true;
    }
    return false;
  }
};

class Feeder : public std::streambuf {
 public:
  explicit Feeder(ObjBlock& block) : block_(block), statements_(block.text, block.start) {}

  void parse() {
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void* self, double x, double y, double z, double) {
      Feeder& feeder = *static_cast<Feeder*>(self);
      feeder.block_.positions.push_back(feeder.checked({x, y, z}));
    };
    callbacks.normal_cb = [](void* self, double x, double y, double z) {
      Feeder& feeder = *static_cast<Feeder*>(self);
      feeder.block_.normals.push_back(to_float(feeder.checked({x, y, z})));
    };
    callbacks.texcoord_cb = [](void* self, double u, double v, double) {
      Feeder& feeder = *static_cast<Feeder*>(self);
      feeder.block_.uvs.push_back(to_float(feeder.checked({u, v, 0})).xy());
    };
    callbacks.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
      static_cast<Feeder*>(self)->add_element({corners, std::size_t(count)});
    };
    std::istream stream(this);
    stream.exceptions(std::ios::badbit);  // Lets errors out of underflow().
    tinyobj::LoadObjWithCallback(stream, callbacks, this);
  }

 private:
  int_type underflow() override {
    while ((statement_ = statements_.next())) {
      if (!prepare_line()) continue;
      setg(line_.data(), line_.data(), line_.data() + line_.size());
      return line_[0];
    }
    return traits_type::eof();
  }

  // Returns whether the statement is one for tinyobjloader.
  bool prepare_line() {
    const std::string_view keyword = statement_->keyword;
    if (keyword == "f") return prepare_element(Topology::triangles, 3);
    if (keyword == "v") {
      if (pass_on("v ", &Spelling::skip_number, 3, "numbers") >= 6) add_color();
      return true;
    }
    if (keyword == "vt") return pass_on("vt ", &Spelling::skip_number, 1, "numbers") > 0;
    if (keyword == "vn") return pass_on("vn ", &Spelling::skip_number, 3, "numbers") > 0;
    if (keyword == "l") return prepare_element(Topology::lines, 2);
    if (keyword == "p") return prepare_element(Topology::points, 1);
    if (keyword == "usemtl" || keyword == "mtllib" || keyword == "s" || keyword == "surf") {
      block_.settings.push_back({block_.elements.size(), statement_->keyword,
                                 std::string(statement_->arguments), statement_->line});
    }
    return false;
  }

  bool prepare_element(Topology topology, int fewest_corners) {
    topology_ = topology;
    const std::size_t count = pass_on("f ", &Spelling::skip_corner, fewest_corners, "vertex indices");
    // After "1//" or "1/2/", tinyobjloader would take the next corner for this one's normal.
    for (std::size_t i = line_.size() - 1; i > 0; --i) {
      if (line_[i - 1] == '/' && is_blank(line_[i])) line_[i - 1] = ' ';
    }
    if (topology == Topology::triangles && count > limits::polygon_corners) {
      fail(fmt::format("the face has {} corners; the limit is {}", count, limits::polygon_corners));
    }
    return true;
  }

  // Checks the spelling of each word, makes the line to parse, and returns the number of words.
  int pass_on(std::string_view keyword, bool (Spelling::*skip_word)(), int fewest, const char* noun) {
    const std::string_view arguments = statement_->arguments;
    Spelling spelling{arguments};
    int count = 0;
    for (; !spelling.at_end_of_word(); ++count) {
      std::string_view from = spelling.rest;
      if (!(spelling.*skip_word)() || !spelling.at_end_of_word()) {
        fail(fmt::format("'{}' takes {}, not '{:.40}'", statement_->keyword, noun, take_word(from)));
      }
      while (spelling.skip(' ') || spelling.skip('\t')) continue;
    }
    if (count < fewest) {
      fail(fmt::format("'{}' needs at least {} {}, but has {}", statement_->keyword, fewest, noun, count));
    }
    line_.assign(keyword)
        .append(arguments.substr(0, arguments.size() - spelling.rest.size()))
        .push_back('\n');
    return count;
  }

  // "v x y z r g b", with colours in 0..1 or in 0..255.
  void add_color() {
    std::string_view words = std::string_view(line_).substr(2);
    float numbers[6];
    for (float& number : numbers) number = to_number<float>(take_word(words)).value_or(0);
    const vec3 color(numbers[3], numbers[4], numbers[5]);
    const float white = std::max({color.x, color.y, color.z}) >= 2 ? 255 : 1;
    block_.colors.resize(block_.positions.size(), vec4(1));
    block_.colors.push_back(linear_vertex_color({color / white, 1}));
  }

  void add_element(std::span<const tinyobj::index_t> corners) {
    const ObjBlock::Indices defined{int(block_.positions.size()), int(block_.uvs.size()),
                                    int(block_.normals.size())};
    block_.elements.push_back({topology_, int(corners.size()), statement_->line, defined});
    for (const tinyobj::index_t& corner : corners) {
      block_.corners.push_back({corner.vertex_index, corner.texcoord_index, corner.normal_index});
    }
  }

  glm::dvec3 checked(const glm::dvec3& v) const {
    if (!(std::abs(v.x) + std::abs(v.y) + std::abs(v.z) < 1e38))
      fail("a number is too large; the limit is 1e38");
    return v;
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw Error({block_.start.file, statement_->line}, cause);
  }

  ObjBlock& block_;
  Statements statements_;
  const Statement* statement_ = nullptr;
  Topology topology_ = Topology::triangles;
  std::string line_;
};

}  // namespace

void parse_obj_block(ObjBlock& block) {
  try {
    Feeder(block).parse();
  } catch (const Error&) {
    block.failure = std::current_exception();
  }
}

}  // namespace kiln
