#include "tools/studio/worker/worker.hpp"

#include <regex>

#include "rasterizer/core/stopwatch.hpp"
#include "rasterizer/inspect/debug_view.hpp"
#include "rasterizer/inspect/explanation.hpp"
#include "rasterizer/platform/child.hpp"
#include "rasterizer/platform/this_program.hpp"
#include "tools/cli/toml_text.hpp"
#include "tools/studio/channel.hpp"
#include "tools/studio/worker/clicks.hpp"
#include "tools/studio/worker/edited_scene.hpp"
#include "tools/studio/worker/sources.hpp"

namespace kiln::studio {
namespace {

namespace fs = std::filesystem;

constexpr int compile_timeout = 300;

class Worker {
 public:
  Worker(const cli::Input& input, const cli::SceneOptions& options, int timeout)
      : options_(options),
        timeout_(timeout),
        edited_(input.scene),
        sources_(input.files),
        renderer_(options.render_options) {}

  // Returns false once the server is gone.
  bool answer(const std::string& text) {
    Json reply;
    set_deadline(timeout_);
    try {
      reply = act(Json::parse(text));
    } catch (const Json::exception& error) {
      reply = {{"error", std::string("bad request: ") + error.what()}};
    } catch (const std::exception& error) {
      reply = {{"error", error.what()}};
    }
    set_deadline(0);
    const auto pixels = std::as_bytes(std::span(frame_.picture.pixels));
    return send_message(child_socket, text_of(reply),
                        pixels.first(reply.contains("width") ? pixels.size() : 0));
  }

 private:
  // A request holds all that the user has changed, and the time.
  Json act(const Json& request) {
    const std::string action = request.at("action");
    const Moment moment{request.value("time", 0.0)};
    edited_.apply(request.value("edits", Json::object()));
    const PreparedScene& scene = edited_.scene();
    if (action == "frame") return frame(moment, request.value("view", ""));
    if (action == "describe") return describe(moment);
    if (action == "watches") {
      compile_traced();
      return {{"names", watch_names(scene, renderer_, moment)}};
    }
    const auto [x, y] = request.at("pixel").get<std::array<int, 2>>();
    if (action == "explain") return explain(moment, x, y);
    if (action == "strike") return strike(scene, moment, {x, y});
    if (action == "move") return move_player(scene, moment, {x, y}, request.at("player"));
    throw Error("bad request: unknown action");
  }

  Json frame(const Moment& moment, const std::string& view_name) {
    const Stopwatch stopwatch;
    const PreparedScene& scene = edited_.scene();
    DebugView view = parse_debug_view(view_name.empty() ? "color" : view_name);
    view.may_be_absent = true;
    if (view.is_traced()) compile_traced();
    views_.render(scene, renderer_, moment, {&view, 1}, {&frame_, 1});
    const DrawList& list = views_.scene_list();
    Json reply{{"camera", edited_.orbit_of(list.view, moment.time)},
               {"caption", frame_.caption},
               {"legend", Json::array()}};
    for (const auto& [color, label] : frame_.legend) {
      reply["legend"].push_back({{"color", {color.r, color.g, color.b, color.a}}, {"label", label}});
    }
    reply["is_opaque"] = view_name.empty() && list.background.w == 1;
    reply["width"] = frame_.picture.width;
    reply["height"] = frame_.picture.height;
    reply["seconds"] = stopwatch.seconds();
    return reply;
  }

  Json describe(const Moment& moment) const {
    const PreparedScene& scene = edited_.scene();
    Json players = Json::object();
    for (const SceneObject* player : players_of(scene.scene()))
      players[player->name] = cli::toml_line({"position", player->position});
    return {{"materials", edited_.describe_materials(moment.time)},
            {"toml", edited_.changes()},
            {"players", players},
            {"camera", edited_.saved_camera()},
            {"can_strike", can_strike(scene)},
            {"views", std::vector<std::string>(debug_view_names().begin(), debug_view_names().end())},
            {"start", options_.time ? Json(*options_.time) : Json()},
            {"duration", edited_.duration()},
            {"fps", scene.scene().fps}};
  }

  Json explain(const Moment& moment, int x, int y) {
    compile_traced();
    const Explanation explanation = explain_pixel(edited_.scene(), renderer_, x, y, moment);
    Json reply = Json::parse(to_json(explanation));
    reply["sources"] = sources_.of(explanation);
    return reply;
  }

  // A user's shader is compiled again for inspection, which is not held against its time.
  void compile_traced() const {
    set_deadline(compile_timeout);
    for (const Effect& effect : edited_.scene().effects().library.all()) {
      effect.code({tracing_isa(options_.render_options.isa), true});
    }
    set_deadline(timeout_);
  }

  const cli::SceneOptions& options_;
  const int timeout_;
  EditedScene edited_;
  const Sources sources_;
  Renderer renderer_;
  ViewRenderer views_;
  ViewFrame frame_;
};

// A file that is missing or broken is known only from the message about it, as "FILE:" or 'FILE'. Watching
// some phrases that are no files does no harm.
void add_named_files(const std::string& message, const fs::path& folder, std::vector<std::string>& files) {
  static const std::regex name(R"(([^:'"\n ][^:'"\n]*\.\w{1,5})[:'"])");
  const std::string start = message.substr(0, 2000);
  for (std::sregex_iterator match(start.begin(), start.end(), name), end; match != end; ++match) {
    files.push_back(match->str(1));
    files.push_back(folder / match->str(1));
  }
}

}  // namespace

void run_worker(const fs::path& input, const cli::SceneOptions& options, int timeout) {
  keep_child_socket_private();
  leave_no_core_file();

  std::optional<Worker> worker;
  std::vector<std::string> files;
  Json report;
  set_deadline(compile_timeout);
  try {
    const cli::Input loaded = options.load(input);
    worker.emplace(loaded, options, timeout);
    files.assign(loaded.files.begin(), loaded.files.end());
    for (const std::string& warning : loaded.warnings) add_named_files(warning, input.parent_path(), files);
    report["warnings"] = loaded.warnings;
  } catch (const std::exception& error) {
    cli::print_error(error.what());
    add_named_files(error.what(), input.parent_path(), files);
    report["error"] = error.what();
  }
  set_deadline(0);
  report["files"] = files;
  if (!send_message(child_socket, text_of(report)) || !worker) return;
  while (const std::optional<Message> request = receive_message(child_socket)) {
    if (!worker->answer(request->json)) return;
  }
}

}  // namespace kiln::studio
