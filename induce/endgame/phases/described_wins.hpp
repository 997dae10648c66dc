#pragma once

#include <Eigen/Core>
#include <vector>

#include "attributes/vocabulary.hpp"
#include "induce/endgame/book/wins.hpp"
#include "solver/base/parallel.hpp"

namespace endlore {

/// Wins, with a row of all their attributes for each.
struct DescribedWins {
  using Values = Eigen::Matrix<std::int16_t, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

  DescribedWins(std::vector<Win> chosen, const Vocabulary& vocabulary)
      : wins(std::move(chosen)), values(std::ssize(wins), std::ssize(vocabulary.attributes())) {
    in_parallel(Eigen::Index{0}, values.rows(), [&](Eigen::Index row) {
      for (Eigen::Index column = 0; column < values.cols(); ++column)
        values(row, column) =
            static_cast<std::int16_t>(vocabulary.attributes()[column].value(wins[row].position));
    });
  }

  /// For each attribute, a number with the sign of its covariance with the depth.
  Eigen::VectorXd trends() const {
    double mean_depth = 0;
    for (const Win& win : wins) mean_depth += win.depth.count / static_cast<double>(wins.size());
    Eigen::VectorXd sums = Eigen::VectorXd::Zero(values.cols());
    for (Eigen::Index row = 0; row < values.rows(); ++row)
      sums += values.row(row).cast<double>().transpose() * (wins[row].depth.count - mean_depth);
    return sums;
  }

  std::vector<Win> wins;
  Values values;
};

}  // namespace endlore
