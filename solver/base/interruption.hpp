#pragma once

#include <exception>
#include <functional>
#include <memory>

namespace endlore {

class Interrupted : public std::exception {
 public:
  const char* what() const noexcept override { return "the work was interrupted"; }
};

/// Throws Interrupted if this thread works for an `Interruption` that has been requested. Every long loop
/// calls it, at least twenty times a second.
void stop_if_interrupted();

/// Lets one thread end the work of another, and of all that help it.
class Interruption {
 public:
  Interruption();
  ~Interruption();

  /// From any thread, and also before the work starts.
  void request();
  /// Once only. False if the work was interrupted.
  bool run(const std::function<void()>& work);

 private:
  struct Group;

  std::unique_ptr<Group> group_;
};

}  // namespace endlore
