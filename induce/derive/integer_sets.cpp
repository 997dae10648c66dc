#include "induce/derive/integer_sets.hpp"

#include <fmt/core.h>
#include <isl/mat.h>

#include "solver/base/interruption.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

std::string text_of(const Difference& part, Color turn) {
  const auto term = [&](std::size_t coordinate) {
    if (coordinate < BlackToMove) return variable_of(coordinate);
    return std::string(coordinate == BlackToMove && turn == Black ? "1" : "0");
  };
  return fmt::format("({} - {} + {})", term(part.plus), term(part.minus), part.number);
}

/// Each of some sums, with each part of a gauge added or taken away.
std::vector<std::string> extended(const std::vector<std::string>& sums, const Gauge& gauge, char sign,
                                  Color turn) {
  std::vector<std::string> longer;
  for (const std::string& sum : sums) {
    for (const Difference& part : gauge.parts())
      longer.push_back(fmt::format("{} {} {}", sum, sign, text_of(part, turn)));
  }
  return longer;
}

}  // namespace

std::string variable_of(std::size_t coordinate) {
  if (coordinate >= LastFile) return coordinate == LastFile ? "X" : "Y";
  return {men_of_formulas[coordinate / 2], coordinate % 2 == 0 ? 'x' : 'y'};
}

isl::set limited(const isl::set& set) {
  stop_if_interrupted();
  if (set.n_basic_set() > most_systems) throw Overgrowth();
  return set;
}

bool PlainSet::has(const Coordinates& point) const {
  const auto is_met = [&](const Row& row) {
    int sum = row.constant;
    for (const auto& [coordinate, factor] : row.factors) sum += factor * point[coordinate];
    return sum >= 0;
  };
  return std::ranges::any_of(systems, [&](const auto& rows) { return std::ranges::all_of(rows, is_met); });
}

IntegerSets::IntegerSets(Material material)
    : context_(isl_ctx_alloc(), isl_ctx_free), men_(material.pieces()) {
  for (const Piece man : men_)
    coordinates_.insert(coordinates_.end(), {file_coordinate(man), rank_coordinate(man)});
  coordinates_.insert(coordinates_.end(), {LastFile, LastRank});
  for (const std::size_t coordinate : coordinates_) tuple_ += variable_of(coordinate) + ", ";
  tuple_ = "[" + tuple_ + "n]";
}

isl::set IntegerSets::where(const std::string& constraints) const {
  return isl::set(context_.get(), fmt::format("{{ {} : {} }}", tuple_, constraints));
}

// A greatest part that must be large enough may be any of them. One that must be small enough is each of
// them.
isl::set IntegerSets::of(const Inequality& inequality, Color turn, const std::string& margin) const {
  std::vector<std::string> any{"0"};
  std::vector<std::string> each{"0"};
  for (const bool is_more : {true, false}) {
    for (const Gauge& gauge : is_more ? inequality.more : inequality.less) {
      std::vector<std::string>& sums = gauge.is_greatest() == is_more ? any : each;
      sums = extended(sums, gauge, is_more ? '+' : '-', turn);
    }
  }
  isl::set set = nothing();
  for (const std::string& one : any) {
    std::string system = "true";
    for (const std::string& other : each) system += fmt::format(" and {} + {} >= {}", one, other, margin);
    set = set.unite(where(system));
  }
  return set;
}

isl::set IntegerSets::of(const Formula::Case& inequalities, Color turn) const {
  isl::set set = everything();
  for (const Inequality& one : inequalities)
    set = tidied(set.intersect(of(one, turn, std::to_string(one.margin))));
  return set;
}

isl::set IntegerSets::of(const Formula& formula, Color turn) const {
  isl::set set = nothing();
  for (const Formula::Case& one : formula.cases) set = set.unite(of(one, turn));
  return set;
}

isl::set IntegerSets::at_most(const std::vector<Gauge>& sum, const std::string& bound) const {
  return of({.less = sum}, White, "-(" + bound + ")");
}

isl::multi_aff IntegerSets::substitution(const Shift& shift) const {
  std::string moved = tuple_;
  replace_all(moved, variable_of(file_coordinate(shift.man)) + ", " + variable_of(rank_coordinate(shift.man)),
              text_of(shift.file, White) + ", " + text_of(shift.rank, White));
  return isl::multi_aff(context_.get(), fmt::format("{{ {} -> {} }}", tuple_, moved));
}

Coordinates IntegerSets::coordinates_of(const isl::point& point, Color turn) const {
  const isl::multi_val values = point.multi_val();
  Coordinates found{};
  for (int number = 0; const std::size_t coordinate : coordinates_)
    found[coordinate] = static_cast<int>(values.at(number++).num_si());
  found[BlackToMove] = turn == Black ? 1 : 0;
  return found;
}

PlainSet IntegerSets::plain(const isl::set& set) const {
  PlainSet plain_set{.set = set};
  set.foreach_basic_set([&](const isl::basic_set& system) {
    std::vector<PlainSet::Row>& rows = plain_set.systems.emplace_back();
    for (const auto& [read, sign] : {std::pair(&isl_basic_set_equalities_matrix, 1),
                                     {&isl_basic_set_equalities_matrix, -1},
                                     {&isl_basic_set_inequalities_matrix, 1}}) {
      const std::unique_ptr<isl_mat, isl_mat* (*)(isl_mat*)> matrix(
          read(system.get(), isl_dim_cst, isl_dim_set, isl_dim_param, isl_dim_div), isl_mat_free);
      for (int number = 0; number < isl_mat_rows(matrix.get()); ++number) {
        const auto cell = [&](int column) {
          return static_cast<int>(
              isl::manage(isl_mat_get_element_val(matrix.get(), number, column)).num_si());
        };
        PlainSet::Row& row = rows.emplace_back(PlainSet::Row{.constant = sign * cell(0)});
        for (int column = 0; const std::size_t coordinate : coordinates_) {
          if (const int factor = cell(++column); factor != 0)
            row.factors.emplace_back(coordinate, sign * factor);
        }
      }
    }
  });
  return plain_set;
}

}  // namespace endlore
