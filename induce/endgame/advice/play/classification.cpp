#include "induce/endgame/advice/play/classification.hpp"

#include <fmt/core.h>

namespace endlore {

Classifier::Verdict Classifier::classify(const Position& position) {
  const EndingBook::View view = book_.view_of(position);
  if (book_.advice() && view.position.turn() == book_.winner()) return advise(view);
  if (book_.advice() && view.position.is_checkmate()) return {.class_name = "0", .sentence = "goal 0 is met"};
  if (book_.advice() && !goals_) goals_ = goal_classifier(*book_.advice());
  const rules::Book& classifier = goals_ ? *goals_ : book_.classifier();
  const std::optional<std::size_t> listed = book_.exception_for(view.position);
  const rules::Class& found =
      classifier.classes[listed ? *listed : book_.evaluation(classifier, view.position).label()];
  return {.class_name = view.turned(found.name),
          .sentence = view.turned(found.text),
          .is_exception = listed.has_value()};
}

Classifier::Verdict Classifier::advise(const EndingBook::View& view) {
  if (!search_) search_ = std::make_unique<ForcingSearch>(book_);
  std::optional<Plan> plan = search_->plan_for(view.position);
  const std::string winner(name_of(view.is_swapped ? ~book_.winner() : book_.winner()));
  if (!plan) return {.class_name = "none", .sentence = winner + " can force no goal", .is_advice = true};
  for (Move& move : plan->moves) move = view.is_swapped ? with_colors_swapped(move) : move;
  return {.class_name = std::to_string(plan->goal),
          .sentence = fmt::format("{} forces goal {} in {} move{}", winner, plan->goal, plan->length,
                                  plan->length == 1 ? "" : "s"),
          .is_advice = true,
          .plan = plan};
}

}  // namespace endlore
