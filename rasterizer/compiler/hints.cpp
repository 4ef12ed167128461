#include "rasterizer/compiler/hints.hpp"

#include <regex>

namespace kiln::compiler {
namespace {

struct Rewrite {
  const char *pattern, *replacement;
};

constexpr Rewrite rewrites[] = {
    {R"(^static.assert(ion)? failed(: | due to requirement '.*?'(: | (?="))| (?=")))", ""},
    {R"re(^"(.*)"$)re", "$1"},
    {R"( \{aka '[^']*'\}| \(aka '[^']*'\)| \[with .*\]| \[-[Wf][^\]]*\]$)", ""},
    {R"(\b(struct )?kiln::(glsl::)?(detail::)?|\bglsl::)", ""},
    {R"(\b(Vector|Swizzles)<Float, ?(\d)>)", "Vec$2"},
    {R"(\b(Vector|Swizzles)<float, ?(\d)>)", "vec$2"},
    {R"(\b(Vector|Swizzles)<Int, ?(\d)>)", "IVec$2"},
    {R"(\b(Vector|Swizzles)<int, ?(\d)>)", "ivec$2"},
    {R"(\b(Vector|Swizzles)<UInt, ?(\d)>)", "UVec$2"},
    {R"(\b(Vector|Swizzles)<unsigned int, ?(\d)>)", "uvec$2"},
    {R"(\b(Vector|Swizzles)<Mask, ?(\d)>)", "BVec$2"},
    {R"((\wec\d)::Vector\b)", "$1"},
};

// The first row whose two patterns are both found gives the hint.
struct Habit {
  const char *message, *code, *hint;
};

constexpr const char* swizzle = R"(\.([xyzw]{2,4}|[rgba]{1,4})\b(?!\s*\())";
constexpr const char* unknown_name = "not declared|undeclared|does not name a type|unknown type";

constexpr const char* per_pixel_number =
    "float, int and bool hold one value for all pixels. What differs from pixel to pixel is a Float, Int or "
    "Mask";

constexpr Habit habits[] = {
    {R"(\. [A-Z]|same for every pixel|need not be listed)", "", ""},  // kiln's own messages say it all.
    {"member function|lvalue|qualifiers|assign|viable|operator=",
     R"(\.([xyzw]{2,4}|[rgba]{1,4})(\(\))?\s*[-+*/]?=[^=])",
     "a swizzle cannot be assigned to. Set .x, .y, .z and .w one by one, or build a new vector: c = "
     "Vec4(rgb, c.w)"},
    {"member function|overloaded function|to call it", swizzle,
     "swizzles are functions here: write .xy(), .rgb() and .r(). Only .x, .y, .z and .w go without brackets"},
    {"declared|type", R"(\b(fragColor|gl_FragColor|mainImage)\b)",
     "an effect is a struct whose operator() returns the colour; `kiln new shader NAME` writes one"},
    {unknown_name, R"(\b(iTime|iResolution|fragCoord|gl_FragCoord)\b)",
     "the fragment has these: in.time, in.resolution and in.frag_coord"},
    {unknown_name, R"(^\s*(uniform|varying|precision|attribute)\b)",
     "a uniform is a member of the effect's struct, listed in KILN_EFFECT with PARAM(name, \"help\")"},
    {unknown_name, R"([(,]\s*(in|out|inout)\s+\w+\s+\w)",
     "leave out `in`, and write an `out` or `inout` parameter as a reference: Vec3& color"},
    {"discard|qualifiers", R"(\bdiscard\b)",
     "take the fragment as `Fragment& in`, without const, and write in.discard(condition)"},
    {"^(unknown type name |use of undeclared identifier )?'(Vec[234]|Float|Fragment)'", "",
     "put `using namespace kiln::glsl;` after the #include"},
    {"read-only object|within const member|discards qualifiers|not marked const", "",
     "an effect's members are uniforms, which no pixel may change; copy one to a local variable, and end "
     "helper functions' declarations with const"},
    {R"('(const )?(Float|Int)&?'.*'bool'|'bool'.*'(const )?Float)", R"(\b(if|while)\s*\(|\?)",
     "this differs from pixel to pixel, so compare it and choose with select(x > 0, a, b), or branch with "
     "if (When when{x > 0, variables...}) { ... }"},
    {R"(\b(UInt|UVec[234])\b.*\b(uint|unsigned int|uvec[234])\b|'(uint|unsigned int|uvec[234])'.*\bU(Int|Vec))",
     "", "uint and uvec2 hold one value for all pixels. What differs from pixel to pixel is a UInt or UVec2"},
    {"Float|Vec[234]|non-scalar|viable|no match", R"(\bmat[234]\b)",
     "a matrix made of per-pixel values is a Mat2, Mat3 or Mat4, with a capital"},
    {R"(\bvec[234]\b.*\b(Float|Vec[234])\b|\b(Float|Vec[234])\b.*\bvec[234]\b|(constructor|conversion).*'vec[234]')",
     "",
     "vec2, vec3 and vec4 hold one value for all pixels. What differs from pixel to pixel is a Vec2, Vec3 or "
     "Vec4, with a capital"},
    {R"(conver.*\b(Float|Int|Mask)\b.*\b(float|double|int|bool)\b|cast.*\b(Float|Int)\b|'(float|int)'.*'(const )?Float)",
     "", per_pixel_number},
    {"non-const lvalue reference of type '(Float|Int)&'|invalid operands.*'(float|int)' and '(const )?Float",
     R"([-+*/]=)", per_pixel_number},
    {R"(ec2\b.*ec[34]\b|ec3\b.*ec[24]\b|ec4\b.*ec[23]\b)", "",
     "vectors of different sizes do not mix. Take a part, as in v.xy(), or add to one, as in Vec3(uv, 0)"},
    {R"(call to '\(const \w+\) \(Fragment|call to object of type 'const )", "",
     "write const after the brackets: operator()(const Fragment& in) const"},
    {R"(operator(\+\+|--)|cannot (in|de)crement)", "", "write n += 1 or n -= 1"},
    {"operator%|invalid operands", "%", "% is for whole numbers; for others write mod(x, y)"},
};

bool contains(const std::string& text, const char* pattern) {
  return std::regex_search(text, std::regex(pattern));
}

// std::regex takes stack in proportion to the text.
constexpr std::size_t longest_text = 1000;

}  // namespace

std::string with_shader_names(std::string message) {
  message = message.substr(0, longest_text);
  for (const Rewrite& rewrite : rewrites)
    message = std::regex_replace(message, std::regex(rewrite.pattern), rewrite.replacement);
  return message;
}

std::string hint_for(const std::string& message, const std::string& code) {
  for (const Habit& habit : habits) {
    if (contains(message, habit.message) && contains(code.substr(0, longest_text), habit.code))
      return habit.hint;
  }
  return "";
}

}  // namespace kiln::compiler
