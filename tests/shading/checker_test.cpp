// Shaders as students write them. The line of each mistake ends in the word HERE.
#include <algorithm>
#include <string>

#include "rasterizer/checker/facts.hpp"
#include "rasterizer/checker/mistakes.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace kiln::checker;

constexpr const char* helpers = R"(
struct Hit { Float t; Int id; };
struct Random {
  UInt state = 1;
  Float next() { state = state * 5u + 1u; return Float(state); }
  Float peek() { return Float(state); }
  void skip();
};
void Random::skip() { this->next(); }
void brighten(Vec3& color) { color *= 2; }
void brighten_twice(Vec3* color) { brighten(*color); brighten(*color); }
void brighten_copy(Vec3 color) { color *= 2; }
Float only_reads(Vec3& p) { Vec3 q = p; q.x = 0; return length(q); }
Float march(Vec3 from, Hit& hit) { hit.t = from.x; return hit.t; }
void clear(Float values[2]) { for (int i = 0; i < 2; ++i) values[i] = 0; }
void drop(Fragment& in) { in.discard(); }
void elsewhere(Float& out, const Float& in);
Float& pick(Float& a, Float& b) { return a; }
Float twice(const Float& a) { return 2 * a; }
void twice(Vec3& a) { a *= 2; }
void normalize(Hit& hit) { hit.t = 1; }
struct Sum { Float& total; void add() { total += 1; } void operator()() { add(); } };
Mask hits_at(Float& t) { t = 1; return t > 0; }
bool sets(Float& t) { t = 1; return true; }
void sets_if(bool wanted, Float& t) { if (!wanted) return; t = 1; }
void sets_through(Float& t) { sets(t); }
void grow(Float& t) { t = t + 1; }
struct Setter { Float own; Setter(Float& t) { own = 1; t = 1; } };
struct Cache { mutable Float last; void keep() const { last = 1; } };
void set_at(Float* all, int k) { all[k] = 1; }
void add_to(Sum sum) { sum.add(); }
template <class Pointer> void set(Pointer out) { *out = 1; }
template <class F, class... T> void only_if(Mask c, F body, T&... changed) { if (When w{c, changed...}) body(); }
)";

// Everything that it declares is read after the body.
std::string shader_with(const std::string& body, const std::string& before = "") {
  return helpers + before + R"(
struct Mine {
  Vec4 operator()(Fragment& in) const {
    const Mask c = in.uv.x > 0.5;
    Float x = 0, y(1), values[2] = {};
    Vec3 color{1, 2, 3};
    std::array<Float, 2> pair;
    Hit hit, hits[2];
    Random random;
    int count = 0;
)" + body +
         R"(
    return use(x, y, values, color, pair, hit, hits, random, count);
  }
};
KILN_EFFECT(Mine, "mine", "A test");
)";
}

std::string mistakes_in(const std::string& text) { return find_mistakes(Outline(text)); }

void check_refused(std::string text, const std::string& reason) {
  const auto here = static_cast<std::ptrdiff_t>(text.find("HERE"));
  const std::string place =
      ':' + std::to_string(1 + std::count(text.begin(), text.begin() + here, '\n')) + ':';
  const std::string found = mistakes_in(text.erase(here, 4));
  INFO(text.substr(text.find("Mine")) << found);
  CHECK(found.starts_with(place));
  CHECK(found.find(reason) < found.find('\n'));
}

std::string facts_of(const std::string& text) {
  Facts facts;
  facts.add(Outline(text));
  return facts.header();
}

bool has(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

}  // namespace

