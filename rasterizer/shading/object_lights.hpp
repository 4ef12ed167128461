// Light that is worked out once for a whole object, in an effect's prepare().
#pragma once

#include "rasterizer/core/params.hpp"
#include "rasterizer/shading/lights.hpp"

namespace kiln::glsl::kit {

// A value that was computed from plain numbers alone, and so is the same in every pixel,
// as a plain number again.
inline float uniform(const Float& value) { return simd::first_lane(value); }
inline vec3 uniform(const Vec3& value) { return {uniform(value.x), uniform(value.y), uniform(value.z)}; }

// As shadow(light, in), for a point that is on no surface. It looks from `clearance` nearer to the light, so
// that an object of that radius does not shadow itself.
inline Float shadow_at(const Light& light, const World& world, const Vec3& position, float clearance) {
  if (!light.shadow) return 1;
  const Vec3 to_light = incoming(light, position).direction;
  const Float room = light.type == LightType::directional ? INFINITY : distance(position, light.position) / 2;
  const Vec3 clear = position + to_light * min(clearance, room);
  return detail::look_up_shadow(light.shadow, clear - world.camera.position, to_light);
}

// The same for a fragment, of which it reads only the position.
inline Float shadow_at(const Light& light, const Fragment& in, float clearance) {
  const bool is_billboard = light.shadow && in.object->placement.facing != Billboard::none;
  return shadow_at(light, *in.world,
                   is_billboard ? detail::clear_of_own_shadow(light, in).position : in.position, clearance);
}

// The lights other than the sun: all of them, or the few that are nearest to an object's origin.
class OtherLights {
 public:
  static constexpr int most_nearest = 8;

  OtherLights() = default;
  OtherLights(const Object& object, const Optional<int>& limit) {
    const World& world = *object.world;
    sun_ = static_cast<int>(world.sun ? world.sun - world.lights.data() : std::ssize(world.lights));
    count_ = static_cast<int>(world.lights.size()) - (world.sun ? 1 : 0);
    if (limit && limit.value < count_) keep_nearest(object, clamp(limit.value, 0, most_nearest));
  }

  int size() const { return count_; }
  const Light& at(const World& world, int i) const {
    return world.lights[limited_ ? nearest_[i] : i + (i >= sun_)];
  }

 private:
  // An insertion sort that lets the farthest fall off the end. Of two as near, the earlier stays.
  void keep_nearest(const Object& object, int limit) {
    const std::span<const Light> lights = object.world->lights;
    const auto remoteness = [&](int i) {
      const vec3 offset = lights[i].position - object.placement.origin;
      return lights[i].type == LightType::directional ? INFINITY : dot(offset, offset);
    };
    limited_ = true;
    count_ = 0;
    for (int i = 0; i < std::ssize(lights); ++i) {
      if (i == sun_ || lights[i].intensity == 0) continue;
      int place = count_;
      for (; place > 0 && remoteness(i) < remoteness(nearest_[place - 1]); --place)
        nearest_[place] = nearest_[place - 1];
      nearest_[place] = i;
      count_ = min(count_ + 1, limit);
    }
  }

  int count_ = 0;
  int sun_ = 0;
  int nearest_[most_nearest + 1] = {};
  bool limited_ = false;
};

}  // namespace kiln::glsl::kit
