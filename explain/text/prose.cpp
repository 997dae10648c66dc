#include "explain/text/prose.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "solver/base/text.hpp"

namespace endlore {
namespace {

std::string army_of(Material material, Color side) {
  std::vector<std::string> men;
  for (const Role role : roles) {
    const int number = material.count({side, role});
    if (number > 0)
      men.push_back(number == 1 ? std::string(name_of(role)) : number_of(number, name_of(role)));
  }
  const std::string last = men.back();
  men.pop_back();
  return fmt::format("{}'s {}{}{}", name_of(side), joined(men, ", "), men.empty() ? "" : " and ", last);
}

}  // namespace

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::ptrdiff_t at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return digits;
}

std::string number_of(std::uint64_t number, std::string_view noun) {
  if (number != 1 && noun == "ply") return with_commas(number) + " plies";
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string percentage(std::uint64_t part, std::uint64_t whole) {
  if (part == 0 || part == whole) return part == 0 ? "0%" : "100%";
  const double share = 100.0 * static_cast<double>(part) / static_cast<double>(whole);
  if (share < 0.01) return "under 0.01%";
  return share > 99.99 ? "over 99.99%" : fmt::format("{:.2f}%", share);
}

std::string listed(const std::vector<std::string>& items, std::string_view joint) {
  std::string text;
  for (const std::string& item : items) {
    if (&item != items.data()) text += &item == &items.back() ? fmt::format(" {} ", joint) : ", ";
    text += item;
  }
  return text;
}

std::string capitalised(std::string_view sentence) {
  std::string text(sentence);
  if (!text.empty()) text.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(text.front())));
  return text;
}

std::string paragraph(std::string_view text, std::string_view lead) {
  constexpr std::size_t width = 100;
  // A move stays on the line of its number.
  std::string glued(text);
  for (std::size_t at = glued.find(". "); at != std::string::npos; at = glued.find(". ", at + 1)) {
    const std::size_t start = glued.find_last_of(" \x01", at) + 1;
    if (is_number(trimmed(std::string_view(glued).substr(start, at - start), "."))) glued[at + 1] = '\x01';
  }
  std::string result;
  for (std::string& line : wrapped(glued, width - std::min(lead.size(), width / 2))) {
    std::ranges::replace(line, '\x01', ' ');
    result += (result.empty() ? std::string(lead) : std::string(lead.size(), ' ')) + line + "\n";
  }
  return result;
}

std::string describe(Material material, Color first) {
  return army_of(material, first) + " against " + army_of(material, ~first);
}

std::string describe(const Position& position, Metric metric, Value value) {
  if (value == Value::draw()) return position.is_stalemate() ? "Draw by stalemate" : "Draw";
  const Color winner = value.result() == Result::Win ? position.turn() : ~position.turn();
  if (value.plies().count == 0)
    return fmt::format("{} wins: {} is {}", name_of(winner), name_of(~winner),
                       position.in_check() ? "mated" : "stalemated");
  return fmt::format("{} wins: {} ({}) {}", name_of(winner), number_of(value.moves().count, "move"),
                     number_of(value.plies().count, "ply"), goal_of(metric));
}

std::string short_verdict(Value value) {
  if (value == Value::draw()) return "draw";
  return fmt::format("{} in {}", name_of(value.result()), number_of(value.moves().count, "move"));
}

std::string fifty_move_remark(FiftyMoveOutlook outlook, const Position& position) {
  if (outlook == FiftyMoveOutlook::NoSign) return "";
  const int played = position.setup().halfmove_clock;
  const std::string already =
      played == 0 ? "" : fmt::format(", with {} already played", number_of(played, "ply"));
  if (outlook == FiftyMoveOutlook::MayDraw)
    return fmt::format("The fifty-move rule may come first{}; --metric dtz tells.", already);
  return fmt::format("The fifty-move rule comes first{}, so the defender can claim a draw.", already);
}

std::string outcome_of(const Position& position, Result result) {
  if (result == Result::Draw) return "it is a draw";
  return fmt::format("{} wins", name_of(result == Result::Win ? position.turn() : ~position.turn()));
}

std::string the(Piece man) { return fmt::format("the {} {}", adjective_of(man.color), name_of(man.role)); }

std::string supposing(WhatIf rule) {
  if (!rule.is_for_one_side()) return "if a stalemated player lost";
  return fmt::format("if {} could {}", name_of(rule.side),
                     rule.change == WhatIf::MayPass ? "pass" : "promote only to a queen");
}

std::string_view goal_of(Metric metric) {
  if (metric == Metric::Dtm) return "to mate";
  return metric == Metric::Dtc ? "to mate, capture or promotion" : "to mate, capture or pawn move";
}

}  // namespace endlore
