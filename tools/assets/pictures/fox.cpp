// A fox explorer cut out of paper, walking to the right.
// Big ears and a big tail give the rim light work to do.
#include "tools/assets/pictures/pictures.hpp"

namespace kiln::art {
namespace {

constexpr int cell = 400, frames = 6;

const vec3 ink = rgb(0x3a1f22), fur = rgb(0xf58a34), cream = rgb(0xfff3dc), socks = rgb(0x6b3a30);
const vec3 coat = rgb(0x2fa39a), scarf = rgb(0xe0403c), leather = rgb(0xb87840), brass = rgb(0xffd45c);

// One piece of the puppet, which swings about a pin.
struct Piece {
  Canvas& canvas;
  vec2 shift;
  float degrees = 0;
  vec2 pin;

  Shape placed(const Shape& shape) const { return shape.turned(degrees, pin).moved(shift); }
  void flat(const Shape& shape, vec3 color, float opacity = 1) const {
    canvas.fill(placed(shape), color, opacity);
  }
  // A crescent of shade along the bottom makes a flat shape round.
  void shade(const Shape& shape) const { flat(shape - shape.moved({4, -9}), rgb(0x7a2848), 0.2f); }
  void inked(const Shape& shape, vec3 color) const {
    flat(shape.grown(4), ink);
    flat(shape, color);
    shade(shape);
  }
};

void paint_tail(const Piece& piece) {
  const Shape tail = blob({{172, 312},
                           {118, 322},
                           {62, 296},
                           {38, 240},
                           {48, 186},
                           {38, 150},
                           {38, 150},
                           {88, 168},
                           {120, 212},
                           {134, 258},
                           {172, 280}});
  piece.inked(tail, fur);
  piece.flat(tail & polygon({{20, 250},
                             {56, 222},
                             {62, 244},
                             {80, 210},
                             {94, 228},
                             {102, 196},
                             {130, 196},
                             {90, 130},
                             {20, 130}}),
             cream);
}

void paint_leg(Canvas& canvas, vec2 hip, float phase, float brightness) {
  const vec2 ankle(hip.x + 30 * sine(phase), 368 - 15 * saturate(cosine(phase)));
  const Piece piece{canvas};
  const Shape boot = ellipse(ankle + vec2(9, 5), {23, 12}, -16 * sine(phase));
  piece.inked(stroke({{hip, 14}, {ankle, 11}}) | boot, socks * brightness);
}

void paint_arm(const Piece& piece, float brightness) {
  piece.inked(circle(piece.pin + vec2(0, 52), 13), socks * brightness);
  piece.inked(stroke({{piece.pin, 12}, {piece.pin + vec2(0, 34), 14}}), coat * brightness);
}

void paint_body(const Piece& piece) {
  const Shape body = blob({{176, 216},
                           {238, 216},
                           {252, 268},
                           {258, 320},
                           {258, 320},
                           {206, 332},
                           {152, 320},
                           {152, 320},
                           {162, 264}});
  piece.inked(body, coat);
  piece.flat(body - body.moved({0, -11}), brass);
  for (const float y : {266.0f, 292.0f}) piece.flat(circle({236, y}, 5), brass);
  piece.flat(stroke({{234, 228, 5}, {206, 268, 5}, {172, 292, 5}}) & body, socks);
  piece.inked(rectangle({150, 288}, {180, 308}).grown(7), leather);
  piece.flat(stroke({{145, 293, 1.8f}, {165, 301, 1.8f}, {186, 293, 1.8f}}), ink);
  piece.flat(circle({165, 302}, 4.5f), brass);
}

void paint_head(const Piece& piece) {
  const Shape near_ear = blob({{146, 128}, {132, 76}, {140, 22}, {140, 22}, {186, 50}, {212, 96}});
  const Shape far_ear = blob({{226, 92}, {250, 48}, {290, 24}, {290, 24}, {300, 76}, {286, 126}});
  const Shape skull = blob({{216, 80},
                            {272, 94},
                            {298, 134},
                            {310, 156},
                            {338, 166},
                            {330, 192},
                            {284, 216},
                            {220, 224},
                            {164, 214},
                            {126, 194},
                            {126, 194},
                            {140, 182},
                            {140, 182},
                            {116, 164},
                            {116, 164},
                            {138, 148},
                            {160, 100}});
  const Shape tuft =
      stroke({{214, 88, 13}, {214, 70, 7}, {228, 56, 1}}) | stroke({{230, 90, 9}, {242, 68, 1}});
  piece.flat((near_ear | far_ear | skull | tuft).grown(4.5f), ink);
  for (const Shape& ear : {near_ear, far_ear}) {
    piece.flat(ear, fur);
    piece.flat(ear.grown(-13), rgb(0xffd0bc));
    piece.flat(ear & rectangle({0, 0}, {cell, 54}), socks);
  }
  piece.flat(skull | tuft, fur);
  piece.flat(skull & blob({{104, 166},
                           {168, 160},
                           {214, 176},
                           {254, 166},
                           {296, 172},
                           {350, 172},
                           {320, 240},
                           {130, 240}}),
             cream);
  piece.shade(skull);

  for (const vec3 eye : {vec3(216, 144, 14), vec3(276, 140, 11)}) {
    piece.flat(ellipse(eye.xy(), {eye.z, 21}), ink);
    piece.flat(ellipse(eye.xy() + vec2(1, 10), {eye.z * 0.6f, 7}), rgb(0x9a5630));
    piece.flat(ellipse(eye.xy() + vec2(3, -8), {eye.z * 0.42f, 7}), vec3(1));
    piece.flat(
        stroke({{eye.x - 11, eye.y - 29, 1.5f}, {eye.x - 1, eye.y - 34, 3}, {eye.x + 9, eye.y - 31, 1.5f}}),
        socks);
  }
  piece.flat(ellipse({190, 180}, {16, 9}), rgb(0xff8c84), 0.7f);
  piece.flat(ellipse({331, 168}, {12, 9.5f}, 15), ink);
  piece.flat(ellipse({332, 164}, {4.5f, 2.2f}, 15), vec3(1), 0.8f);
  const Shape mouth =
      blob({{252, 186}, {252, 186}, {274, 192}, {298, 190}, {298, 190}, {284, 205}, {264, 204}});
  piece.flat(mouth.grown(2), ink);
  piece.flat(mouth & circle({272, 210}, 13), rgb(0xf8707c));
}

Canvas walking(float phase) {
  Canvas canvas(cell, cell);
  const vec2 bob(0, 4 - 4 * cosine(2 * phase));
  const Piece still{canvas, bob};
  const float flutter = 6 * sine(2 * phase);
  paint_tail({canvas, bob, 5 * sine(phase - 60), {170, 296}});
  paint_arm({canvas, bob, -48 * sine(phase) - 10, {234, 246}}, 0.8f);
  paint_leg(canvas, {216, 320}, phase + 180, 0.8f);
  paint_leg(canvas, {194, 320}, phase, 1);
  still.inked(stroke({{176, 224, 8}, {146, 232 + flutter, 11}, {112, 228 - flutter, 7}}), scarf);
  paint_body(still);
  paint_arm({canvas, bob, 42 * sine(phase), {196, 250}}, 1.08f);
  still.inked(stroke({{172, 220, 12}, {210, 231, 13}, {248, 220, 11}}), scarf);
  paint_head({canvas, bob + vec2(0, 2), 2 * sine(phase), {210, 220}});
  return canvas;
}

// Scissors leave a margin of white paper.
Canvas cut_out(const Canvas& drawing) {
  Canvas paper(cell, cell);
  for (int y = 0; y < cell; ++y) {
    for (int x = 0; x < cell; ++x) {
      const vec4 pixel = drawing.at(x, y);
      if (pixel.w > 0.3f && pixel.x < ink.x + 0.01f)
        paper.fill(circle(vec2(x, y) + 0.5f, 5.5f), rgb(0xfffaf0));
    }
  }
  paper.paste(drawing, 0, 0);
  return paper;
}

}  // namespace

Canvas fox() {
  Canvas sheet(cell * frames, cell);
  for (int frame = 0; frame < frames; ++frame)
    sheet.paste(cut_out(walking(270 + 360.0f * frame / frames)), cell * frame, 0);
  return sheet;
}

}  // namespace kiln::art
