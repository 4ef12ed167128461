#pragma once

#include "tools/cli/toml_text.hpp"
#include "tools/studio/worker/orbit.hpp"

namespace kiln::studio {

// The scene as it was saved, with the page's changes on top. Those are
//   {values: [{material, path, value}, ...], camera: see Orbit, moves: {OBJECT: [x, y, z], ...}}.
class EditedScene {
 public:
  explicit EditedScene(const PreparedScene& saved);

  // Replaces the earlier changes. Those to things that the scene no longer has are passed over.
  void apply(const Json& edits);

  const PreparedScene& scene() const { return edited_; }
  // As it was saved, since moving an object takes away its keys.
  double duration() const { return saved_.duration(); }
  Json orbit_of(const View& view, double time) const { return orbit_.describe(edited_.scene(), view, time); }
  // Differs between two saves if the camera does.
  Json saved_camera() const;
  // The parameters of each, their values at that time, and what the file says of them.
  Json describe_materials(double time) const;
  // The changed values, as TOML.
  std::string changes() const;

 private:
  const Record& params_of(const Material& material) const;
  void edit_material(Material& material, const Json& edit) const;
  const Material& edited_material(std::size_t index) const;
  std::vector<cli::TomlEntry> entries_of(const Material& material) const;
  std::map<std::string, std::string> toml_of(const Material& material) const;
  std::string material_changes(std::size_t index) const;

  const PreparedScene saved_;
  const Scene editable_;
  const Orbit orbit_;
  PreparedScene edited_;
  Json edits_ = Json::object();
};

}  // namespace kiln::studio
