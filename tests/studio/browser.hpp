#pragma once

#include "tests/studio/running_studio.hpp"

namespace kiln::test {

// Headless Chromium with one page, driven through its DevTools protocol.
class Browser {
 public:
  explicit Browser(const std::string& address);
  ~Browser();
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;

  // A script's value, once any promise has settled. In it, $(selector) is an element. Null if it throws.
  Json evaluate(const std::string& script);
  bool comes_true(const std::string& script);

  // With the real mouse. x and y are shares of the element's width and height.
  void click(const std::string& selector, double x = 0.5, double y = 0.5);
  void drag(const std::string& selector, double from_x, double to_x, double y = 0.5);

  // Uncaught exceptions, and requests that failed or that the page's policy refused.
  const std::vector<std::string>& faults() const { return faults_; }

 private:
  Json call(const std::string& method, const Json& params = Json::object());
  void mouse(const std::string& type, const Json& box, double x, double y);

  const TempDir profile_;
  Child chromium_;
  std::string session_;
  int calls_ = 0;
  std::vector<std::string> faults_;
};

}  // namespace kiln::test
