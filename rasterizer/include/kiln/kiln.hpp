// Everything that a program needs to load, build, render and compare. docs/library.md is the guide.
//
//   const kiln::EffectSet effects = kiln::builtin_effect_set();
//   const kiln::PreparedScene scene(kiln::load_scene("fox.glb", effects).scene, effects);
//   kiln::Renderer renderer;
//   kiln::write_png("fox.png", scene.render(renderer));
#pragma once

// In kiln::rasterizer.
#include "rasterizer/core/version.hpp"
#include "rasterizer/image/exr.hpp"
#include "rasterizer/image/image_file.hpp"
#include "rasterizer/image/mip_chain.hpp"
#include "rasterizer/pipeline/full_screen.hpp"
#include "rasterizer/pipeline/renderer.hpp"
#include "rasterizer/platform/files.hpp"
#include "rasterizer/scene/effect_params.hpp"
#include "rasterizer/scene/frame_stream.hpp"
#include "rasterizer/scene/model.hpp"
#include "rasterizer/scene/prepared_scene.hpp"
#include "rasterizer/scene/shapes.hpp"

// In kiln::kiln.
#include "rasterizer/compiler/shader_file.hpp"
#include "rasterizer/formats/load.hpp"
#include "rasterizer/formats/model_file.hpp"
#include "rasterizer/golden/compare.hpp"
#include "rasterizer/golden/golden_match.hpp"
#include "rasterizer/inspect/explanation.hpp"

// In kiln::effects.
#include "effects/builtin.hpp"