TEST_CASE("a change that a When or Loop does not list is refused at its line") {
  const auto [change, name] = GENERATE(table<std::string, std::string>({
      {"x = 1;", "x"},
      {"y = x += 1;", "x"},
      {"if (in.time > 0) x *= 2;", "x"},
      {"color.x = 1;", "color.x"},
      {"hit = Hit{1, 2};", "hit"},
      {"hits[1].t -= 1;", "hits[1].t"},
      {"for (Hit& each : hits) each.t = 1;", "hits"},
      {"auto& [t, id] = hit; t = 1;", "hit[0]"},
      {"pair.at(0) = 1;", "pair"},
      {"pair.fill(1);", "pair"},
      {"in.uv += 1;", "in.uv"},
      {"Float& alias = x; alias = 1;", "x"},
      {"Float* to = &x; *to = 1;", "x"},
      {"(in.time > 0 ? y : x) = 1;", "x"},
      {"pick(x, y) = 1;", "x"},
      {"brighten(color);", "color"},
      {"brighten_twice(&color);", "color"},
      {"twice(color);", "color"},
      {"y = march(color, hit);", "hit.t"},
      {"clear(values);", "values"},
      {"std::copy(pair.begin(), pair.end(), values);", "values"},
      {"std::fill(values + 1, values + 2, 1);", "values"},
      {"std::transform(values, values + 2, pair.begin(), twice);", "pair"},
      {"std::for_each(pair.begin(), pair.end(), [](Float& each) { each = 1; });", "pair"},
      {"std::ranges::for_each(pair, grow);", "pair"},
      {"Setter setter(x);", "x"},
      {"y = Setter{x}.own;", "x"},
      {"auto to = std::ref(x); to.get() = 1;", "x"},
      {"[=, &x]() mutable { x = 1; }();", "x"},
      {"y = random.next();", "random.state"},
      {"random.skip();", "random.state"},
      {"elsewhere(x, y);", "x"},
      {"y = modf(y, x);", "x"},
      {"std::swap(y, x);", "x"},
      {"add(1);", "x"},
      {"Sum sum{x}; add_to(sum);", "x"},
      {"auto sum = Sum{x}; sum();", "x"},
      {"set(&x);", "x"},
      {"auto to = pair.begin(); *to = 1;", "pair"},
      {"repeat(3, add);", "x"},
      {"[&] { x = 1; }();", "x"},
      {"if (When inner{c, x}) x = 1;", "x"},
      {"for (Loop inner{3, x}; inner.next();) { inner.break_if(c); x += 1; }", "x"},
  }));
  const std::string opening =
      GENERATE("if (When when{c, y}) {", "for (Loop loop{9, y}; loop.next();) { loop.break_if(c);");
  check_refused(
      shader_with("auto add = [&](Float more) { x += more; };\n" + opening + '\n' + change + "HERE\n}"),
      '`' + name + "` changes here");
}

