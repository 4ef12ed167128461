// Reads an OBJ file in blocks, parses them in parallel, and joins them in order.
#include <fmt/core.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <map>
#include <utility>

#include "rasterizer/core/limits.hpp"
#include "rasterizer/core/text.hpp"
#include "rasterizer/formats/assets/model_limits.hpp"
#include "rasterizer/formats/polygons/block_reader.hpp"
#include "rasterizer/formats/polygons/mtl_file.hpp"
#include "rasterizer/formats/polygons/obj_block.hpp"
#include "rasterizer/formats/polygons/polygon_mesh.hpp"

namespace kiln {
namespace {

// Cuts the file between statements.
class Splitter {
 public:
  explicit Splitter(const Place& place) : reader_(place), next_{place.file, 1} {}

  // Returns false at the end.
  bool take(ObjBlock& block) {
    std::size_t length = 0;
    while (length == 0 && reader_.append_to(pending_, std::max(block_bytes, pending_.size()))) {
      length = whole_statements(pending_);
      if (length == 0 && pending_.size() > limits::line_bytes) {
        throw Error(next_, fmt::format("the line is longer than the limit of {} bytes", limits::line_bytes));
      }
    }
    if (pending_.empty()) return false;
    if (length == 0) {
      length = pending_.size();
      if (!without_comment(trimmed(pending_)).empty()) unfinished_line_ = next_.line;
    }
    block = {pending_.substr(0, length), next_};
    pending_.erase(0, length);
    next_.line += static_cast<int>(std::count(block.text.begin(), block.text.end(), line_end_of(block.text)));
    return true;
  }

  // The last line's number if it has no line end and is not a comment; otherwise 0.
  int unfinished_line() const { return unfinished_line_; }

 private:
  static constexpr std::size_t block_bytes = 96 * 1024;

  BlockReader reader_;
  std::string pending_;
  Place next_;
  int unfinished_line_ = 0;
};

class Joiner {
 public:
  explicit Joiner(ModelImport& job) : job_(job) {}

  void append(const ObjBlock& block) {
    if (block.failure) std::rethrow_exception(block.failure);
    const Counts before = counts();
    if (!block.colors.empty()) mesh_.colors.resize(mesh_.positions.size(), vec4(1));
    mesh_.colors.insert(mesh_.colors.end(), block.colors.begin(), block.colors.end());
    mesh_.positions.insert(mesh_.positions.end(), block.positions.begin(), block.positions.end());
    mesh_.uvs.insert(mesh_.uvs.end(), block.uvs.begin(), block.uvs.end());
    mesh_.normals.insert(mesh_.normals.end(), block.normals.begin(), block.normals.end());

    auto setting = block.settings.begin();
    const ObjBlock::Indices* corners = block.corners.data();
    for (std::size_t i = 0; i <= block.elements.size(); ++i) {
      for (; setting != block.settings.end() && setting->next_element == i; ++setting) apply(*setting);
      if (i == block.elements.size()) break;
      add_element(block.elements[i], corners, before);
      corners += block.elements[i].corner_count;
    }
    if (mesh_.positions.size() > limits::mesh_vertices ||
        mesh_.corners.size() / 3 > limits::frame_triangles) {
      throw Error(block.start, fmt::format("the model passes the limit of {} vertices or {} triangles",
                                           limits::mesh_vertices, limits::frame_triangles));
    }
  }

  void finish(int unfinished_line) {
    for (int kind = 0; kind < 3; ++kind) {
      if (highest_[kind].index > counts()[kind]) fail_index(kind, highest_[kind].index, highest_[kind].line);
    }
    refuse_if_cut_short(unfinished_line);
    if (mesh_.corners.empty()) mesh_.add_point_cloud(current_material());
    if (!mesh_.colors.empty()) mesh_.colors.resize(mesh_.positions.size(), vec4(1));
    read_obj_materials(job_, libraries_, used_materials_, !mesh_.colors.empty());
    add_shape(job_.model, std::move(mesh_));
  }

 private:
  static constexpr const char* keywords[] = {"v", "vt", "vn"};
  static constexpr int longest_typed_by_hand = 100;  // In lines.

  using Counts = std::array<long, 3>;
  struct Use {
    long index = 0;
    int line = 0;
  };

  Counts counts() const {
    return {long(mesh_.positions.size()), long(mesh_.uvs.size()), long(mesh_.normals.size())};
  }

  void apply(const ObjBlock::Setting& setting) {
    if (setting.keyword == "mtllib") {
      libraries_.push_back({setting.arguments, setting.line});
    } else if (setting.keyword == "usemtl") {
      wanted_material_ = {setting.arguments, setting.line};
      material_.reset();
    } else if (setting.keyword == "s") {
      const std::string group = lower_case(without_comment(setting.arguments));
      group_ = to_number<std::uint32_t>(group).value_or(group == "on" ? 1 : smoothing::off);
    } else if (!std::exchange(has_surfaces_, true)) {
      job_.warn({job_.place.file, setting.line}, "free-form surfaces are not drawn; export them as polygons");
    }
  }

