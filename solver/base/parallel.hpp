#pragma once

// An interrupted loop of TBB's returns as if it were done. These throw instead, so use no other.

#include <tbb/parallel_for.h>

#include "solver/base/interruption.hpp"

namespace endlore {

/// Calls `work(number)` for each number from `first` to before `end`, on all threads. Fewer than `batch` of
/// them are not worth a task.
template <typename Number, typename Work>
void in_parallel(Number first, Number end, const Work& work, std::size_t batch = 1) {
  if (first >= end) return;
  tbb::parallel_for(
      tbb::blocked_range<Number>(first, end, batch), [&](const tbb::blocked_range<Number>& part) {
        for (Number start = part.begin(); start < part.end(); start += static_cast<Number>(batch)) {
          stop_if_interrupted();
          const Number stop = std::min(part.end(), start + static_cast<Number>(batch));
          for (Number number = start; number < stop; ++number) work(number);
        }
      });
  stop_if_interrupted();
}

}  // namespace endlore
