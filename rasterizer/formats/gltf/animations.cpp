#include "rasterizer/formats/gltf/animations.hpp"

#include <algorithm>

namespace kiln::gltf {
namespace {

using Property = Channel::Property;
using Interpolation = Channel::Interpolation;

std::optional<Property> property_of(const std::string& path) {
  if (path == "translation") return Property::translation;
  if (path == "rotation") return Property::rotation;
  if (path == "scale") return Property::scale;
  if (path == "weights") return Property::weights;
  return std::nullopt;
}

Interpolation interpolation_of(const Document& document, const std::string& name, const std::string& where) {
  if (name == "STEP") return Interpolation::step;
  if (name == "LINEAR") return Interpolation::linear;
  if (name == "CUBICSPLINE") return Interpolation::cubic;
  document.fail("{} has the interpolation '{}', but must have STEP, LINEAR or CUBICSPLINE", where, name);
}

void check_keys(const Document& document, const Channel& channel, const std::string& where) {
  if (channel.times.empty()) document.fail("{} has no keys", where);
  if (!std::is_sorted(channel.times.begin(), channel.times.end())) {
    document.fail("the times of {} are not in order", where);
  }
  const std::size_t slots = channel.times.size() * (channel.interpolation == Interpolation::cubic ? 3 : 1);
  std::size_t width = channel.property == Property::rotation ? 4 : 3;
  if (channel.property == Property::weights) width = std::max<std::size_t>(channel.values.size() / slots, 1);
  if (channel.values.size() != slots * width) {
    document.fail("{} has {} numbers, but its {} keys need {}", where, channel.values.size(),
                  channel.times.size(), slots * width);
  }
}

}  // namespace

std::vector<ModelAnimation> read_animations(const Document& document, Accessors& accessors) {
  std::vector<ModelAnimation> animations;
  for (const tinygltf::Animation& source : document.file.animations) {
    const std::size_t number = animations.size();
    ModelAnimation& animation = animations.emplace_back();
    animation.name = source.name.empty() ? std::to_string(number) : source.name;
    for (const tinygltf::AnimationChannel& link : source.channels) {
      const auto property = property_of(link.target_path);
      if (!property) continue;
      document.at(document.file.nodes, link.target_node, "nodes");
      const auto& sampler = document.at(source.samplers, link.sampler, "an animation's samplers");
      const std::string where = fmt::format("animations[{}].samplers[{}]", number, link.sampler);
      Channel channel{std::uint32_t(link.target_node), *property,
                      interpolation_of(document, sampler.interpolation, where),
                      accessors.read<float>(sampler.input), accessors.read_flat(sampler.output)};
      check_keys(document, channel, where);
      animation.duration = std::max(animation.duration, double(channel.times.back()));
      animation.channels.push_back(std::move(channel));
    }
  }
  return animations;
}

std::vector<Skin> read_skins(const Document& document, Accessors& accessors) {
  std::vector<Skin> skins;
  for (const tinygltf::Skin& source : document.file.skins) {
    if (source.joints.empty()) document.fail("skins[{}] has no joints", skins.size());
    Skin& skin = skins.emplace_back();
    for (const int joint : source.joints) {
      document.at(document.file.nodes, joint, "nodes");
      skin.joints.push_back(joint);
    }
    skin.inverse_binds.resize(skin.joints.size(), glm::dmat4(1));
    if (source.inverseBindMatrices < 0) continue;
    const auto matrices = accessors.read<glm::mat4>(source.inverseBindMatrices, {0, skin.joints.size()});
    std::copy(matrices.begin(), matrices.end(), skin.inverse_binds.begin());
  }
  return skins;
}

}  // namespace kiln::gltf
