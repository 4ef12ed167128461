// A glTF or GLB file, parsed, with its buffers loaded.
#pragma once

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rasterizer/formats/model_readers.hpp"

namespace kiln::gltf {

// Where the bytes of an image are.
struct ImageSource {
  std::string uri;
  int view = -1;
};

class Document {
 public:
  explicit Document(ModelImport& job);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  ModelImport& job;
  tinygltf::Model file;  // All but the buffers and images.
  std::vector<ImageSource> images;

  // The bytes of a buffer view.
  std::string_view view(int index) const;
  // Of the file and its buffers together.
  std::size_t buffer_bytes() const { return buffer_bytes_; }

  // What a data: URI holds; nothing for any other kind of URI.
  std::optional<std::string_view> embedded(const std::string& uri);
  // The file that any other URI names; nothing if it is missing.
  std::optional<std::filesystem::path> find(const std::string& uri) const;

  template <class... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> cause, Args&&... args) const {
    throw Error(job.place, fmt::format(cause, std::forward<Args>(args)...));
  }

  // list[index], or an error that calls the list `name`.
  template <class T>
  const T& at(const std::vector<T>& list, int index, const char* name) const {
    if (std::size_t(index) >= list.size()) fail("{}[{}] is used, but there are {}", name, index, list.size());
    return list[index];
  }

 private:
  void add_buffer(const std::string& uri, std::size_t length, std::string_view binary_chunk);

  std::deque<std::string> storage_;
  std::map<std::filesystem::path, std::string_view> buffer_files_;  // Several buffers may name one.
  std::vector<std::string_view> buffers_;
  std::size_t buffer_bytes_ = 0;
};

// A member of an extension's object; a null value if either is absent.
const tinygltf::Value& extension_value(const tinygltf::ExtensionMap& extensions, const char* extension,
                                       const char* key);

}  // namespace kiln::gltf
