#include "induce/endgame/book/titles.hpp"

#include "induce/endgame/book/ending_book.hpp"
#include "solver/base/correlation.hpp"

namespace endlore {

rules::Titles titles_for(const Vocabulary& vocabulary, const rules::Dataset& examples) {
  return [&](const rules::Test& test, std::size_t label) -> std::optional<Title> {
    const auto heading = bound_to(vocabulary.attributes()[test.feature], test).heading();
    if (!heading) return std::nullopt;
    // A title such as "the pawn is too slow" must not head a rule by which the pawn wins.
    std::vector<double> passes;
    std::vector<double> is_of_class;
    for (rules::RowNumber row = 0; row < examples.size(); ++row) {
      passes.push_back(answer(test.holds_for(examples.value(test.feature, row))));
      is_of_class.push_back(answer(std::cmp_equal(examples.labels[row], label)));
    }
    if (correlation(passes, is_of_class) <= 0) return std::nullopt;
    return Title{heading->name, heading->clause.text()};
  };
}

}  // namespace endlore
