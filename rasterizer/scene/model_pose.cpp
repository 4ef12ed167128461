#include "rasterizer/scene/model_pose.hpp"

#include <glm/gtc/quaternion.hpp>

#include "rasterizer/scene/model_channel.hpp"
#include "rasterizer/scene/model_deform.hpp"

namespace kiln {
namespace {

// What an animation can change about a node, and where that leaves it.
struct NodeState {
  glm::dvec3 translation;
  glm::dvec4 rotation;
  glm::dvec3 scale;
  std::vector<double> weights;
  glm::dmat4 to_model{1};
};

void apply(const Channel& channel, double time, NodeState& node) {
  const std::vector<double> v = sample_channel(channel, time);
  if (channel.property == Channel::Property::translation) node.translation = {v[0], v[1], v[2]};
  if (channel.property == Channel::Property::rotation) node.rotation = {v[0], v[1], v[2], v[3]};
  if (channel.property == Channel::Property::scale) node.scale = {v[0], v[1], v[2]};
  if (channel.property == Channel::Property::weights) node.weights = v;
}

std::vector<NodeState> move_nodes(const Model& model, const ModelAnimation* animation, double time) {
  std::vector<NodeState> states;
  states.reserve(model.nodes.size());
  for (const ModelNode& node : model.nodes) {
    states.push_back({node.translation, node.rotation, node.scale, node.weights});
  }
  if (animation) {
    for (const Channel& channel : animation->channels) apply(channel, time, states[channel.node]);
  }
  for (const std::uint32_t i : model.order) {
    const ModelNode& node = model.nodes[i];
    NodeState& state = states[i];
    state.to_model = node.matrix * compose(state.translation, state.rotation, state.scale);
    if (node.parent != ModelNode::none) state.to_model = states[node.parent].to_model * state.to_model;
  }
  return states;
}

glm::dmat4 moved_by(const glm::dvec3& offset) { return compose(offset, {0, 0, 0, 1}, glm::dvec3(1)); }

// Joints alone place a skinned mesh; its own node only says whether it is mirrored. The mesh stays around
// zero, in a frame that follows the first joint, so that floats are precise enough anywhere.
PlacedMesh skinned(const ModelPart& part, const Skin& skin, const std::vector<NodeState>& states,
                   const NodeState& own) {
  std::vector<glm::dmat4> to_model;
  for (std::size_t i = 0; i < skin.joints.size(); ++i) {
    to_model.push_back(states[skin.joints[i]].to_model * skin.inverse_binds[i] * moved_by(part.origin));
  }
  const glm::dvec3 mirror(glm::determinant(own.to_model) < 0 ? -1 : 1, 1, 1);
  const glm::dmat4 frame = compose(glm::dvec3(to_model[0][3]), {0, 0, 0, 1}, mirror);
  const glm::dmat4 into_frame = glm::inverse(frame);
  std::vector<glm::mat4> joints;
  for (const glm::dmat4& joint : to_model) joints.emplace_back(into_frame * joint);
  return {deform(part, own.weights, joints), part.topology, frame, part.material};
}

void place_shape(const Model& model, const std::vector<NodeState>& states, std::uint32_t index,
                 Pose& pose) try {
  const ModelNode& node = model.nodes[index];
  const NodeState& state = states[index];
  for (const ModelPart& part : model.shapes[node.shape]) {
    if (node.skin != ModelNode::none && !part.influences.empty()) {
      pose.meshes.push_back(skinned(part, model.skins[node.skin], states, state));
      pose.meshes.back().node = index;
      continue;
    }
    const std::shared_ptr<const Mesh> mesh = deform(part, state.weights, {});
    const glm::dmat4 offset = moved_by(part.origin);
    const auto place = [&](const glm::dmat4& to_model) {
      pose.meshes.push_back({mesh, part.topology, to_model * offset, part.material, index});
    };
    if (node.instances.empty()) place(state.to_model);
    for (const glm::dmat4& instance : node.instances) place(state.to_model * instance);
  }
} catch (const Error& error) {
  const Place file{model.files.empty() ? "" : model.files.front().string()};
  throw Error(file, "once nodes[" + std::to_string(index) + "] is morphed or skinned, " + error.what());
}

}  // namespace

glm::dmat4 compose(const glm::dvec3& translation, const glm::dvec4& rotation, const glm::dvec3& scale) {
  glm::dmat4 m = glm::mat4_cast(glm::normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z)));
  for (int axis = 0; axis < 3; ++axis) m[axis] *= scale[axis];
  m[3] = glm::dvec4(translation, 1);
  return m;
}

const ModelAnimation& find_animation(const Model& model, const Reference& wanted) {
  std::vector<std::string> names;
  for (const ModelAnimation& animation : model.animations) names.push_back(animation.name);
  return model.animations[index_of_name_or_number("animation", wanted, std::move(names))];
}

Pose pose_model(const Model& model, const ModelAnimation* animation, double time) {
  const std::vector<NodeState> states = move_nodes(model, animation, time);
  Pose pose;
  for (const std::uint32_t i : model.order) {
    const ModelNode& node = model.nodes[i];
    if (node.shape != ModelNode::none) place_shape(model, states, i, pose);
    if (node.camera != ModelNode::none) {
      pose.cameras.emplace_back(model.cameras[node.camera]).view.camera_to_world =
          affine::without_scale(states[i].to_model);
    }
    if (node.light != ModelNode::none) {
      const glm::dmat4 frame = affine::without_scale(states[i].to_model);
      Light& light = pose.lights.emplace_back(model.lights[node.light]);
      light.position = to_float(glm::dvec3(frame[3]));
      light.direction = to_float(-glm::dvec3(frame[2]));
    }
  }
  return pose;
}

}  // namespace kiln
