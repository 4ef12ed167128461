#include "tests/studio/running_studio.hpp"

#include <httplib.h>

#include "rasterizer/image/image_file.hpp"
#include "rasterizer/platform/shell_word.hpp"
#include "tests/support/shell.hpp"

namespace kiln::test {

using namespace std::chrono_literals;

constexpr auto patience = 120s;

std::string read_until(const Child& child, char end) {
  std::string text;
  for (char letter = 0; child.wait_for_input(patience) && read(child.socket(), &letter, 1) == 1;
       text += letter) {
    if (letter == end) return text;
  }
  throw std::runtime_error("the child process stopped after: " + text);
}

bool eventually(const std::function<bool()>& condition) {
  for (const auto end = std::chrono::steady_clock::now() + patience / 2;
       std::chrono::steady_clock::now() < end;) {
    if (condition()) return true;
    std::this_thread::sleep_for(25ms);
  }
  return false;
}

Image rendered(const TempDir& folder, const std::string& arguments) {
  const ShellResult result = shell(folder.path(), "kiln render -o - " + arguments);
  if (result.status != 0) throw std::runtime_error(result.err);
  return decode_image(result.out, "the render");
}

RunningStudio::RunningStudio(const TempDir& folder, const std::string& arguments)
    : server_({"bash", "-c",
               "cd " + shell_word(folder.path()) + " && XDG_CACHE_HOME=" +
                   shell_word(binary_dir() / "shader_test") + " exec " + shell_word(binary_dir() / "kiln") +
                   " studio --port 0 " + arguments + " >&3 2>studio.log"}),
      address_(read_until(server_, '\n')) {
  address_.pop_back();
}

RunningStudio::Reply RunningStudio::send(const std::string& method, const std::string& path,
                                         const std::map<std::string, std::string>& headers,
                                         const std::string& body) const {
  httplib::Client client(address_);
  client.set_read_timeout(patience);
  const httplib::Headers all(headers.begin(), headers.end());
  const httplib::Result result =
      method == "GET" ? client.Get(path, all) : client.Post(path, all, body, "text/plain");
  return result ? Reply{result->status, result->body} : Reply{};
}

std::string RunningStudio::post(const std::string& path, const Json& request) const {
  return send("POST", path, {{"Origin", address_}}, request.dump()).body;
}

Json RunningStudio::ask(const Json& request) const {
  const std::string body = post("/ask", request);
  return Json::parse(body.substr(0, body.find('\n')));
}

Json RunningStudio::status() const { return Json::parse(post("/status/-1", {})); }

Image RunningStudio::frame(Json request) const {
  request["action"] = "frame";
  const std::string body = post("/ask", request);
  const std::size_t end = body.find('\n');
  const Json head = Json::parse(body.substr(0, end));
  if (head.contains("error")) throw std::runtime_error(head["error"]);
  Image image(head["width"], head["height"]);
  body.copy(reinterpret_cast<char*>(image.pixels.data()), image.pixels.size() * sizeof(Rgba8), end + 1);
  return image;
}

void write_scene(const TempDir& folder) {
  write_png(folder / "paint.png", Image(2, 2, {200, 100, 50, 255}));
  folder.write("scene.toml", R"(
image.size = [160, 120]
animation.duration = 8
camera = { position = [0, 2, 6], target = [0, 2, 0], fov = 60 }
objects = [
  { name = "painting", shape = "quad", material = "canvas", position = [0, 2, 0], scale = 2 },
  { name = "floor", shape = "plane", material = "floor", scale = 10 },
  { name = "<b>ball", shape = "sphere", material = "toon", position = [-2, 0.5, 0] },
]
[materials.canvas]
effect = "ripple"
texture = "paint.png"
strength = 0.5
[materials.floor]
effect = "reveal"
center = { follow = "<b>ball" }
[materials.toon]
effect = "gradient_lambert"
)");
}

}  // namespace kiln::test
