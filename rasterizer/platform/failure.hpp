// What to make of an exception that ends the work on one input of many.
#pragma once

#include <exception>
#include <string>

namespace kiln {

// In words for a user, also if it is std::bad_alloc.
std::string cause_of(const std::exception& error);

// Whether the work might succeed with the memory to itself. Under a cap on memory that is so for any error,
// because the system's loader and some libraries report a lack of it in words of their own.
bool may_lack_memory(const std::exception& error);

}  // namespace kiln
