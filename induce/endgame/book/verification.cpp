#include "induce/endgame/book/verification.hpp"

#include <map>

#include "solver/chess/notation/fen.hpp"

namespace endlore {
namespace {

struct Findings {
  std::vector<std::uint64_t> totals;
  std::vector<Counterexample> counterexamples;
  std::uint64_t errors_left = 0;
  std::uint64_t critical_errors = 0;
};

/// The positions of one kind of mistake. The one shown is picked by a hash, since the first is always in a
/// corner.
struct Kind {
  std::uint64_t count = 0;
  std::pair<std::uint64_t, PositionKey> shown{std::numeric_limits<std::uint64_t>::max(), {}};

  void add(PositionKey position) {
    ++count;
    shown = std::min(shown, {static_cast<std::uint64_t>(position) * 0x9E3779B97F4A7C15, position});
  }
};

}  // namespace

Census sample_or_all(const Census& census, std::optional<int> size, SampleSeed seed) {
  return size || census.is_vast() ? census.sample(size.value_or(usual_sample), seed) : census;
}

Census census_for(Tablebase& tablebase, const EndingBook& book) {
  const Census whole(tablebase, book.domain(), Metric::Dtc,
                     book.target() == Target::Result ? std::nullopt : std::optional(book.player()));
  const std::optional<rules::Verification>& claimed = book.classifier().verification;
  return sample_or_all(whole, claimed ? claimed->sample : std::nullopt, ToCheckOn);
}

rules::Verification verify(const EndingBook& book, const Census& census, const Truth& truth_of,
                           const std::function<void(const Counterexample&)>& take,
                           const CriticalPositions* critical) {
  if (book.target() == Target::Result && critical == nullptr && !census.sample_size()) {
    const CriticalPositions found(census);
    return verify(book, census, truth_of, take, &found);
  }
  rules::Book quick = book.classifier();
  quick.exceptions.clear();
  for (rules::Concept& one : quick.concepts) book.put_quick_tests_first(one.body);
  rules::Verification found{.totals = std::vector<std::uint64_t>(quick.classes.size()), .mistakes = {}};
  if (const std::optional<std::uint64_t> size = census.sample_size()) found.sample = static_cast<int>(*size);
  if (critical != nullptr) found.critical = {.examples = critical->size()};
  const auto check = [&, kinds = found.totals.size()](const Census::Part& part) {
    Findings findings{.totals = std::vector<std::uint64_t>(kinds), .counterexamples = {}};
    const Position* current = nullptr;
    rules::Evaluation evaluation(
        quick, [&](std::size_t feature) { return book.attribute(feature).value(*current); });
    const auto visit = [&](const Position& position, Value value, bool is_critical = false) {
      const std::optional<std::size_t> truth = truth_of(position, value);
      if (!truth) return;
      current = &position;
      evaluation.reset();
      const std::size_t actual = *truth;
      const std::size_t predicted = evaluation.label();
      const bool ends_right = book.exception_for(position).value_or(predicted) == actual;
      ++findings.totals[actual];
      findings.errors_left += ends_right ? 0 : 1;
      if (predicted != actual)
        findings.counterexamples.push_back({key_of(position), actual, predicted, ends_right});
      findings.critical_errors += is_critical && predicted != actual ? 1 : 0;
    };
    critical != nullptr ? critical->for_each_in(
                              part, [](bool) { return true; }, visit)
                        : part.for_each(visit);
    return findings;
  };
  std::map<std::pair<std::size_t, std::size_t>, Kind> kinds;
  census.scan(found.sample ? "Checking the rules on a sample" : "Checking the rules on every position", check,
              [&](const Findings& findings) {
                std::ranges::transform(found.totals, findings.totals, found.totals.begin(), std::plus());
                found.errors_left += findings.errors_left;
                if (found.critical) found.critical->errors += findings.critical_errors;
                for (const Counterexample& wrong : findings.counterexamples) {
                  kinds[{wrong.actual, wrong.predicted}].add(wrong.position);
                  take(wrong);
                }
                return true;
              });
  for (const auto& [labels, kind] : kinds) {
    found.mistakes.push_back({labels.first, labels.second, kind.count,
                              to_epd(position_of(book.domain().material(), kind.shown.second))});
  }
  std::ranges::stable_sort(found.mistakes, std::greater(), &rules::Verification::Mistake::count);
  return found;
}

bool keeps_its_word(const rules::Book& book, const rules::Verification& found) {
  const std::optional<rules::Verification>& claimed = book.verification;
  return found.errors_left == 0 ||
         (claimed && claimed->errors() == found.errors() && claimed->errors_left == found.errors_left &&
          (!claimed->critical || claimed->critical == found.critical));
}

}  // namespace endlore
