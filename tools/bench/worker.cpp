#include "tools/bench/worker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <future>
#include <iostream>

#include "rasterizer/image/image_file.hpp"
#include "rasterizer/platform/this_program.hpp"
#include "tools/bench/gl/renderer.hpp"
#include "tools/bench/libpng.hpp"
#include "tools/bench/timing.hpp"

namespace kiln::bench {
namespace {

namespace fs = std::filesystem;

Command serve_command(const Contender& contender, const Shot& shot) {
  Command command;
  if (!contender.mesa.empty()) {
    // Two versions of Mesa that share a shader cache crash each other.
    command = {"env", "MESA_SHADER_CACHE_DIR=" + work_dir.string(),
               "LD_LIBRARY_PATH=" + (contender.mesa / "lib").string(),
               "__EGL_VENDOR_LIBRARY_DIRS=" + (contender.mesa / "share/glvnd/egl_vendor.d").string()};
  }
  return command + Command{binary_dir / "kiln_bench",
                           "--serve=" + contender.renderer,
                           "--workloads=" + shot.workload.id,
                           fmt::format("--samples={}", shot.samples),
                           fmt::format("--frames={}", shot.frames),
                           fmt::format("--threads={}", contender.threads),
                           fmt::format("--size={}x{}", shot.workload.width, shot.workload.height)};
}

Image upside_down(const Image& image) {
  Image flipped(image.width, image.height);
  for (int y = 0; y < image.height; ++y)
    std::copy_n(&image.at(0, y), image.width, &flipped.at(0, image.height - 1 - y));
  return flipped;
}

class Server {
 public:
  Server(const Contender& contender, const Shot& shot) : threads_(contender.threads), shot_(shot) {
    if (contender.renderer == Contender::llvmpipe) {
      uncounted_kilobytes_ = memory_use().own_kilobytes;
      name_ = start_llvmpipe(threads_);
      gl_.emplace(shot_.frames);
    } else {
      const Isa isa = parse_isa(contender.renderer);
      name_ = fmt::format("kiln {}", isa_name(isa));
      kiln_.emplace(RenderOptions{.threads = threads_, .isa = isa});
    }
  }

  std::string answer(const std::string& verb, const std::string& argument) {
    if (verb == "name") return name_;
    if (verb == "peak") return std::to_string(memory_use().peak_kilobytes - uncounted_kilobytes_);
    if (verb == "draw") return fmt::format("{}", seconds_of([&] { draw(std::stoul(argument)); }));
    if (verb == "save") write_png(argument, gl_ ? upside_down(image_) : image_);
    if (verb == "write_frames") write_frames(argument);
    return "done";
  }

 private:
  void draw(std::size_t frame) {
    gl_ ? gl_->render(frame, image_) : kiln_->render(shot_.frames.at(frame), image_);
  }

  void write_frames(const fs::path& folder) {
    std::deque<std::future<void>> writing;
    for (std::size_t frame = 0; frame < shot_.frames.size(); ++frame) {
      draw(frame);
      if (std::ssize(writing) > threads_) {
        writing.front().get();
        writing.pop_front();
      }
      writing.push_back(std::async(std::launch::async, write_with_libpng,
                                   folder / fmt::format("f_{:04}.png", frame), image_));
    }
    for (std::future<void>& file : writing) file.get();
  }

  int threads_;
  LoadedShot shot_;
  std::string name_;
  std::optional<GlRenderer> gl_;
  std::optional<Renderer> kiln_;
  Image image_;
  long uncounted_kilobytes_ = 0;  // kiln's copy of the scene, which a GL program would not keep.
};

}  // namespace

std::vector<Contender> llvmpipes(const Settings& settings) {
  std::vector<Contender> all{{Contender::llvmpipe, settings.threads}};
  if (!settings.second_mesa.empty())
    all.push_back({Contender::llvmpipe, settings.threads, settings.second_mesa});
  return all;
}

Worker::Worker(const Contender& contender, const Shot& shot) : process_(serve_command(contender, shot)) {}

std::string Worker::ask(const std::string& request) {
  process_.write_line(request);
  return process_.read_line();
}

std::string Worker::warm_up() {
  draw(0);
  draw(0);
  return ask("name");
}

double Worker::draw(int frame) { return std::stod(ask(fmt::format("draw {}", frame))); }

Image Worker::picture() {
  const fs::path path = work_dir / "picture.png";
  ask("save " + path.string());
  return read_image(path);
}

void Worker::write_frames(const fs::path& folder) { ask("write_frames " + folder.string()); }

double Worker::peak_megabytes() { return std::stod(ask("peak")) * 1024 / 1e6; }

void serve(const Contender& contender, const Shot& shot) {
  Server server(contender, shot);
  for (std::string request; std::getline(std::cin, request);) {
    const std::size_t space = request.find(' ');
    std::cout << server.answer(request.substr(0, space), request.substr(space + 1)) << std::endl;
  }
}

}  // namespace kiln::bench