TEST_CASE("other mistakes are refused at their line") {
  const auto [body, reason] = GENERATE(table<std::string, std::string>({
      {"if (When when{c, color.x})\ncolor = Vec3(1); HERE", "`color` changes here"},
      {"if (When when{c, hit.t})\nhit = hits[0]; HERE", "`hit` changes here"},
      {"if (When when{c, values[0]})\nvalues[1] = 1; HERE", "`values[1]` changes here"},
      {"if (auto when = kiln::glsl::When(c))\nx = 1; HERE", "`x` changes here"},
      {"if (When a{c, x}) {\nif (When b{c})\nx = 1; HERE\n}", "`x` changes here"},
      {"Float sum;\nfor (int i = 0; i < 3; i++) { y += sum;\nif (When when{c}) sum += 1; HERE\n}", "`sum`"},
      {"Float t; Float& alias = t;\nif (When when{c}) t = 1; HERE\nx = alias;", "`t` changes here"},
      {"if (When when{c})\ncount++; HERE", "`count` is one value for all pixels"},
      {"bool found = false;\nif (When when{c})\nfound = true; HERE\nx = found;", "one value for all"},
      {"const Texture* map = &a;\nif (When when{c})\nmap = &b; HERE\nx = texture(*map, in).x;", "one value"},
      {"for (Loop loop{9}; loop.next();) { loop.break_if(c);\n++count; HERE\n}", "one value for all"},
      {"if (When when{c})\nreturn Vec4(1); HERE", "`return` inside a When"},
      {"for (Loop loop{9, x}; loop.next();) { loop.break_if(c);\nif (count) return Vec4(x); HERE\n}",
       "`return` inside a Loop"},
      {"for (int i = 0; i < 9; i++) { if (When when{c})\nbreak; HERE\n}", "`break` inside a When"},
      {"for (Loop loop{9}; loop.next();) { if (When when{c})\ncontinue; HERE\n}", "`continue` inside a When"},
      {"do { if (When when{c}) { switch (count) { case 1:\ncontinue; HERE\n} } } while (count);",
       "`continue`"},
      {"if (When when{c})\ngoto end; HERE\nend:;", "`goto` inside a When"},
      {"if (When when{c, x}) x = 1;\nelse x = 2; HERE", "`else` after a When"},
      {"if (When a{c, x}) { x = 1;\n} else if (When b{c, x}) { HERE\nx = 2; }", "`else` after a When"},
      {"{ When when{c, x}; if (when) x = 1;\nelse x = 2; HERE\n}", "`else` after a When"},
      {"if (When{c, x}) HERE\nx = 1;", "has no name"},
      {"if (When(c, x)) HERE\nx = 1;", "has no name"},
      {"When{c, x}; HERE\nx = 1;", "has no name"},
      {"When when{c, x}; HERE\nif (when) x = 1;", "not tied to a body"},
      {"if (When when{c, x}); HERE\n{ x = 1; }", "not tied to a body"},
      {"Loop loop{9, x}; HERE\nwhile (loop.next()) { loop.break_if(c); x += 1; }", "not tied to a body"},
      {"for (Loop loop{9, x}; loop.step() < 9;) HERE\nx += 1;", "not tied to a body"},
      {"select(c, x, y); HERE", "its result is not used"},
      {"normalize(color); HERE", "its result is not used"},
      {"if (count) clamp(x, 0, 1); HERE", "its result is not used"},
      {"color * 0.5; HERE", "its result is not used"},
      {"select(c, x, y) = 1; HERE", "its result is not used"},
      {"only_if(c, [&] { y = 1;\nx = 1; HERE\n}, y);", "`x` changes here"},
      {"x == 1; HERE", "its result is not used"},
      {"twice(x); HERE", "its result is not used"},
      {"brighten_copy(color); HERE", "only if it takes a reference"},
      {"select(c, x = 1, x = 2); HERE", "select works out both sides"},
      {"y = select(c, march(color, hit), 0); HERE", "select works out both sides, so `hit.t`"},
      {"y = select(c, y, random.next()); HERE", "select works out both sides"},
      {"Mask m = c && hits_at(x); HERE", "&& works out both sides, so `x`"},
      {"Mask m = c || sets(x); HERE", "|| works out both sides"},
      {"Mask m = count > 0 && hits_at(x); HERE", "&& works out both sides"},
      {"Float t;\nMask m = c && hits_at(t); HERE\nx = select(m, 0, t);", "&& works out both sides"},
      {"Float t;\nMask m = c && hits_at(t); HERE\nm = !m; x = select(m, t, 0);", "&& works out both sides"},
      {"Float t;\nx = select(c, t = 1, t = 2); HERE", "select works out both sides"},
      {"Float t;\nif (When when{c || hits_at(t), x}) x = t; HERE", "|| works out both sides"},
      {"if (When when{c, values[count]})\nvalues[count + 1] = 1; HERE", "`values[count+1]` changes here"},
      {"if (When when{c, values[count]})\nvalues[0] = 1; HERE", "`values[0]` changes here"},
      {"const Cache cache;\nif (When when{c}) cache.keep(); HERE\nx = cache.last;", "`cache.last`"},
      {"auto f = [y]() mutable { return y += 1; };\nif (When w{c, x}) x = f(); HERE\nx += f();", "`f.y`"},
      {"Float t;\nif (When when{c}) t = 1; HERE\ngrow(t); x = t;", "`t` changes here"},
      {"Float t;\nif (When when{c}) t = 1; HERE\nsets_if(count, t); x = t;", "`t` changes here"},
      {"Float t;\nif (When when{c}) t = 1; HERE\nif (count) sets(t); x = t;", "`t` changes here"},
      {"Float t;\nif (When when{c}) t = 1; HERE\nfor (; count;) sets(t); x = t;", "`t` changes here"},
      {"Hit h;\nif (When when{c}) h.id = 1; HERE\nmarch(color, h); x = h.id;", "`h.id` changes here"},
      {"Fragment copy = in;\ncopy.discard(c); HERE", "`copy` is a copy of the fragment"},
      {"auto copy = in;\ndrop(copy); HERE", "`copy` is a copy of the fragment"},
      {"const auto cut = [](Fragment f) {\nf.discard(); HERE\n};", "`f` is a copy of the fragment"},
      {"static Float total;\ntotal += x; HERE", "all threads would change it"},
  }));
  check_refused(shader_with(body), reason);
}