  // A material gets its number when the first element uses it.
  std::uint32_t current_material() {
    if (!material_) {
      const auto [entry, is_new] =
          material_numbers_.try_emplace(wanted_material_.name, used_materials_.size());
      if (is_new) used_materials_.push_back(wanted_material_);
      material_ = entry->second;
    }
    return *material_;
  }

  void add_element(const ObjBlock::Element& element, const ObjBlock::Indices* corners, const Counts& before) {
    polygon_.clear();
    for (int i = 0; i < element.corner_count; ++i) {
      const auto resolve = [&](int kind) {
        const int written = corners[i][kind];
        if (written == 0 && kind > 0) return Corner::none;
        const long index = written < 0 ? before[kind] + element.defined_before[kind] + written + 1 : written;
        if (index <= 0) fail_index(kind, written, element.line);
        // A vertex may be defined after its use, so the upper bound is checked at the end.
        if (index > highest_[kind].index) highest_[kind] = {index, element.line};
        return static_cast<std::uint32_t>(index - 1);
      };
      polygon_.push_back({resolve(0), resolve(1), resolve(2)});
    }
    mesh_.add(polygon_, element.topology, current_material(), group_);
  }

  [[noreturn]] void fail_index(int kind, long index, int line) const {
    throw Error({job_.place.file, line},
                fmt::format("index {} is out of range: the file has {} '{}' lines, counted "
                            "from 1",
                            index, counts()[kind], keywords[kind]));
  }

  // OBJ has no end marker. But programs end every line they write, spell a face's corners alike, and use the
  // vertices that they define. This says which of the last two a file breaks, if any.
  std::string sign_of_a_cut() const {
    if (polygon_.size() > 1) {
      const auto fields = [](const Corner& c) {
        return std::pair(c.uv == Corner::none, c.normal == Corner::none);
      };
      if (fields(polygon_.back()) != fields(polygon_.front())) return "its last corner is unlike the others";
    }
    for (int kind = 0; kind < 3; ++kind) {
      const bool is_used = kind == 0 || highest_[kind].index > 0;
      if (is_used && highest_[kind].index < counts()[kind])
        return fmt::format("its last '{}' is unused", keywords[kind]);
    }
    std::vector<bool> used(mesh_.positions.size());
    for (const Corner& corner : mesh_.corners) used[corner.position] = true;
    const auto unused = std::count(used.begin(), used.end(), false);
    return unused > longest_typed_by_hand ? fmt::format("{} vertices are unused", unused) : "";
  }

  void refuse_if_cut_short(int unfinished_line) const {
    if (unfinished_line > longest_typed_by_hand || (unfinished_line > 0 && mesh_.corners.empty())) {
      if (const std::string sign = sign_of_a_cut(); !sign.empty()) {
        throw Error({job_.place.file, unfinished_line},
                    fmt::format("the file seems cut short: it stops within a line, and {}; if it is whole, "
                                "end it with a line break",
                                sign));
      }
    }
    if (mesh_.corners.empty() && !mesh_.uvs.empty()) {
      throw Error(job_.place, "the file seems cut short: it has vertices and UVs, but no faces");
    }
  }

  ModelImport& job_;
  PolygonMesh mesh_;
  std::vector<Corner> polygon_;
  std::array<Use, 3> highest_;
  std::uint32_t group_ = smoothing::by_angle;
  bool has_surfaces_ = false;

  std::vector<ObjName> libraries_, used_materials_;
  std::map<std::string, std::uint32_t> material_numbers_;
  ObjName wanted_material_;
  std::optional<std::uint32_t> material_;
};

}  // namespace

void read_obj(ModelImport& job) {
  Splitter splitter(job.place);
  Joiner joiner(job);
  // The pipeline only borrows the blocks, since after an error it would not free what it owns.
  std::vector<ObjBlock> blocks(2 * std::size_t(tbb::this_task_arena::max_concurrency()));
  std::size_t taken = 0;
  const auto split = [&](tbb::flow_control& flow) {
    ObjBlock* block = &blocks[taken++ % blocks.size()];
    if (!splitter.take(*block)) flow.stop();
    return block;
  };
  const auto parse = [](ObjBlock* block) {
    parse_obj_block(*block);
    return block;
  };
  const auto join = [&](ObjBlock* block) { joiner.append(std::exchange(*block, {})); };
  tbb::parallel_pipeline(blocks.size(),
                         tbb::make_filter<void, ObjBlock*>(tbb::filter_mode::serial_in_order, split) &
                             tbb::make_filter<ObjBlock*, ObjBlock*>(tbb::filter_mode::parallel, parse) &
                             tbb::make_filter<ObjBlock*, void>(tbb::filter_mode::serial_in_order, join));
  joiner.finish(splitter.unfinished_line());
}

}  // namespace kiln
