// Every model in scenes/art.
#pragma once

#include "tools/assets/kit/model.hpp"

namespace kiln::art {

// Things for a scene to light.
Model dragon();
Model berry();
Model pillar();
Model picture_frame();  // Around a canvas of 4 by 3, centred on the origin.
Model dungeon();

// With their light baked in.
Model brazier();
Model sky_road();
Model stairway();
Model hall();
Model courtyard();
Model garden();
Model village();
Model island();

}  // namespace kiln::art
