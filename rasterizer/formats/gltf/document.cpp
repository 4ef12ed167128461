// tinygltf passes over values of the wrong type in silence, copies every buffer, and opens any path. So the
// JSON is checked first, and the buffers and images are taken out of it and found here.
#include "rasterizer/formats/gltf/document.hpp"

#include <algorithm>
#include <climits>
#include <cstring>
#include <nlohmann/json.hpp>

#include "rasterizer/core/text.hpp"
#include "rasterizer/formats/assets/model_limits.hpp"
#include "rasterizer/platform/files.hpp"

namespace kiln::gltf {
namespace {

using Json = nlohmann::json;

constexpr std::string_view supported_extensions =
    " KHR_materials_unlit KHR_texture_transform KHR_lights_punctual KHR_materials_emissive_strength"
    " KHR_mesh_quantization EXT_mesh_gpu_instancing ";
constexpr std::string_view index_keys =
    " buffer bufferView byteStride camera children componentType count index indices input "
    "inverseBindMatrices"
    " joints light magFilter material mesh minFilter mode node output sampler scene skin source texCoord "
    "wrapS"
    " wrapT ";
constexpr std::string_view size_keys = " byteLength byteOffset ";
constexpr std::string_view number_keys =
    " alphaCutoff baseColorFactor color emissiveFactor emissiveStrength innerConeAngle intensity matrix"
    " metallicFactor offset outerConeAngle range rotation roughnessFactor scale strength translation "
    "weights ";
constexpr std::string_view flag_keys = " doubleSided normalized ";

// What a value under this key must be, if this one is not that.
const char* expected_instead(std::string_view key, const Json& value) {
  if (is_listed(index_keys, key) || key == "nodes") {
    return value.is_number_unsigned() && value <= INT_MAX ? nullptr : "a whole number from 0 to 2147483647";
  }
  if (is_listed(size_keys, key)) return value.is_number_unsigned() ? nullptr : "a number of bytes";
  if (is_listed(flag_keys, key)) return value.is_boolean() ? nullptr : "true or false";
  if (!is_listed(number_keys, key)) return nullptr;
  return value.is_number() && std::abs(value.get<double>()) < 1e38 ? nullptr : "a number below 1e38";
}

// The way to a value, as a chain on the stack. It is spelt out only for a message.
struct Trail {
  const Trail* outer = nullptr;
  const std::string* name = nullptr;  // Null for an item of an array.
  std::size_t index = 0;
  int depth = outer ? outer->depth + 1 : 0;

  std::string text() const {
    if (!outer) return "";
    if (!name) return fmt::format("{}[{}]", outer->text(), index);
    return fmt::format("{}{}{:.60}", outer->text(), depth > 1 ? "." : "", *name);
  }
};

// Checks the types of values, spells 2.0 as 2, and removes what kiln does not read.
void tidy(const Document& document, Json& value, std::string_view key, const Trail& trail) {
  if (trail.depth > limits::gltf_nesting)
    document.fail("the JSON nests more than {} deep", limits::gltf_nesting);
  if (value.is_array()) {
    for (std::size_t i = 0; i < value.size(); ++i) tidy(document, value[i], key, {&trail, nullptr, i});
  } else if (value.is_object()) {
    for (auto member = value.begin(); member != value.end();) {
      const std::string& name = member.key();
      if (name == "extras" || member->is_null() ||
          (key == "extensions" && !is_listed(supported_extensions, name))) {
        member = value.erase(member);
        continue;
      }
      const bool is_attribute = key == "attributes" || key == "targets";
      tidy(document, *member, is_attribute ? "index" : std::string_view(name), {&trail, &name});
      ++member;
    }
  } else {
    const double number = value.is_number_float() ? value.get<double>() : -1;
    if (number >= 0 && number < 1e15 && number == std::floor(number)) value = std::uint64_t(number);
    if (const char* expected = expected_instead(key, value)) {
      document.fail("{} is {:.40}, but must be {}", trail.text(), value.dump(), expected);
    }
    // tinygltf keeps the whole numbers of extensions in an int.
    if (is_listed(number_keys, key)) value = value.get<double>();
  }
}

void check_requirements(const Document& document, const Json& root) {
  const std::string version = root.value("/asset/version"_json_pointer, "none");
  if (!version.starts_with("2.")) document.fail("asset.version is {}, but kiln reads glTF 2", version);
  for (const std::string name : root.value("extensionsRequired", Json::array())) {
    if (!is_listed(supported_extensions, name)) {
      document.fail("the model requires the extension {}, which kiln does not support", name);
    }
  }
}

// Channels without a node belong to extensions, and tinygltf refuses them.
void drop_foreign_channels(Json& root) {
  if (!root.contains("animations")) return;
  for (Json& animation : root["animations"]) {
    std::erase_if(animation.at("channels").get_ref<Json::array_t&>(),
                  [](const Json& channel) { return !channel.at("target").contains("node"); });
  }
}

struct Chunks {
  std::string_view json, binary;
};

Chunks split_glb(const Document& document, std::string_view bytes) {
  const auto require = [&](std::size_t end) {
    if (end <= bytes.size()) return;
    document.fail("the file is cut short: it ends at byte {}, but needs at least {}", bytes.size(), end);
  };
  const auto word_at = [&](std::size_t offset) {
    require(offset + 4);
    std::uint32_t word = 0;
    std::memcpy(&word, &bytes[offset], 4);
    return std::size_t{word};
  };
  if (word_at(4) != 2) document.fail("this is GLB version {}, but kiln reads version 2", word_at(4));
  const std::size_t length = word_at(8);
  require(length);
  Chunks chunks;
  for (std::size_t offset = 12; offset < length; offset += 8 + word_at(offset)) {
    require(offset + 8 + word_at(offset));
    const std::string_view type = bytes.substr(offset + 4, 4),
                           content = bytes.substr(offset + 8, word_at(offset));
    if (type == "JSON" && chunks.json.empty()) chunks.json = content;
    if (type.starts_with("BIN") && chunks.binary.empty()) chunks.binary = content;
  }
  return chunks;
}

std::string percent_decoded(std::string_view uri) {
  std::string text;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char byte = 0;
    const char* digits = uri.data() + i + 1;
    const bool is_escape = uri[i] == '%' && i + 2 < uri.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    text += is_escape ? static_cast<char>(byte) : uri[i];
    if (is_escape) i += 2;
  }
  return text;
}

}  // namespace

