#pragma once

#include <filesystem>
#include <memory>

namespace kiln {

// Code that is loaded while the program runs. It stays for as long as any copy of this object does.
class SharedLibrary {
 public:
  // When the functions that it calls are looked up. At once finds a missing one now, but is slow if there are
  // many.
  enum class Binding { at_once, on_first_call };

  // A bare name is searched for in the system's folders. Throws Error with the loader's own message.
  SharedLibrary(const std::filesystem::path& file, Binding binding);

  // Null if it has no function of that name.
  template <class Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(address_of(name));
  }

 private:
  void* address_of(const char* name) const;

  std::shared_ptr<void> handle_;
};

}  // namespace kiln
