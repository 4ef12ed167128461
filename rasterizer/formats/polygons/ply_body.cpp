#include "rasterizer/formats/polygons/ply_body.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <utility>

#include "rasterizer/core/limits.hpp"
#include "rasterizer/core/text.hpp"
#include "rasterizer/formats/assets/model_limits.hpp"

namespace kiln::ply {
namespace {

// Reads the body's numbers one by one, and can copy each to a little-endian file.
class Numbers {
 public:
  Numbers(std::string_view file, const Header& header, const Place& place)
      : file_(file), rest_(file.substr(header.bytes)), encoding_(header.encoding), place_(place) {}

  double take(Type type, std::string* copy) {
    switch (type) {
      case Type::int8:
        return take<std::int8_t>(copy);
      case Type::uint8:
        return take<std::uint8_t>(copy);
      case Type::int16:
        return take<std::int16_t>(copy);
      case Type::uint16:
        return take<std::uint16_t>(copy);
      case Type::int32:
        return take<std::int32_t>(copy);
      case Type::uint32:
        return take<std::uint32_t>(copy);
      case Type::float32:
        return take<float>(copy);
      default:
        return take<double>(copy);
    }
  }

  // Names the line of a text file, or the byte of a binary one.
  [[noreturn]] void fail(const std::string& cause) const {
    const std::string_view read = file_.substr(0, file_.size() - rest_.size());
    if (encoding_ != Encoding::ascii) throw Error(place_, fmt::format("at byte {}: {}", read.size(), cause));
    throw Error({place_.file, 1 + int(std::count(read.begin(), read.end(), line_end_of(read)))}, cause);
  }

 private:
  template <class T>
  double take(std::string* copy) {
    char bytes[sizeof(T)];
    T value{};
    double exact = 0;
    if (encoding_ == Encoding::ascii) {
      exact = take_word_as<T>();
      value = static_cast<T>(exact);
      std::memcpy(bytes, &value, sizeof value);
    } else {
      if (rest_.size() < sizeof bytes) fail(cut_short);
      std::memcpy(bytes, rest_.data(), sizeof bytes);
      rest_.remove_prefix(sizeof bytes);
      if (encoding_ == Encoding::big_endian) std::reverse(std::begin(bytes), std::end(bytes));
      std::memcpy(&value, bytes, sizeof value);
      exact = value;
    }
    if (copy) copy->append(bytes, sizeof bytes);
    return exact;
  }

  template <class T>
  double take_word_as() {
    const std::string_view word = take_word(rest_);
    if (word.empty()) fail(cut_short);
    const auto number = to_number<double>(word);
    if (!number) fail(fmt::format("expected a number, not '{:.40}'", word));
    const bool is_in_range =
        *number >= std::numeric_limits<T>::lowest() && *number <= std::numeric_limits<T>::max();
    if (std::is_integral_v<T> && (!is_in_range || *number != std::floor(*number))) {
      fail(fmt::format("{} does not fit the type that the header gives it", word));
    }
    return *number;
  }

  static constexpr const char* cut_short = "the file is cut short: its header promises more";

  std::string_view file_, rest_;
  Encoding encoding_;
  const Place& place_;
};

// What a property means. Those from `x` to `corners` are passed on to Assimp.
enum class Role { x, y, z, attribute, corners, corner_uvs, red, green, blue, unused };

Role role_of(const Element& element, const Property& property) {
  const std::string& name = property.name;
  if (element.name == "vertex" && !property.length_type) {
    if (name == "x" || name == "y" || name == "z") return Role(name[0] - 'x');
    if (is_listed(" nx ny nz s t u v texture_u texture_v ", name)) return Role::attribute;
  } else if (element.name == "face" && property.length_type) {
    if (name == "vertex_indices" || name == "vertex_index") return Role::corners;
    if (name == "texcoord") return Role::corner_uvs;
  }
  if (property.length_type || (element.name != "vertex" && element.name != "face")) return Role::unused;
  if (is_listed(" red r diffuse_red ", name)) return Role::red;
  if (is_listed(" green g diffuse_green ", name)) return Role::green;
  if (is_listed(" blue b diffuse_blue ", name)) return Role::blue;
  return Role::unused;
}

// From 0 to 1. Programs that write `char` mean a byte, and those that write wider integers still count to
// 255.
float color_channel(double value, Type type) {
  if (type == Type::int8 && value < 0) value += 256;
  return float(value / (type >= Type::float32 ? 1 : type == Type::uint16 ? 65535 : 255));
}

bool is_passed_on(Role role) { return role <= Role::corners; }

class ElementReader {
 public:
  ElementReader(const Element& element, Numbers& numbers, Body& body)
      : element_(element), numbers_(numbers), body_(body) {
    for (const Property& property : element.properties) roles_.push_back(role_of(element, property));
  }

