#include "solver/base/interruption.hpp"

#include <tbb/task_group.h>

namespace endlore {

// TBB hands a cancellation down to every loop that the work starts, on whichever thread.
struct Interruption::Group : tbb::task_group {};

void stop_if_interrupted() {
  if (tbb::is_current_task_group_canceling()) throw Interrupted();
}

Interruption::Interruption() : group_(std::make_unique<Group>()) {}
Interruption::~Interruption() = default;

void Interruption::request() { group_->cancel(); }

bool Interruption::run(const std::function<void()>& work) {
  return group_->run_and_wait(work) == tbb::complete;
}

}  // namespace endlore
