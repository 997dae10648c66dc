#include "attributes/derived/formula_notation.hpp"

#include <fmt/core.h>

#include "solver/base/error.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

constexpr std::array<std::string_view, 8> gauge_names{"moves", "files", "ranks", "ahead",
                                                      "togo",  "rank",  "side",  "turn"};
constexpr std::array<std::string_view, 4> locus_names{"", "beyond", "queening", "path"};

/// The name before the brackets, and what is within them.
std::pair<std::string_view, std::string_view> call_in(std::string_view text) {
  const std::size_t open = text.find('(');
  if (open == std::string_view::npos || !text.ends_with(')')) return {"", text};
  return {trimmed(text.substr(0, open)), text.substr(open + 1, text.size() - open - 2)};
}

Locus parse_locus(std::string_view text, Material men) {
  const auto [name, within] = call_in(text);
  const auto* const kind = std::ranges::find(locus_names, name);
  const Piece man = parse_man(within, men);
  if (kind == locus_names.end() || (!name.empty() && man.role != Pawn))
    throw InputError(fmt::format("{} is no place: use a man, or beyond(P), queening(P) or path(P) of a pawn",
                                 cited(text)));
  return {static_cast<Locus::Kind>(kind - locus_names.begin()), man};
}

Gauge parse_gauge(std::string_view text, Material men) {
  const auto [name, within] = call_in(text);
  const auto* const known = std::ranges::find(gauge_names, name);
  if (known == gauge_names.end())
    throw InputError(fmt::format("{} counts nothing: use one of {}, as in moves(K,P)", cited(text),
                                 joined(gauge_names, ", ")));
  const auto kind = static_cast<Gauge::Kind>(known - gauge_names.begin());
  const std::vector<std::string_view> parts = items_in(within);
  const bool has_locus = kind <= Gauge::Ahead;
  if (parts.size() != (has_locus ? 2 : 1))
    throw InputError(
        fmt::format("{} needs a man{}", cited(text), has_locus ? " and a place" : ", and no more"));
  const Locus locus = parse_locus(parts.back(), men);
  if (locus.kind == Locus::Path && kind != Gauge::Moves)
    throw InputError(fmt::format("{} is wrong: only moves can lead to a path", cited(text)));
  return {kind, parse_man(parts.front(), men), locus};
}

/// Adds one side of an inequality to it. `is_left` if that side is to be the greater.
void add_sum(std::string_view text, bool is_left, Material men, Inequality& into) {
  for (text = trimmed(text); true;) {
    const bool is_more = is_left != text.starts_with('-');
    if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
    const std::size_t end = std::min(text.find_first_of("+-"), text.size());
    const std::string_view item = trimmed(text.substr(0, end));
    if (is_number(item) && item.size() <= 2)
      into.margin += (is_more ? -1 : 1) * std::stoi(std::string(item));
    else
      (is_more ? into.more : into.less).push_back(parse_gauge(item, men));
    if (into.more.size() + into.less.size() > most_gauges_in_a_sum)
      throw InputError(fmt::format("a sum may count at most {} things", most_gauges_in_a_sum));
    if (end == text.size()) return;
    text.remove_prefix(end);
  }
}

void add_comparison(std::string_view text, Material men, Formula::Case& into) {
  const std::size_t start = text.find_first_of("<=>");
  if (start == std::string_view::npos)
    throw InputError(fmt::format("{} compares nothing: use <, <=, =, >= or >", cited(text)));
  const std::string_view sign = text.substr(start, text.substr(start + 1).starts_with('=') ? 2 : 1);
  for (const bool left_is_more : {true, false}) {
    if (sign.front() == (left_is_more ? '<' : '>')) continue;
    Inequality& inequality = into.emplace_back(Inequality{.margin = sign.ends_with('=') ? 0 : 1});
    add_sum(text.substr(0, start), left_is_more, men, inequality);
    add_sum(text.substr(start + sign.size()), !left_is_more, men, inequality);
    if (inequality.more.empty() && inequality.less.empty())
      throw InputError(fmt::format("{} counts nothing", cited(text)));
  }
}

