#include "prolog/facade.hpp"

#include <tbb/task_arena.h>

#include <mutex>

#include "induce/endgame/classification.hpp"
#include "induce/endgame/library.hpp"
#include "solver/chess/fen.hpp"
#include "solver/store/prober.hpp"

namespace endlore::prolog {
namespace {

Term atom(std::string_view name) { return {.name = std::string(name)}; }
Term integer(int number) { return {.kind = Term::Integer, .number = number}; }
Term list(std::vector<Term> items) { return {.kind = Term::List, .arguments = std::move(items)}; }

Term compound(std::string name, std::vector<Term> arguments) {
  return {.kind = Term::Compound, .name = std::move(name), .arguments = std::move(arguments)};
}

Term term_of(const Attribute& attribute, int value) {
  return attribute.type() == AttributeType::Integer ? integer(value) : atom(attribute.value_name(value));
}

Term term_of(const Attribute& attribute, const rules::Test& test) {
  const Term name = atom(attribute.name());
  if (test.low == test.high)
    return compound(test.is_denied ? "\\=" : "=", {name, term_of(attribute, test.low)});
  if (test.high == attribute.values().high) return compound(">=", {name, integer(test.low)});
  if (test.low == attribute.values().low) return compound("=<", {name, integer(test.high)});
  return compound("between", {integer(test.low), integer(test.high), name});
}

Term mention(const rules::Book& book, std::size_t number) {
  return compound("concept", {atom(book.concepts[number].name)});
}

Term term_of(const EndingBook& book, const rules::Body& body) {
  if (body.kind == rules::Body::IsTest) return term_of(book.attribute(body.test.feature), body.test);
  if (body.kind == rules::Body::IsConcept) return mention(book.book(), body.mention);
  Term items = list({});
  for (const rules::Body& item : body.items) items.arguments.push_back(term_of(book, item));
  return compound(std::string(rules::name_of_list(body.kind)), {items});
}

}  // namespace

struct Tables::State {
  State(Tablebase::Options options, int threads)
      : tablebase(std::move(options)), arena(threads == 0 ? tbb::task_arena::automatic : threads) {}

  Tablebase tablebase;
  tbb::task_arena arena;
  std::mutex probing;
  std::map<Metric, Prober> probers;
};

Tables::Tables(const std::string& directory, bool solves_missing, int threads) {
  Tablebase::Options options{.solves_missing = solves_missing};
  if (!directory.empty()) options.directory = directory;
  state_ = std::make_unique<State>(options, threads);
}

Tables::~Tables() = default;

Term Tables::value(const std::string& fen, const std::string& metric) const {
  const Position position = parse_position(fen);
  const std::scoped_lock lock(state_->probing);
  Prober& prober = state_->probers.try_emplace(parse_metric(metric), state_->tablebase, parse_metric(metric))
                       .first->second;
  const Value found = state_->arena.execute([&] { return prober.value(position); });
  return compound("-", {atom(name_of(found.result())), integer(found.plies().count)});
}

Term attributes(const std::string& fen, const std::optional<std::string>& name) {
  const Position position = parse_position(fen);
  const Vocabulary vocabulary(position);
  const auto pair_for = [&](const Attribute& attribute) {
    return compound("-", {atom(attribute.name()), term_of(attribute, attribute.value(position))});
  };
  if (name) return list({pair_for(vocabulary.named(*name))});
  Term pairs = list({});
  for (const Attribute& attribute : vocabulary.attributes()) pairs.arguments.push_back(pair_for(attribute));
  return pairs;
}

void check_position(const std::string& fen) { parse_position(fen); }

Book::Book(const std::string& name_or_file)
    : book_(std::make_shared<const EndingBook>(load_book(name_or_file))) {}

Term Book::rules() const {
  const rules::Book& book = book_->book();
  Term cases = list({});
  for (const auto& [label, number] : book.cases)
    cases.arguments.push_back(compound("-", {atom(book.classes[label].name), mention(book, number)}));
  Term pairs = list({compound("-", {atom(book.top_is_rule() ? "result" : book.name),
                                    compound("cases", {cases, atom(book.classes[book.otherwise].name)})})});

  for (const rules::Concept& one : book.concepts)
    pairs.arguments.push_back(compound("-", {atom(one.name), term_of(*book_, one.body)}));
  return pairs;
}

Term Book::classify(const std::string& fen) const {
  return atom(Classifier(*book_).classify(parse_position(fen)).class_name);
}

}  // namespace endlore::prolog
