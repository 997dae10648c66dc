#pragma once

#include <functional>
#include <string_view>

namespace endlore {

/// Told what is being done, and what share of it is finished; 1 ends the task. One thread calls at a time.
using Progress = std::function<void(std::string_view task, double share)>;

/// Asked now and then during a search, which ends if it says so.
using Interrupt = std::function<bool()>;

}  // namespace endlore