TEST_CASE("a helper's When must list its out parameters and members") {
  for (const char* helper :
       {"void f(Mask c, Float& out) { if (When when{c})\nout = 1; HERE\n}",
        "void f(Mask c, Hit* out) { if (When when{c, out->id})\nout->t = 1; HERE\n}",
        "struct S { void f(Mask c) { if (When when{c})\nsum += 1; HERE\n} Float sum; };",
        "namespace a::b { template <class T> T f(Mask c, T v) {\nif (When when{c}) v = -v; "
        "HERE\nreturn v; } }"})
    check_refused(shader_with("", helper), "changes here");
}

TEST_CASE("correct shaders pass") {
  const std::string body = GENERATE(
      "if (When when{c, x, color}) { Float y = 1; y += 2; Vec3 p; brighten(p); x = y; color.x = "
      "only_reads(p); }",
      "if (When when{c, x}) x = only_reads(color) + random.peek() + twice(y);",
      "if (When when{c, hit, hits, values, random}) { march(color, hit); hits[0] = hit; clear(values); "
      "random.next(); }",
      "if (When when{c, hit.t}) march(color, hit);",
      "if (When when{c, hit.t, hit.id}) hit = Hit{.t = 1, .id = 2};",
      "if (When when{c, color.x, color.y, color.z}) brighten(color);",
      "for (int i = 0; i < 2; i++) if (When when{c, values[i]}) values[i] = 1;",
      "for (Hit& each : hits) if (When when{c, each}) each.t = 1;",
      "Float& alias = x; if (When when{c, x}) alias = 1; if (When when{c, alias}) x = 2;",
      "if (When when{c, x}) { for (int i = 0; i < 3; i++) { if (i == 1) continue; x += 1; if (count) break; "
      "} }",
      "if (When when{c, x}) { switch (count) { case 0: x = 1; break; default: x = 2; } }",
      "if (When when{c, x}) { const auto f = [](Float a) -> Float { a += 1; return a; }; x = f(y); }",
      "if (When when{c, x}) { if (count) x = 1; else x = 2; }",
      "if (count) { if (When when{c, x}) x = 1; } else if (When when{c, x}) x = 2;",
      "for (Loop loop{9, x}; loop.next();) { if (loop.step() == count) break; if (count) continue; "
      "loop.break_if(c); x += 1; }",
      "for (Loop loop{9}; loop.next();) { x += 1; count++; if (count > 3) return Vec4(x); }",
      // Scratch values, which nothing reads afterwards.
      "float gain = 1; for (Loop loop{9, x}; loop.next(); gain /= 2) { loop.break_if(c); x += gain; }",
      "int i; if (When when{c, x}) { for (i = 0; i < 3; i++) x += i; } for (i = 0; i < 3; i++) y += i;",
      "Float d; for (int k = 0; k < 3; k++) { if (When when{c, x}) { d = y * k; x += d; } }",
      "Float t; if (When w{c, x}) { sets(t); x = t; } if (When w{!c, x}) { sets_through(t); x = t - 1; }",
      "Hit h; for (int k = 0; k < 3; k++) if (When w{c, x}) { Float d = march(color, h); x += d * h.t; }",
      "Float t; auto f = [](Float& out) { out = 1; }; while (count--) if (When w{c, x}) { f(t); x += t; }",
      "Float whole; for (int k = 0; k < 3; k++) x += select(c, modf(y, whole), 0);",
      "Float t; for (int k = 0; k < 3; k++) x += select(c && hits_at(t) && t < 5, t, 0);",
      "Float t; Mask m = c && hits_at(t); x = select(m, t, x); if (When when{m, y}) y = t;",
      "Float t; if (When when{c && hits_at(t), x}) x = t;",
      // What runs for all pixels, or for none, as it seems to.
      "if (count > 0 && sets(x)) y = 1; bool b = sets(y) || sets(x);",
      "y = select(hits_at(x) && c, values[count++], 0); y = select((x = y) > 0, 1, 0);",
      "if (When when{c, x}) { auto f = [y]() mutable { y += 1; return y; }; x = f(); }",
      "if (When when{c, x}) x = [=, n = 0]() mutable { y += ++n; return y; }();",
      "auto f = [y]() mutable { return y += 1; }; if (When when{c, x}) x = f();",
      "if (When when{c, x}) { Setter setter(x); x = Setter(x).own; }",
      "if (When when{c, values[count]}) set_at(values, count);",
      "if (When when{c, x}) std::for_each(pair.begin(), pair.end(), [&](Float& each) { x += each; });",
      "if (When when{c, values}) std::copy(pair.begin(), pair.end(), values);",
      // What assert becomes, with and without NDEBUG.
      "(static_cast<bool>(count > 0) ? void(0) : __assert_fail(\"\", 1)); (static_cast<void>(0)); (void)x;",
      "{ Loop loop{9, x}; while (loop.next()) { loop.break_if(c); x += 1; } }",
      "while (When more{x < 9, x}) x += 1;", "Random own{x}; if (When when{c, y, own}) y = 2 * own.next();",
      "only_if(c, [&] { Float a; a = 1; x = a; }, x);",
      "Sum sum{x}; if (When when{c, x}) { add_to(sum); set(&x); x = normalize(color).x * y; }",
      "if (const When when(c, x); when) x = 1;", "if (When when{c}) { in.discard(); drop(in); WATCH(x); }",
      "auto& same = in; same.discard(c);", "Fragment copy = in; drop(copy); in.discard(copy.discarded);",
      "(void)sin(x); static_cast<void>(y); modf(x, y); printf(\"} return; //\"); std::cout << count;",
      "static_assert(sizeof(x) > 1'0);   x = R\"a(})\")a\"[0];",
      "using T = Float; T a = 1, b(2), *p = &a; if (When when{c, *p}) a = b; x = a;");
  INFO(body);
  CHECK(mistakes_in(shader_with(body)).empty());
}

