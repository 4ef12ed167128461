#include "tools/cli/job_stamp.hpp"

#include <fmt/core.h>

#include <set>

#include "rasterizer/core/version.hpp"
#include "rasterizer/platform/files.hpp"
#include "tools/cli/render_request.hpp"

namespace kiln::cli {
namespace {

// These change no pixel, or count through the files and the moments that they lead to.
const std::set<std::string> options_left_out{"--threads", "--isa", "--shader", "--asset-root", "--time"};

}  // namespace

JobStamp::JobStamp(const RenderRequest& request, const FramePlan& plan,
                   const std::vector<std::filesystem::path>& files,
                   std::filesystem::file_time_type loading_began)
    : plan_(plan) {
  job_.add(fmt::format("{} {} {} {}", pixel_revision, int(request.pattern().format()),
                       request.frames.turntable, request.makes_sheet()));
  for (const TypedOption& option : request.scene.typed) {
    if (!options_left_out.contains(option.name)) job_.add(option.name).add(option.value.value_or(""));
  }
  for (const std::filesystem::path& file : files) {
    job_.add_file(file);
    // The frames may show the version before, so they must not pass for this one's.
    if (was_saved_since(file, loading_began)) job_.add("saved meanwhile");
  }
}

JobStamp JobStamp::for_view(const DebugView& view) const {
  JobStamp stamp = *this;
  stamp.job_.add(view.name());
  if (view.range) stamp.job_.add(fmt::format("range {:a} {:a}", view.range->low, view.range->high));
  return stamp;
}

std::string JobStamp::of_frame(int frame) const {
  const Moment moment = plan_.moment(frame);
  return Fingerprint(job_).add(fmt::format("{:a} {}", moment.time, moment.view)).text();
}

std::string JobStamp::of_all() const {
  if (plan_.count() == 1) return of_frame(plan_.first);
  return Fingerprint().add(of_frame(plan_.first)).add(fmt::format("{} {:a}", plan_.times, plan_.fps)).text();
}

}  // namespace kiln::cli
