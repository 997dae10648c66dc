#include "induce/endgame/advice/play/classification.hpp"

#include <fmt/core.h>

namespace endlore {

Classifier::Verdict Classifier::classify(const Position& position) {
  const EndingBook::View view = book_.view_of(position);
  if (book_.advice() && view.position.turn() == book_.player()) return advise(view);
  if (book_.advice() && book_.advice()->is_ended_by(view.position))
    return {.class_name = "0", .sentence = "goal 0 is met"};
  if (book_.advice() && !goals_) goals_ = goal_classifier(book_);
  const rules::Book& classifier = goals_ ? *goals_ : book_.classifier();
  const std::optional<std::size_t> listed = book_.exception_for(view.position);
  const rules::Class& found =
      classifier.classes[listed ? *listed : book_.evaluation(classifier, view.position).label()];
  return {.class_name = view.turned(found.name),
          .sentence = view.turned(found.text),
          .is_exception = listed.has_value()};
}

Classifier::Verdict Classifier::advise(const EndingBook::View& view) {
  if (!search_) search_ = ForcingSearch::of(book_);
  std::optional<Plan> plan = search_->plan_for(view.position);
  const std::string winner(name_of(view.is_swapped ? ~book_.player() : book_.player()));
  if (!plan) return {.class_name = "none", .sentence = winner + " can force no goal", .is_advice = true};
  // The most stubborn defence ends in the goal itself, and so shows which way round its diagram stands.
  const bool is_worth_finding = plan->goal > 0 && book_.advice()->goals[plan->goal - 1].diagram &&
                                count(view.position.board().occupied()) <= 4;
  const auto defence = [&](const Position& position) {
    return std::ranges::max(position.legal_moves(), {}, [&](Move reply) {
      if (!is_worth_finding || position.is_conversion(reply) || !position.after(reply).has_legal_move())
        return std::pair<Rank, int>();
      const Plan next =
          search_->try_for(position.after(reply), {.most_plies = (2 * plan->length) - 3}).plan.value();
      return std::pair(next.rank, next.length);
    });
  };
  const Line line{view.position, search_->line_for(view.position, *plan, defence)};
  for (Move& move : plan->moves) move = view.is_swapped ? with_colors_swapped(move) : move;
  if (book_.target() == Target::Defence)
    return {.class_name = std::to_string(plan->goal),
            .sentence = winner + " does not lose",
            .is_advice = true,
            .plan = plan,
            .reached = line.end()};
  return {.class_name = std::to_string(plan->goal),
          .sentence =
              fmt::format("{} is {}", winner,
                          book_.stages().empty()
                              ? fmt::format("on the way to goal {}", plan->goal)
                              : view.turned(book_.stages()[stage_of(book_.stages(), plan->errand())].title)),
          .is_advice = true,
          .plan = plan,
          .reached = line.end()};
}

}  // namespace endlore