TEST_CASE("a mistake has the file and line that the preprocessor gives") {
  CHECK(mistakes_in("# 1 \"/usr/include/a.h\" 3 4\nvoid f() { sin(1); }\n# 7 \"/my \\\"x\\303\\251.hpp\" 2\n"
                    "void g() {\r\n#pragma unroll\r\nmax(1,\n# 9 \"/my \\\"x\\303\\251.hpp\" 3 4\n(0)); }")
            .starts_with("/my \"x\303\251.hpp:9:"));
}

TEST_CASE("text that is not C++ does no harm") {
  const std::string whole =
      shader_with("for (Loop loop{9, x}; loop.next();) { if (When w{c}) brighten(color); }");
  for (std::size_t i = 0; i < whole.size(); i += 3) {
    const std::string damaged = std::string(whole).erase(i, 1 + i % 7);
    mistakes_in(damaged);
    CHECK(has(facts_of(damaged), "named_inputs"));
  }
}

TEST_CASE("an effect gets the inputs that its code names, and no others") {
  const auto [code, reads] = GENERATE(table<std::string, std::string>({
      {"", ""},
      {"Float f(const Fragment& at) { return at.normal.x; }", " | Reads::normal"},
      {"template <class F> Float f(const F* at) { return at->depth; }", " | Reads::position"},
      {"Float f(Float a) { return fwidth(a); }", " | Reads::derivatives"},
      {"Vec4 f(const Texture& map, Vec2 at) { return texture(map, at); }", " | Reads::derivatives"},
      {"Vec3 f(const Light& light, Vertex& v) { return light.color + v.normal; }", ""},
      {"Float f(const Fragment& in);", " | Reads::everything"},
      {"struct Other { Vec4 operator()(const Fragment& in) const { return in.color; } };\n"
       "KILN_EFFECT(Other, \"other\", \"\");",
       ""},
  }));
  const std::string facts = facts_of(shader_with("", code));
  INFO(facts);
  CHECK(has(facts, "\"mine\") return []([[maybe_unused]] const Object& object) { return Reads::nothing" +
                       reads + " | Reads::uv; }"));
}

TEST_CASE("only shaders with a nested exit pay for following the nesting") {
  const auto follows = [](const std::string& body) {
    return has(facts_of("struct A { Vec4 operator()(Fragment& in) const {" + body +
                        "} }; KILN_EFFECT(A, \"a\", \"\");"),
               "has_nested_exits() { return true; }");
  };
  CHECK(!follows("in.discard(c); if (When w{c}) for (Loop loop{9}; loop.next();) loop.break_if(c);"));
  CHECK(follows("if (When w{c}) in.discard();"));
  CHECK(follows("auto cut = [&] { in.discard(); };"));
  CHECK(follows("for (Loop loop{9}; loop.next();) if (When w{c}) loop.break_if(c);"));
  CHECK(follows("for (Loop a{9}; a.next();) for (Loop b{9}; b.next();) a.break_if(c);"));
}