  void read_all() {
    const bool has_colors = std::count(roles_.begin(), roles_.end(), Role::red) > 0;
    const bool is_vertex = element_.name == "vertex";
    for (std::size_t i = 0; i < element_.count && !roles_.empty(); ++i) {
      for (std::size_t p = 0; p < roles_.size(); ++p) read_property(element_.properties[p], roles_[p]);
      if (is_vertex) body_.positions.push_back(position_);
      if (has_colors)
        (is_vertex ? body_.vertex_colors : body_.face_colors).push_back(linear_vertex_color(color_));
    }
  }

 private:
  void read_property(const Property& property, Role role) {
    std::string* copy = is_passed_on(role) ? &body_.checked_file : nullptr;
    const double length = property.length_type ? numbers_.take(*property.length_type, copy) : 1;
    if (!(length >= 0 && length <= 1e9) || (role == Role::corners && length > limits::polygon_corners)) {
      numbers_.fail(
          fmt::format("a list has {} values; the limit for a face is {}", length, limits::polygon_corners));
    }
    for (int i = 0; i < int(length); ++i) {
      const double value = numbers_.take(property.type, copy);
      if (role != Role::unused) use(role, property, i, value);
    }
  }

  void use(Role role, const Property& property, int index, double value) {
    // Scanners write NaN for a normal they could not estimate; it is then made from the faces.
    if (!(std::abs(value) < 1e38) && !(std::isnan(value) && property.name[0] == 'n')) {
      numbers_.fail(fmt::format("'{}' is not a finite number", property.name));
    }
    if (role <= Role::z) {
      position_[int(role)] = value;
    } else if (role == Role::corners && (value < 0 || value >= double(body_.positions.size()))) {
      numbers_.fail(fmt::format("a face uses vertex {}, but there are {}", value, body_.positions.size()));
    } else if (role == Role::corner_uvs) {
      if (index % 2 == 0) body_.corner_uvs.emplace_back();
      body_.corner_uvs.back()[index % 2] = float(value);
    } else if (role >= Role::red) {
      color_[int(role) - int(Role::red)] = color_channel(value, property.type);
    }
  }

  const Element& element_;
  Numbers& numbers_;
  Body& body_;
  std::vector<Role> roles_;
  glm::dvec3 position_{0};
  vec4 color_{1};
};

// The header of the checked file. Refuses what Assimp would misread.
std::string plain_header(const Header& header, const Place& place, Body& body) {
  std::string text = "ply\nformat binary_little_endian 1.0\n";
  int vertex_elements = 0;
  for (const Element& element : header.elements) {
    if (element.name == "tristrips") throw Error(place, "triangle strips are not supported; export faces");
    Element kept{element.name, element.count, {}};
    int coordinates = 0;
    for (const Property& property : element.properties) {
      if (is_passed_on(role_of(element, property))) kept.properties.push_back(property);
      coordinates += role_of(element, property) <= Role::z ? 1 : 0;
    }
    if (element.name == "vertex" && (++vertex_elements > 1 || coordinates != 3)) {
      throw Error(place, "the header needs one vertex element, with x, y and z");
    }
    if (element.count == 0 || (element.name != "vertex" && element.name != "face")) continue;
    if (element.name == "face" && (kept.properties.size() != 1 || std::exchange(body.has_faces, true))) {
      throw Error(place, "the header needs at most one face element, with one list of vertex_indices");
    }
    if (element.count > limits::mesh_vertices) {
      throw Error(place, fmt::format("there are {} of '{}'; the limit is {}", element.count, element.name,
                                     limits::mesh_vertices));
    }
    text += declaration(kept);
  }
  // Assimp drops a line feed at the start of the body, taking it for the second half of this line end.
  return text + "end_header\r\n";
}

}  // namespace

Body check_body(std::string_view file, const Header& header, const Place& place) {
  Body body;
  body.checked_file = plain_header(header, place, body);
  if (header.encoding != Encoding::ascii) body.checked_file.reserve(body.checked_file.size() + file.size());
  Numbers numbers(file, header, place);
  for (const Element& element : header.elements) ElementReader(element, numbers, body).read_all();
  return body;
}

}  // namespace kiln::ply
