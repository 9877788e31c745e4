#pragma once

#include <functional>
#include <string>
#include <vector>

namespace zoneroute {

// The names of the Torch operators that `work` calls on this thread, such as "aten::add".
std::vector<std::string> OperatorsCalledBy(const std::function<void()>& work);

// Runs `work`, in which Torch runs out of memory once, after so many allocations.
void RunWithOneFailure(int allocations, const std::function<void()>& work);

}  // namespace zoneroute
