#include "endlore.hpp"

#include "explain/books/formats/formats.hpp"
#include "explain/books/reasons.hpp"
#include "explain/moves/desk.hpp"
#include "induce/endgame/advice/play/classification.hpp"
#include "induce/endgame/book/library.hpp"
#include "induce/endgame/results/result_learning.hpp"
#include "solver/base/pool.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore::api {
namespace {

Value public_value(endlore::Value value) {
  return {.result = static_cast<Result>(value.result()), .plies = value.plies().count};
}

}  // namespace

struct Book::State {
  WordedBook worded;
  std::string name;
};

Book::Book(const std::string& name_or_file)
    : Book(std::make_shared<State>(State{WordedBook(load_book(name_or_file)), name_or_file})) {}

Book::Book(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Classification Book::classify(std::string_view position) const {
  const EndingBook& book = state_->worded.chess().value();
  const Position given = parse_position(position);
  const Classifier::Verdict verdict = Classifier(book).classify(given);
  Classification found{.name = verdict.class_name, .is_exception = verdict.is_exception, .why = {}};
  for (const Reason& reason :
       verdict.is_advice ? reasons_for_plan(book, given, verdict) : reasons_for_class(state_->worded, given))
    found.why.push_back(reason.text);
  return found;
}

std::string Book::text() const { return to_text(state_->worded, state_->name, Ink::Plain); }

std::string Book::json() const { return to_json(state_->worded.chess().value()); }

struct Tables::State {
  explicit State(Tablebase::Options options) : tablebase(std::move(options)) {}

  Tablebase tablebase;
  Pool<Desk> desks{[this] { return std::make_unique<Desk>(tablebase); }};
};

Tables::Tables(const std::string& directory, bool solves_missing)
    : state_(std::make_shared<State>(Tablebase::Options{
          .directory = directory.empty() ? default_table_directory() : std::filesystem::path(directory),
          .solves_missing = solves_missing})) {}

Value Tables::probe(std::string_view position, Metric metric) const {
  return public_value(
      state_->desks.borrow()->prober(static_cast<endlore::Metric>(metric)).value(parse_position(position)));
}

std::vector<Move> Tables::moves(std::string_view position, Metric metric) const {
  const Position given = parse_position(position);
  std::vector<Move> moves;
  for (const RatedMove& rated :
       rated_moves(state_->desks.borrow()->prober(static_cast<endlore::Metric>(metric)), given))
    moves.push_back({to_san(given, rated.move), to_uci(rated.move), public_value(rated.value)});
  return moves;
}

std::string Tables::explain(std::string_view position, std::string_view move) const {
  const Position given = parse_position(position);
  return to_text(state_->desks.borrow()->explainer.explain(
      Game(given), move.empty() ? std::nullopt : std::optional(parse_move(given, move))));
}

Book Tables::learn(std::string_view material) const {
  return Book(std::make_shared<Book::State>(
      Book::State{WordedBook(learn_results(state_->tablebase, Domain::parse(material), {})), ""}));
}

}  // namespace endlore::api
