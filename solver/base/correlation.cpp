#include "solver/base/correlation.hpp"

#include <Eigen/Core>

namespace endlore {

double correlation(const std::vector<double>& a, const std::vector<double>& b) {
  const auto centred = [](const std::vector<double>& values) {
    const Eigen::Map<const Eigen::VectorXd> vector(values.data(), std::ssize(values));
    return Eigen::VectorXd(vector.array() - vector.mean()).normalized();
  };
  return centred(a).dot(centred(b));
}

}  // namespace endlore
