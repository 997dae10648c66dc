#pragma once

#include <vector>

namespace endlore {

/// Pearson's coefficient, or 0 if either never varies. Yes and no count as 1 and 0.
double correlation(const std::vector<double>& a, const std::vector<double>& b);

}  // namespace endlore
