#include "explain/games/mining.hpp"

#include <fmt/core.h>

#include "explain/moves/ideas/causes.hpp"
#include "explain/moves/preference.hpp"
#include "solver/base/text.hpp"
#include "solver/query/zone.hpp"

namespace endlore {
namespace {

int chain_from(Oracle& oracle, const Position& position, int most, std::vector<Identity>& path) {
  if (most == 0 || std::ranges::count(path, identity_of(position)) > 0) return 0;
  const std::vector<RatedMove> moves = rated_moves(oracle, position);
  if (moves.size() < 2 || moves[0].value.result() == moves[1].value.result()) return 0;
  const Result result = moves[0].value.result();
  if (const std::optional<Value> pass = value_of_pass(oracle, position); pass && pass->result() >= result)
    return 0;
  const Position after = position.after(moves[0].move);
  path.push_back(identity_of(position));
  int longest = 1;
  for (const RatedMove& reply : rated_moves(oracle, after)) {
    if (longest == most || reply.reached.result() != result) break;
    longest = std::max(longest, 1 + chain_from(oracle, after.after(reply.move), most - 1, path));
  }
  path.pop_back();
  return longest;
}

bool shows_idea(Referee& referee, const Position& position, Idea idea) {
  const Result result = referee.value(position).result();
  const bool only_draws = idea == Idea::Stalemate || idea == Idea::PerpetualCheck || idea == Idea::Fortress;
  if (result == Result::Loss || (only_draws && result != Result::Draw) || !position.has_legal_move())
    return false;
  const Ruling ruling = ranked(referee, Game(position).waiving_fifty_moves());
  const std::vector<Cause> causes = is_general(idea) ? causes_of(referee, ruling, ruling.best())
                                                     : causes_at_once(referee, {position, {ruling.best()}});
  return std::ranges::any_of(causes, [&](const Cause& cause) { return cause.ply == 0 && cause.shows(idea); });
}

PositionFilter filter_for(const Quest::Concept& wanted, Material material) {
  const EndingBook& book = wanted.book;
  if (book.domain().material().normal() != material.normal())
    throw InputError(fmt::format("the book is about {}, and not {}", book.domain().name(), material.name()));
  std::vector<std::string> names;
  for (const rules::Concept& one : book.rules().concepts) names.push_back(one.name);
  const auto number = static_cast<std::size_t>(std::ranges::find(names, wanted.name) - names.begin());
  if (number == names.size())
    throw InputError(fmt::format("the book has no concept {}; it has {}", cited(wanted.name),
                                 names.empty() ? "none" : joined(names, ", ")));
  return [book, number, is_swapped = book.domain().material() != material](const Position& position) {
    const Position seen = is_swapped ? position.with_colors_swapped() : position;
    return book.domain().contains(seen) && book.evaluation(book.rules(), seen).concept_holds(number);
  };
}

/// What one thread probes with.
struct Tools {
  Tools(Tablebase& tablebase, Reckoning reckoning) : prober(tablebase, reckoning), referee(tablebase) {}

  Prober prober;
  Referee referee;
};

}  // namespace

int chain_of_only_moves(Oracle& oracle, const Position& position, int most) {
  std::vector<Identity> path;
  return chain_from(oracle, position, most, path);
}

void Quest::seek(std::string_view name, const Theory& theory, Material material) {
  const NamedPosition* const entry = theory.find(name);
  if (entry == nullptr) {
    try {
      idea = parse_idea(name);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}; or a name that `endlore theory` lists", error.what()));
    }
  } else if (entry->material().normal() != material.normal()) {
    throw InputError(fmt::format("{} is a position of {}, and not of {}", name, entry->material().name(),
                                 material.name()));
  } else {
    formation = entry->material() == material ? entry->pattern : entry->pattern.with_colors_swapped();
  }
}

Domain Quest::sliced(const Domain& domain) const {
  if (!formation) return domain;
  Domain narrower = domain;
  narrower.narrow({.wants = {}, .may_want = [domain, pattern = *formation](const Position& pawns) {
                     return domain.admits(pawns.board(), pawns.turn()) && pattern.admits_pawns(pawns.board());
                   }});
  return narrower;
}

std::vector<TableId> Quest::tables_for(Material material, Reckoning reckoning) const {
  if (material.is_bare_kings()) return {};
  std::vector<TableId> tables{{material, reckoning}};
  if (!idea && only_moves == 0 && ranking.value_or(Depth) == Depth) return tables;
  tables = tables_behind(tables.front());
  for (const TableId id : idea ? std::vector(tables) : std::vector<TableId>()) {
    for (const Metric metric : {Metric::Dtc, Metric::Dtm}) tables.emplace_back(id.material(), metric);
    for (const WhatIf rule : what_ifs) {
      if (id.material().men() < 5) tables.emplace_back(id.material(), Reckoning(Metric::Dtc, rule));
    }
  }
  return tables;
}

void Quest::narrow(Selection& selection, Tablebase& tablebase, Material material, Reckoning reckoning) const {
  if (idea && reckoning.what_if.changes_anything())
    throw InputError("ideas are those of the real rules, so they cannot be sought under a changed one");
  const auto tools = std::make_shared<tbb::enumerable_thread_specific<Tools>>(std::ref(tablebase), reckoning);
  const auto require = [&](const PositionFilter& test) {
    selection.filter = [earlier = std::move(selection.filter), test](const Position& position) {
      return earlier(position) && test(position);
    };
  };
  require([diagram = diagram](const Position& position) { return diagram.image_of(position).has_value(); });
  if (formation)
    require([pattern = *formation](const Position& position) { return pattern.matches(position); });
  if (held) require(filter_for(*held, material));
  if (is_critical)
    require(
        [tools](const Position& position) { return endlore::is_critical(tools->local().prober, position); });
  if (only_moves > 0)
    require([tools, least = only_moves](const Position& position) {
      stop_if_interrupted();
      return chain_of_only_moves(tools->local().prober, position, least) == least;
    });
  if (idea)
    require([tools, wanted = *idea](const Position& position) {
      stop_if_interrupted();
      return shows_idea(tools->local().referee, position, wanted);
    });
  if (!ranking) return;
  selection.merit = [tools, by = *ranking](const Position& position, Value value) {
    if (by == Depth) return value.plies().count;
    stop_if_interrupted();
    Prober& prober = tools->local().prober;
    return by == OnlyMoves ? chain_of_only_moves(prober, position, longest_chain)
                           : static_cast<int>(1e6 * risk_in(prober, position));
  };
}

}  // namespace endlore
