// The formats are those of the manual pages cgroups(7) and proc(5), and of the kernel's cgroup-v2.rst and
// sched-bwc.rst.
#include "rasterizer/platform/cpu_quota.hpp"

#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace kiln {
namespace {

namespace fs = std::filesystem;

enum class Version { one, two };

std::vector<std::string> split(const std::string& text, char separator) {
  std::istringstream stream(text);
  std::vector<std::string> parts;
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

// Empty if there is no such file.
std::string text_of(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return text.str();
}

bool lists_cpu(const std::string& controllers) {
  return ("," + controllers + ",").find(",cpu,") != std::string::npos;
}

// The table of mounts writes a blank or a backslash in octal, as in \040.
fs::path unescaped(std::string text) {
  for (std::size_t at = 0; (at = text.find('\\', at)) != std::string::npos; ++at)
    text.replace(at, 4, 1, static_cast<char>(std::strtol(text.substr(at + 1, 3).c_str(), nullptr, 8)));
  return text;
}

// Each line is "ID:CONTROLLERS:GROUP". Version 2 names no controllers.
fs::path own_group(const fs::path& root, Version version) {
  for (const std::string& line : split(text_of(root / "proc/self/cgroup"), '\n')) {
    const std::vector<std::string> fields = split(line, ':');
    if (fields.size() >= 3 && (version == Version::two ? fields[1].empty() : lists_cpu(fields[1])))
      return line.substr(line.find('/'));
  }
  return {};
}

// The group may run for `quota` microseconds in each `period`. Without a limit, the quota is "max" or -1.
std::optional<double> quota_of(const fs::path& group, Version version) {
  std::istringstream numbers(version == Version::two ? text_of(group / "cpu.max")
                                                     : text_of(group / "cpu.cfs_quota_us") + " " +
                                                           text_of(group / "cpu.cfs_period_us"));
  double quota = 0, period = 0;
  numbers >> quota >> period;
  return quota > 0 && period > 0 ? std::optional(quota / period) : std::nullopt;
}

}  // namespace

std::optional<double> cpu_quota(const fs::path& root) {
  std::optional<double> least;
  // Each line is "ID PARENT DEVICE TOP_GROUP FOLDER ... - TYPE SOURCE OPTIONS".
  for (const std::string& line : split(text_of(root / "proc/self/mountinfo"), '\n')) {
    if (line.find(" - cgroup") == std::string::npos) continue;
    const Version version = line.find(" - cgroup2 ") == std::string::npos ? Version::one : Version::two;
    const std::vector<std::string> fields = split(line, ' ');
    if (fields.size() < 5 || (version == Version::one && !lists_cpu(fields.back()))) continue;

    // A container sees only its own part of the tree of groups.
    fs::path group = own_group(root, version).lexically_relative(unescaped(fields[3]));
    if (group.empty() || *group.begin() == "..") continue;
    const fs::path top = root / unescaped(fields[4]).relative_path();
    for (;; group = group.parent_path()) {
      const std::optional<double> quota = quota_of(top / group, version);
      if (quota && (!least || *quota < *least)) least = quota;
      if (group.empty()) break;
    }
  }
  return least;
}

}  // namespace kiln