std::string sum_notation(const std::vector<Gauge>& gauges, int number) {
  std::vector<std::string> items;
  items.reserve(gauges.size());
  for (const Gauge& gauge : gauges) items.push_back(notation_of(gauge));
  if (items.empty()) return std::to_string(number);
  return joined(items, " + ") +
         (number == 0 ? "" : fmt::format(" {} {}", number < 0 ? '-' : '+', std::abs(number)));
}

}  // namespace

std::vector<std::string_view> items_in(std::string_view text) {
  std::vector<std::string_view> items;
  int depth = 0;
  for (std::size_t start = 0, at = 0; at <= text.size(); ++at) {
    if (at == text.size() || (text[at] == ',' && depth == 0)) {
      const std::string_view item = trimmed(text.substr(start, at - start));
      if (!item.empty()) items.push_back(item);
      start = at + 1;
    } else if (text[at] == '(' || text[at] == ')') {
      depth += text[at] == '(' ? 1 : -1;
    }
  }
  return items;
}

Piece parse_man(std::string_view text, Material men) {
  for (const Piece man : men.pieces()) {
    if (trimmed(text) == std::string{letter_of(man)} && men.count(man) == 1 &&
        men_of_formulas.find(letter_of(man)) != std::string_view::npos)
      return man;
  }
  throw InputError(
      fmt::format("{} is not the only king, pawn or rook of its colour in {}; White's are K, P and R",
                  cited(text), men.name()));
}

std::vector<Gauge> parse_gauges(std::string_view text, Material men) {
  Inequality sum;
  add_sum(text, true, men, sum);
  if (!sum.less.empty() || sum.margin != 0 || sum.more.empty())
    throw InputError(fmt::format("{} must be things to count, with + between them", cited(text)));
  return sum.more;
}

Formula::Case parse_case(std::string_view text, Material men) {
  Formula::Case inequalities;
  for (const std::string_view item : items_in(text)) {
    add_comparison(item, men, inequalities);
    if (inequalities.size() > most_inequalities_in_a_case)
      throw InputError(fmt::format("a case may have at most {} inequalities", most_inequalities_in_a_case));
  }
  return inequalities;
}

Formula parse_formula(std::string_view text, Material men) {
  Formula formula;
  for (const std::string_view one : split(text, ';')) {
    if (formula.cases.size() == most_cases_in_a_formula)
      throw InputError(fmt::format("a formula may have at most {} cases", most_cases_in_a_formula));
    formula.cases.push_back(parse_case(one, men));
    if (formula.cases.back().empty()) throw InputError("a case of the formula is empty");
  }
  return formula;
}

std::string notation_of(const Formula& formula) {
  std::vector<std::string> cases;
  cases.reserve(formula.cases.size());
  for (const Formula::Case& one : formula.cases) cases.push_back(notation_of(one));
  return joined(cases, "; ");
}

std::string notation_of(const Gauge& gauge) {
  const auto [kind, man] = gauge.locus();
  const std::string place = kind == Locus::Man ? std::string{letter_of(man)}
                                               : fmt::format("{}({})", locus_names[kind], letter_of(man));
  return fmt::format("{}({}{})", gauge_names[gauge.kind()], letter_of(gauge.man()),
                     gauge.has_locus() ? "," + place : "");
}

std::string notation_of(const Formula::Case& inequalities) {
  std::vector<std::string> items;
  items.reserve(inequalities.size());
  for (const auto& [more, less, margin] : inequalities) {
    items.push_back(more.empty()
                        ? fmt::format("{} <= {}", sum_notation(less, 0), -margin)
                        : fmt::format("{} >= {}", sum_notation(more, 0), sum_notation(less, margin)));
  }
  return joined(items, ", ");
}

}  // namespace endlore
