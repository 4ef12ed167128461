#include "tests/studio/browser.hpp"

#include <sys/socket.h>

#include "rasterizer/platform/shell_word.hpp"
#include "rasterizer/platform/socket.hpp"
#include "tests/support/chromium.hpp"

namespace kiln::test {

Browser::Browser(const std::string& address)
    : chromium_({"bash", "-c",
                 "cd " + shell_word(profile_.path()) + " && exec " + chromium_command +
                     " --remote-debugging-pipe about:blank 4>&3 2>log"}) {
  const Json page = call("Target.createTarget", {{"url", "about:blank"}});
  session_ =
      call("Target.attachToTarget", {{"targetId", page.at("targetId")}, {"flatten", true}}).at("sessionId");
  call("Runtime.enable");
  call("Log.enable");
  call("Page.navigate", {{"url", address}});
}

// Chromium closes in good order when its pipe does.
Browser::~Browser() {
  shutdown(chromium_.socket(), SHUT_RDWR);
  chromium_.wait_for_end();
}

Json Browser::call(const std::string& method, const Json& params) {
  Json request{{"id", ++calls_}, {"method", method}, {"params", params}};
  if (!session_.empty()) request["sessionId"] = session_;
  const std::string text = request.dump() + '\0';
  send_bytes(chromium_.socket(), std::as_bytes(std::span(text)));
  while (true) {
    const Json message = Json::parse(read_until(chromium_, '\0'));
    if (message.value("id", 0) == calls_) return message.value("result", Json::object());
    const std::string event = message.value("method", "");
    const bool is_logged_error = event == "Log.entryAdded" && message["params"]["entry"]["level"] == "error";
    if (event == "Runtime.exceptionThrown" || is_logged_error) faults_.push_back(message.dump());
  }
}

Json Browser::evaluate(const std::string& script) {
  const Json reply =
      call("Runtime.evaluate", {{"expression", "var $ = (s) => document.querySelector(s);" + script},
                                {"returnByValue", true},
                                {"awaitPromise", true},
                                {"userGesture", true}});
  return reply.value("result", Json::object()).value("value", Json());
}

bool Browser::comes_true(const std::string& script) {
  return eventually([&] { return evaluate(script) == true; });
}

void Browser::mouse(const std::string& type, const Json& box, double x, double y) {
  const auto along = [&](const char* start, const char* size, double share) {
    return box.at(start).get<double>() + share * box.at(size).get<double>();
  };
  call("Input.dispatchMouseEvent", {{"type", type},
                                    {"x", along("x", "width", x)},
                                    {"y", along("y", "height", y)},
                                    {"button", "left"},
                                    {"clickCount", 1}});
}

void Browser::click(const std::string& selector, double x, double y) { drag(selector, x, x, y); }

void Browser::drag(const std::string& selector, double from_x, double to_x, double y) {
  const Json box = evaluate("$(" + Json(selector).dump() + ").getBoundingClientRect().toJSON()");
  mouse("mousePressed", box, from_x, y);
  if (to_x != from_x) mouse("mouseMoved", box, to_x, y);
  mouse("mouseReleased", box, to_x, y);
}

}  // namespace kiln::test
