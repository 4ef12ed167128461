// What a click does when it does not ask for an explanation.
// Each gives the page an edit to keep, or null for a miss.
#pragma once

#include "rasterizer/scene/prepared_scene.hpp"
#include "tools/studio/json.hpp"

namespace kiln::studio {

// An effect can be struck if it has a list of records with a `time` and a point.
bool can_strike(const PreparedScene& scene);
// {edit}, which adds such a record.
Json strike(const PreparedScene& scene, const Moment& moment, const glm::dvec2& pixel);

// The objects that something follows or that carry the camera, but for those that ride on another of them.
std::vector<const SceneObject*> players_of(const Scene& scene);
// {from, to}: the player's position now, and the one that puts it on the surface that is seen at the pixel.
Json move_player(const PreparedScene& scene, const Moment& moment, const glm::dvec2& pixel,
                 const std::string& player);

}  // namespace kiln::studio
