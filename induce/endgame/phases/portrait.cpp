#include "induce/endgame/phases/portrait.hpp"

#include <Eigen/Cholesky>
#include <ranges>

namespace endlore {
namespace {

constexpr std::size_t most_terms = 5;
constexpr double least_gain = 0.005;

/// The rows of the phase, or an even share of them.
std::vector<Eigen::Index> rows_in(const Phase& phase, const DescribedWins& described) {
  constexpr std::size_t most_rows = 20'000;
  std::vector<Eigen::Index> rows;
  for (Eigen::Index row = 0; row < std::ssize(described.wins); ++row) {
    const Moves depth = described.wins[row].depth;
    if (depth >= phase.shallowest && depth <= phase.deepest) rows.push_back(row);
  }
  const std::size_t stride = 1 + (rows.size() / most_rows);
  for (std::size_t kept = 0; kept * stride < rows.size(); ++kept) rows[kept] = rows[kept * stride];
  rows.resize((rows.size() + stride - 1) / stride);
  return rows;
}

/// Stored figures must not depend on the last bits of a sum.
double rounded(double number) { return std::round(number * 100) / 100; }

/// The value that a quarter of the positions reach or better.
int aim_of(const Eigen::VectorXd& values, double weight) {
  std::vector<double> sorted(values.begin(), values.end());
  std::ranges::sort(sorted);
  if (weight < 0) std::ranges::reverse(sorted);
  const double aim = sorted[sorted.size() / 4];
  return static_cast<int>(aim != sorted.back() ? aim : aim + (weight < 0 ? 1 : -1));
}

}  // namespace

ProgressMeasure progress_in(const Phase& phase, const DescribedWins& described,
                            const Vocabulary& vocabulary) {
  const std::vector<Eigen::Index> rows = rows_in(phase, described);
  if (rows.empty()) return {.intercept = static_cast<double>(phase.shallowest.count)};
  Eigen::MatrixXd values(rows.size(), described.values.cols() + 1);
  const Eigen::Index depth = described.values.cols();
  for (Eigen::Index row = 0; row < values.rows(); ++row)
    values.row(row) << described.values.row(rows[row]).cast<double>(), described.wins[rows[row]].depth.count;
  const Eigen::RowVectorXd means = values.colwise().mean();
  const Eigen::MatrixXd centred = values.rowwise() - means;
  const Eigen::MatrixXd products = centred.transpose() * centred;

  const Eigen::VectorXd trends = described.trends();
  std::vector<Eigen::Index> chosen;
  Eigen::VectorXd weights;
  double fit = 0;
  while (chosen.size() < most_terms && products(depth, depth) > 0) {
    std::vector<Eigen::Index> best = chosen;
    double best_fit = fit + least_gain;
    for (Eigen::Index column = 0; column < depth; ++column) {
      if (products(column, column) == 0 || vocabulary.attributes()[column].type() == AttributeType::Named)
        continue;
      std::vector<Eigen::Index> tried = chosen;
      tried.push_back(column);
      const Eigen::VectorXd with_depth = products(tried, depth);
      const Eigen::VectorXd solved = Eigen::MatrixXd(products(tried, tried)).ldlt().solve(with_depth);
      // A weight against the trend of the whole ending is an accident of the band's edges, and would mislead.
      const double tried_fit = solved.dot(with_depth) / products(depth, depth);
      if (tried_fit <= best_fit + 1e-9 || (solved.array() * trends(tried).array() <= 0).any()) continue;
      std::tie(best, best_fit, weights) = std::tuple(tried, tried_fit, solved);
    }
    if (best == chosen) break;
    std::tie(chosen, fit) = std::pair(best, best_fit);
  }
  ProgressMeasure measure{.intercept = means[depth], .fit = rounded(fit)};
  for (std::size_t term = 0; term < chosen.size(); ++term) {
    const double weight = weights[static_cast<Eigen::Index>(term)];
    if (rounded(weight) == 0) continue;
    measure.terms.push_back({.feature = static_cast<std::size_t>(chosen[term]),
                             .weight = rounded(weight),
                             .aim = aim_of(values.col(chosen[term]), weight)});
    measure.intercept -= rounded(weight) * means[chosen[term]];
  }
  measure.intercept = rounded(measure.intercept);
  return measure;
}

std::optional<Line> typical_line(const EndingBook& book, std::size_t phase, const DescribedWins& described,
                                 Oracle& oracle) {
  const Phase& band = book.phases()[phase];
  const std::vector<Eigen::Index> rows = rows_in(band, described);
  if (rows.empty()) return std::nullopt;
  Eigen::MatrixXd values = described.values(rows, Eigen::all).cast<double>();
  values.rowwise() -= values.colwise().mean();
  for (auto column : values.colwise()) column.normalize();
  const auto oddity = [&](Eigen::Index at) {
    const auto& [position, depth] = described.wins[rows[at]];
    const bool is_quiet = !position.in_check() && position.legal_moves(position.board().occupied()).empty();
    // From the middle of the band there is a line to show.
    const int off_centre = gap(
        depth.count, std::min(band.shallowest.count + 6, (band.shallowest.count + band.deepest.count) / 2));
    return std::tuple(book.evaluation(position).label() != phase, !is_quiet, std::max(1, off_centre),
                      std::round(values.row(at).squaredNorm() * 1e9));
  };
  const Eigen::Index most_typical =
      std::ranges::min(std::views::iota(Eigen::Index{0}, values.rows()), {}, oddity);
  const Win& typical = described.wins[rows[most_typical]];
  Line line{.start = typical.position};
  for (Position position = line.start; position.has_legal_move(); position = line.end()) {
    const RatedMove best = rated_moves(oracle, position).front();
    if (position.turn() == book.player() && best.value.moves() < band.shallowest) break;
    line.moves.push_back(best.move);
    if (position.is_conversion(best.move)) break;
  }
  return line;
}

}  // namespace endlore