Document::Document(ModelImport& import_job) : job(import_job) {
  const std::string_view bytes = storage_.emplace_back(read_file(job.place.file));
  const Chunks chunks = bytes.starts_with("glTF") ? split_glb(*this, bytes) : Chunks{bytes, {}};

  std::string text;
  try {
    Json root = Json::parse(chunks.json);
    tidy(*this, root, "", {});
    check_requirements(*this, root);
    drop_foreign_channels(root);
    for (const Json& buffer : root["buffers"]) {
      add_buffer(buffer.value("uri", ""), buffer.at("byteLength"), chunks.binary);
    }
    for (const Json& image : root["images"]) {
      images.push_back({image.value("uri", ""), image.value("bufferView", -1)});
    }
    for (const std::string& stored : storage_) buffer_bytes_ += stored.size();
    root.erase("buffers");
    root.erase("images");
    text = root.dump();
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();  // Starts with a code in brackets.
    fail("not valid glTF: {:.300}", message.substr(message.find(' ') + 1));
  }

  std::string error, warning;
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&file, &error, &warning, text.data(), unsigned(text.size()),
                                                "")) {
    fail("not valid glTF: {}", trimmed(error));
  }
}

void Document::add_buffer(const std::string& uri, std::size_t length, std::string_view binary_chunk) {
  std::string_view bytes = binary_chunk;
  std::string source = "the file";
  if (const auto content = embedded(uri)) {
    bytes = *content;
  } else if (!uri.empty()) {
    const auto path = find(uri);
    if (!path) fail("buffers[{}] is in '{}', which is missing", buffers_.size(), uri);
    const auto [file, is_new] = buffer_files_.try_emplace(std::filesystem::canonical(*path));
    if (is_new) {
      file->second = storage_.emplace_back(read_file(*path));
      job.model.files.push_back(*path);
    }
    bytes = file->second;
    source = path->string();
  }
  if (bytes.size() < length) {
    fail("buffers[{}] is cut short: it needs {} bytes, but {} gives {}", buffers_.size(), length, source,
         bytes.size());
  }
  buffers_.push_back(bytes.substr(0, length));
}

std::string_view Document::view(int index) const {
  const tinygltf::BufferView& view = at(file.bufferViews, index, "bufferViews");
  const std::string_view buffer = at(buffers_, view.buffer, "buffers");
  if (view.byteOffset > buffer.size() || view.byteLength > buffer.size() - view.byteOffset) {
    fail("bufferViews[{}] reaches past the {} bytes of its buffer", index, buffer.size());
  }
  return buffer.substr(view.byteOffset, view.byteLength);
}

std::optional<std::string_view> Document::embedded(const std::string& uri) {
  if (!uri.starts_with("data:")) return std::nullopt;
  // tinygltf knows a few media types only, and the type makes no difference.
  const std::size_t encoding = std::min(uri.find(";base64,"), uri.size());
  std::vector<unsigned char> bytes;
  std::string media_type;
  if (!tinygltf::DecodeDataURI(&bytes, media_type, "data:application/octet-stream" + uri.substr(encoding), 0,
                               false)) {
    fail("the URI that starts '{:.40}' holds no base64 data", uri);
  }
  return storage_.emplace_back(bytes.begin(), bytes.end());
}

std::optional<std::filesystem::path> Document::find(const std::string& uri) const {
  return job.assets.find(percent_decoded(uri), job.place);
}

const tinygltf::Value& extension_value(const tinygltf::ExtensionMap& extensions, const char* extension,
                                       const char* key) {
  static const tinygltf::Value absent;
  const auto found = extensions.find(extension);
  return found != extensions.end() && found->second.Has(key) ? found->second.Get(key) : absent;
}

}  // namespace kiln::gltf
