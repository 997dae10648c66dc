#include "induce/endgame/results/window.hpp"

#include "induce/endgame/results/data_set.hpp"
#include "solver/base/error.hpp"

namespace endlore {
namespace {

/// Of the sample. With much more, the rules would neglect the captures and the plain wins.
constexpr std::uint64_t critical_percent = 66;

}  // namespace

Window::Window(const Census& census, Vocabulary vocabulary, std::uint64_t size,
               std::vector<std::size_t> measured, const CriticalPositions* critical)
    : vocabulary_(std::move(vocabulary)),
      measured_(std::move(measured)),
      domain_size_(census.size()),
      all_{{.features = features_of(vocabulary_), .classes = ResultClasses(census.domain()).names().size()}} {
  if (domain_size_ == 0) throw InputError("no position passes all the tests of --where");
  const ResultClasses classes(census.domain());
  const Described blank = all_;
  // Where they are common enough already, or all positions fit, the sample stays even.
  const bool is_even = critical == nullptr || size >= domain_size_ ||
                       100 * critical->size() >= critical_percent * domain_size_;
  const std::uint64_t hard = is_even ? 0 : std::min(critical->size(), size * critical_percent / 100);
  const auto sample = [&](const Census::Part& part) {
    Described some = blank;
    const auto take = [&](const Position& position, Value value, bool /*is_critical*/ = false) {
      describe(position, classes.of(position, value), some);
    };
    if (is_even) {
      part.for_each_if(Sampler(size, domain_size_, part), take);
      return some;
    }
    std::array samplers{Sampler(size - hard, domain_size_ - critical->size(), part),
                        Sampler(hard, critical->size(), part)};
    critical->for_each_in(part, [&](bool is_critical) { return samplers[is_critical ? 1 : 0]({}); }, take);
    return some;
  };
  census.scan("Describing positions", sample, [&](const Described& some) {
    all_.examples.append(some.examples);
    all_.positions.insert(all_.positions.end(), some.positions.begin(), some.positions.end());
    return true;
  });
}

void Window::add(std::span<const Counterexample> counterexamples) {
  for (const Counterexample& wrong : counterexamples)
    describe(position_of(vocabulary_.material(), wrong.position), wrong.actual, all_);
}

void Window::describe(const Position& position, std::size_t label, Described& into) const {
  const auto value_of = [&](std::size_t feature) {
    const Attribute& attribute = vocabulary_.attributes()[feature];
    const bool is_measured = measured_.empty() || std::ranges::binary_search(measured_, feature);
    return is_measured ? attribute.value(position) : attribute.values().low;
  };
  into.examples.add(value_of, label);
  into.positions.push_back(key_of(position));
}

}  // namespace endlore
