// The positions of an ending, a batch at a time.

#include "attributes/pattern.hpp"
#include "explain/games/mining.hpp"
#include "prolog/native/held_book.hpp"
#include "prolog/native/lexicon.hpp"
#include "prolog/native/operations/operations.hpp"
#include "prolog/native/tables.hpp"
#include "solver/query/selection.hpp"
#include "solver/query/statistics.hpp"

namespace endlore::prolog {
namespace {

constexpr std::size_t batch_size = 256;
constexpr int deepest = 1'000'000;

struct Cursor {
  static constexpr HandleType handle_type = HandleType::Cursor;

  std::shared_ptr<Tables> tables;
  /// Null once it is closed.
  std::unique_ptr<Selector> selector;
  Diagram diagram{{}, ""};
  /// One part may take too long to wait for.
  bool is_slow = false;
  Selector::Found found{};
  std::size_t given = 0;
};

template <typename Length>
void narrow(const Term& range, std::optional<Length>& least, std::optional<Length>& most) {
  least = std::max(least.value_or(Length{0}), Length{integer_of(range.arguments.at(0), 0, deepest)});
  most = std::min(most.value_or(Length{deepest}), Length{integer_of(range.arguments.at(1), 0, deepest)});
}

Selection selection_of(const Term& constraints) {
  const bool is_full_point = option(constraints, "full_point") != nullptr;
  Selection selection{.is_reciprocal_zugzwang = is_full_point || option(constraints, "zugzwang") != nullptr,
                      .is_full_point = is_full_point};
  if (const Term* const rank = option(constraints, "rank"))
    selection.most_ranked = integer_of(rank->arguments.at(1), 1, deepest);
  if (const Term* const turn = option(constraints, "turn")) selection.turn = color_of(*turn);
  for (const Result result : {Result::Win, Result::Draw, Result::Loss}) {
    const Term* const wanted = option(constraints, "result");
    if (wanted != nullptr && text_of(*wanted) == name_of(result)) selection.result = result;
  }
  for (const Term& one : items_of(constraints)) {
    if (one.name == "moves") narrow(one, selection.least_moves, selection.most_moves);
    if (one.name == "plies") narrow(one, selection.least_plies, selection.most_plies);
  }
  return selection;
}

Reckoning reckoning_of(const Term& constraints) {
  const Term* const metric = option(constraints, "metric");
  const Term* const rule = option(constraints, "what_if");
  return {metric != nullptr ? parse_metric(text_of(*metric)) : Metric::Dtc,
          rule != nullptr ? rule_of(*rule) : WhatIf()};
}

Quest quest_of(const Term& constraints, Material material) {
  Quest quest{.diagram = {material, ""}, .is_critical = option(constraints, "critical") != nullptr};
  if (const Term* const men = option(constraints, "men"))
    quest.diagram = blaming("zones", *men, [&] { return Diagram(material, text_of(*men)); });
  if (const Term* const idea = option(constraints, "idea"))
    blaming("idea", *idea, [&] { quest.seek(text_of(*idea), Theory(), material); });
  if (const Term* const chain = option(constraints, "only_moves"))
    quest.only_moves = integer_of(*chain, 1, longest_chain);
  if (const Term* const rank = option(constraints, "rank"))
    quest.ranking = Quest::ranking_named(text_of(rank->arguments.at(0)));
  if (const Term* const held = option(constraints, "concept")) {
    const std::optional<EndingBook>& book = object_of<HeldBook>(held->arguments.at(0)).worded().chess();
    if (!book)
      throw Fault(compound("domain_error", {atom("ending_book"), held->arguments.at(0)}),
                  "the book is about data");
    quest.held = {*book, text_of(held->arguments.at(1))};
  }
  return quest;
}

void keep_deepest(const Tallies& tallies, Selection& selection) {
  selection.result = selection.result.value_or(Result::Win);
  Plies longest = selection.least_plies.value_or(Plies{0});
  for (const Color turn : colors) {
    for (const auto& [value, positions] : tallies[turn]) {
      if (turn == selection.turn.value_or(turn) && selection.admits(value))
        longest = std::max(longest, value.plies());
    }
  }
  selection.least_plies = longest;
}

/// It is apart from opening a cursor, which Prolog does with interrupts held back.
Term prepare(const Request& request) {
  const Domain domain = blaming("material", request[1], [&] { return Domain::parse(text_of(request[1])); });
  for (const TableId id :
       quest_of(request[2], domain.material()).tables_for(domain.material(), reckoning_of(request[2])))
    object_of<Tables>(request[0]).prepare(id.material(), id.reckoning(), request.pulse);
  return truth(true);
}

/// Its arguments are the tables, the lexicon, the material, the tests as text, and the constraints.
Term open_cursor(const Request& request) {
  const auto tables = shared_object_of<Tables>(request[0]);
  const Domain domain = blaming("material", request[2], [&] { return Domain::parse(text_of(request[2])); });
  const Reckoning reckoning = reckoning_of(request[4]);
  const Pattern pattern = blaming("attribute_test", request[3], [&] {
    const Definitions own =
        object_of<Lexicon>(request[1]).definitions.needed_for(names_in_tests(text_of(request[3])));
    return Pattern(own.vocabulary(domain), text_of(request[3]));
  });
  Selection selection = selection_of(request[4]);
  selection.filter = std::bind_front(&Pattern::matches, pattern);
  if (option(request[4], "deepest") != nullptr)
    keep_deepest(tables->arena().execute([&] { return tallies_of(tables->stored(), domain, reckoning); }),
                 selection);
  const Quest quest = quest_of(request[4], domain.material());
  const bool is_slow =
      quest.idea || quest.formation || quest.only_moves > 0 || quest.ranking || quest.is_critical;
  blaming("position_constraint", request[4],
          [&] { quest.narrow(selection, tables->stored(), domain.material(), reckoning); });
  return blaming("material", request[2], [&] {
    return handle(std::make_shared<Cursor>(
        Cursor{tables,
               std::make_unique<Selector>(tables->stored(), quest.sliced(pattern.sliced(domain)), reckoning,
                                          selection),
               quest.diagram, is_slow}));
  });
}

/// A list of `Position-Result`, which is empty only at the end.
Term next_batch(const Request& request) {
  auto& cursor = object_of<Cursor>(request[0]);
  while (cursor.given == cursor.found.size() && cursor.selector && !cursor.selector->is_finished()) {
    request.pulse("");
    const auto search = [&] { cursor.found = cursor.selector->next(); };
    cursor.is_slow ? cursor.tables->patiently(request.pulse, [&](Tablebase&) { search(); })
                   : cursor.tables->arena().execute(search);
    cursor.given = 0;
  }
  const auto batch =
      std::span(cursor.found).subspan(cursor.given, std::min(batch_size, cursor.found.size() - cursor.given));
  cursor.given += batch.size();
  return list_of(batch, [&](const Selector::Hit& hit) {
    const Position position = position_of(cursor.selector->census().domain().material(), hit.key);
    return pair(term_of(cursor.diagram.image_of(position).value()), atom(name_of(hit.value.result())));
  });
}

Term close_cursor(const Request& request) {
  auto& cursor = object_of<Cursor>(request[0]);
  const bool was_open = cursor.selector != nullptr;
  cursor.selector.reset();
  cursor = {};
  return truth(was_open);
}

constexpr std::array on_cursors{
    Operation{"next_batch", next_batch},
    Operation{"prepare", prepare},
    Operation{"open_cursor", open_cursor},
    Operation{"close_cursor", close_cursor},
};

}  // namespace

std::span<const Operation> cursor_operations() { return on_cursors; }

}  // namespace endlore::prolog
