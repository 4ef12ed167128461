#pragma once

#include <functional>
#include <map>

#include "rasterizer/image/image.hpp"
#include "rasterizer/platform/child.hpp"
#include "tests/support/paths.hpp"
#include "tools/studio/json.hpp"

namespace kiln::test {

using studio::Json;

// What the child sends up to the next `end`. Throws if it goes away or stays silent.
std::string read_until(const Child& child, char end);
// Whether the condition comes true within a generous time.
bool eventually(const std::function<bool()>& condition);
// What `kiln render ARGUMENTS` draws.
Image rendered(const TempDir& folder, const std::string& arguments);

// `kiln studio ARGUMENTS`, on a free port.
class RunningStudio {
 public:
  struct Reply {
    int status = 0;
    std::string body;
  };

  RunningStudio(const TempDir& folder, const std::string& arguments);

  const std::string& address() const { return address_; }  // With no final slash.
  Reply send(const std::string& method, const std::string& path,
             const std::map<std::string, std::string>& headers, const std::string& body = "") const;

  // These ask as the page does.
  Json ask(const Json& request) const;
  Json status() const;
  Image frame(Json request = Json::object()) const;

 private:
  std::string post(const std::string& path, const Json& request) const;

  Child server_;
  std::string address_;
};

// A ripple painting of one colour over a floor, and a ball that the floor's `reveal` follows.
void write_scene(const TempDir& folder);

}  // namespace kiln::test
