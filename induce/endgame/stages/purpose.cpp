#include "induce/endgame/stages/purpose.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <ranges>

#include "solver/base/text.hpp"

namespace endlore {

std::string orders_of(const EndingBook& book, std::span<const Quantity> measure) {
  std::vector<std::string> orders;
  for (const auto [feature, is_raised] : measure)
    orders.push_back(book.attribute(feature).order(is_raised, book.player()));
  return joined(orders, "; then ");
}

Purposes::Purposes(const EndingBook& advice, const std::vector<AdvisedGame>& games)
    : book_(advice), games_(games) {
  const Material material = advice.domain().material();
  const Vocabulary vocabulary(material);
  for (const Attribute& attribute : vocabulary.attributes()) {
    const PlayersAim* const aim = aim_behind(attribute, material, advice.player());
    if (aim == nullptr ||
        (attribute.type() == AttributeType::Integer && !attribute.has_order(aim->direction > 0)))
      continue;
    Drift drift{attribute, aim->direction > 0, aim, aim->weight};
    double sum = 0;
    double squares = 0;
    double seen = 1;
    for (const AdvisedGame& game : games) {
      std::vector<int>& values = drift.values.emplace_back();
      for (const AdvisedGame::Turn& turn : game.turns) values.push_back(attribute.value(turn.position));
      values.push_back(values.back());
      for (const int value : values)
        std::tie(sum, squares, seen) = std::tuple(sum + value, squares + (value * value), seen + 1);
    }
    drift.weight = std::sqrt(drift.weight / (0.1 + (squares / seen) - std::pow(sum / seen, 2)));
    drifts_.push_back(std::move(drift));
  }
}

std::vector<Purpose> Purposes::by_drift(Errand lowest, Errand ceiling) const {
  constexpr double least_for_a_second_order = 0.6;
  std::vector<double> gains(drifts_.size());
  double passing = 1;
  for (std::size_t number = 0; number < games_.size(); ++number) {
    const std::span part = games_[number].part(lowest, ceiling);
    if (part.empty()) continue;
    // A game that only touches the run says little about it.
    const auto weight = static_cast<double>(part.size());
    const std::size_t first = part.data() - games_[number].turns.data();
    passing += weight;
    for (std::size_t kind = 0; kind < drifts_.size(); ++kind) {
      const std::vector<int>& values = drifts_[kind].values[number];
      gains[kind] +=
          weight * (values[first + part.size()] - values[first]) * (drifts_[kind].is_raised ? 1 : -1);
    }
  }
  std::vector<std::pair<double, const Drift*>> found;
  for (std::size_t kind = 0; kind < drifts_.size(); ++kind) {
    if (gains[kind] > 0) found.emplace_back(drifts_[kind].weight * gains[kind] / passing, &drifts_[kind]);
  }
  std::ranges::stable_sort(found, std::greater(), &std::pair<double, const Drift*>::first);
  const auto order_of = [&](const Drift* drift) {
    return drift->attribute.order(drift->is_raised, book_.player());
  };
  std::vector<Purpose> told;
  for (const auto& one : found) {
    const PlayersAim& aim = *one.second->aim;
    Purpose& purpose =
        told.emplace_back(Purpose{std::string(aim.theme), order_of(one.second), one.first, aim.turn});
    // A second order is about another man, and belongs to about the same time.
    const auto other = std::ranges::find_if(found, [&](const auto& next) {
      return next.second->attribute.men().back() != one.second->attribute.men().back() &&
             gap(next.second->aim->turn, aim.turn) <= 1;
    });
    if (other != found.end() && other->first >= std::max(least_for_a_second_order * one.first, 0.3))
      purpose.aim += ", and " + order_of(other->second);
  }
  return told;
}

/// If one goal with a measure has most of the moves, its measure is the aim.
std::optional<Purpose> Purposes::by_measure(Errand lowest, Errand ceiling,
                                            const std::vector<Purpose>& drifts) const {
  std::map<GoalNumber, std::size_t> moves;
  std::size_t all = 0;
  for (const AdvisedGame& game : games_) {
    all += game.part(lowest, ceiling).size();
    for (const AdvisedGame::Turn& turn : game.part(lowest, ceiling)) ++moves[turn.errand.goal];
  }
  for (const auto& [goal, own] : moves) {
    if (goal == 0 || 3 * own < 2 * all || book_.advice()->goals[goal - 1].measure.empty()) continue;
    const std::vector<Quantity>& measure = book_.advice()->goals[goal - 1].measure;
    const auto centralises = [&](Quantity one) {
      return one.is_raised && book_.attribute(one.feature).topic() == Topic::Edge;
    };
    std::string title = drifts.empty() ? "improving the position" : drifts.front().title;
    for (const Quantity quantity : measure | std::views::reverse) {
      const PlayersAim* const aim =
          aim_behind(book_.attribute(quantity.feature), book_.domain().material(), book_.player());
      if (aim != nullptr && (aim->direction > 0) == quantity.is_raised) title = aim->theme;
    }
    if (std::ranges::count_if(measure, centralises) > 1) title = "bringing the men to the centre";
    return Purpose{title, orders_of(book_, measure), 3 * static_cast<double>(own) / static_cast<double>(all)};
  }
  return std::nullopt;
}

Purpose Purposes::finish() const {
  std::map<std::pair<std::string, std::string>, int> endings;
  for (const AdvisedGame& game : games_) {
    const AdvisedGame::Turn& last = game.turns.back();
    if (last.move.kind == Move::Promotion) {
      ++endings[{"promoting the pawn", "force the pawn through, and choose a piece that wins"}];
    } else if (last.position.is_capture(last.move)) {
      const std::string_view man =
          name_of(last.move.kind == Move::EnPassant ? Pawn : last.position.board().at(last.move.to).role);
      ++endings[{fmt::format("winning the {}", man), fmt::format("win the {} by force, or give mate", man)}];
    } else if (!last.reply) {
      ++endings[{"giving mate", "give mate by the shortest way, and mind stalemate"}];
    }
  }
  if (endings.empty()) return {"simplifying", "force an ending that you know how to win", 1};
  const auto& [title, aim] =
      std::ranges::max_element(endings, {}, [](const auto& one) { return one.second; })->first;
  return {title, aim, 1};
}

std::vector<Purpose> Purposes::of(Errand lowest, Errand ceiling) const {
  if (lowest == Errand()) return {finish()};
  std::vector<Purpose> found = by_drift(lowest, ceiling);
  if (const std::optional<Purpose> measure = by_measure(lowest, ceiling, found))
    found.insert(found.begin(), *measure);
  found.push_back({lowest.goal == 0 ? "preparing the finish" : "manoeuvring",
                   lowest.goal == 0 ? "look for the quiet move after which the finish cannot be stopped"
                                    : "regroup into the next set-up",
                   0.15});
  std::ranges::stable_sort(found, std::greater(), &Purpose::strength);
  return found;
}

}  // namespace endlore
