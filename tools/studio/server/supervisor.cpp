#include "tools/studio/server/supervisor.hpp"

#include <fmt/core.h>

#include "rasterizer/core/error.hpp"
#include "tools/studio/json.hpp"

namespace kiln::studio {
namespace {

using namespace std::chrono_literals;

constexpr auto tick = 40ms;
constexpr auto longest_status_wait = 15s;

Message failure(const std::string& error) { return {text_of({{"error", error}})}; }

std::string cause_of_death(const Child& worker) {
  const Child::End end = worker.wait_for_end();
  if (end.passed_deadline) {
    return "The shader did not finish in time, and was stopped.\n"
           "Look for a loop that never ends. If the scene is just slow, raise --timeout.";
  }
  if (end.crash.empty()) return "The shader ended the process that draws.";
  return fmt::format("The shader crashed: {}.", end.crash);
}

}  // namespace

Supervisor::Supervisor(std::vector<std::string> worker_command, const std::vector<std::string>& files)
    : command_(std::move(worker_command)), input_(files.at(0)) {
  for (const std::string& file : files) files_.add(file);
  watcher_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
}

Message Supervisor::ask(const std::string& request) {
  const std::lock_guard turn(asking_);
  std::unique_lock lock(mutex_);
  while (true) {
    news_.wait(lock, [&] { return loaded_.worker || loading_ == Reason::none; });
    const std::shared_ptr<Child> worker = loaded_.worker;
    if (!worker) return failure(loaded_.error);
    lock.unlock();
    if (send_message(worker->socket(), request)) {
      if (std::optional<Message> reply = receive_message(worker->socket())) return std::move(*reply);
    }
    lock.lock();
    if (loaded_.worker != worker) continue;  // A save replaced it.
    loaded_.worker.reset();
    if (loading_ == Reason::none) loading_ = Reason::crashed;
    return failure(cause_of_death(*worker));
  }
}

std::string Supervisor::status_after(int seen) {
  std::unique_lock lock(mutex_);
  news_.wait_for(lock, longest_status_wait, [&] { return status_number_ != seen; });
  return text_of({{"number", status_number_},
                  {"version", version_},
                  {"input", input_},
                  {"loading", loading_ == Reason::saved},
                  {"error", loaded_.error},
                  {"warnings", loaded_.warnings}});
}

void Supervisor::watch(const std::stop_token& stop) {
  const auto is_loading = [&] {
    const std::lock_guard lock(mutex_);
    return loading_ != Reason::none;
  };
  // Loading starts after a quiet tick, since a file may be saved in several steps.
  for (; !stop.stop_requested(); std::this_thread::sleep_for(tick)) {
    if (files_.changed()) {
      announce_save();
    } else if (is_loading()) {
      std::optional<Loaded> loaded = load();
      loaded ? publish(std::move(*loaded)) : announce_save();
    }
  }
}

// Nothing, if another save comes first.
std::optional<Supervisor::Loaded> Supervisor::load() try {
  const std::int64_t start = file_clock();
  const auto worker = std::make_shared<Child>(command_);
  while (!worker->wait_for_input(tick)) {
    if (files_.changed()) return std::nullopt;
  }
  const std::optional<Message> message = receive_message(worker->socket());
  if (!message) return Loaded{.error = cause_of_death(*worker)};
  const Json report = Json::parse(message->json);
  for (const Json& file : report.at("files")) files_.add(file, start);
  if (report.contains("error")) return Loaded{.error = report["error"]};
  return Loaded{.worker = worker, .warnings = report.at("warnings")};
} catch (const std::exception& error) {
  return Loaded{.error = error.what()};
}

void Supervisor::announce_save() {
  const std::lock_guard lock(mutex_);
  loading_ = Reason::saved;
  ++status_number_;
  news_.notify_all();
}

void Supervisor::publish(Loaded loaded) {
  const std::lock_guard lock(mutex_);
  if (loaded.worker) {
    if (loaded_.worker) loaded_.worker->kill();  // It may be stuck in the old shader.
    // After a crash the version stays, or the page would ask for the same frame again.
    if (loading_ == Reason::saved) ++version_;
    loaded_ = std::move(loaded);
  } else {
    loaded_.error = loaded.error;
  }
  loading_ = Reason::none;
  ++status_number_;
  news_.notify_all();
}

}  // namespace kiln::studio
