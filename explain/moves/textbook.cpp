#include "explain/moves/textbook.hpp"

#include <fmt/core.h>

#include "explain/text/prose.hpp"

namespace endlore {
namespace {

/// Best play is followed for so many plies, and after a mistake for fewer.
constexpr std::size_t theory_horizon = 24;
constexpr std::size_t horizon_of_a_mistake = 8;

/// A named position, and the way there.
struct Sighting {
  const NamedPosition* entry;
  Line way;
};

const NamedPosition* entry_for(const Case& one, const Position& position, Color hero) {
  const std::vector<const NamedPosition*> found = textbook_positions(one, position);
  const auto his = std::ranges::find(found, hero, &NamedPosition::hero);
  return his == found.end() ? nullptr : *his;
}

std::optional<Sighting> first_on(const Case& one, const Line& line, Color hero) {
  for (std::size_t ply = 1; ply <= line.moves.size(); ++ply) {
    if (const NamedPosition* const entry = entry_for(one, line.first(ply).end(), hero))
      return Sighting{entry, line.first(ply)};
  }
  return std::nullopt;
}

/// By the mover's best moves, with one before the others.
std::vector<Move> keeping_moves_of(const Ruling& ruling, std::optional<Move> favourite = std::nullopt) {
  std::vector<Move> moves;
  for (const RuledMove& rated : ruling.moves) {
    if (ruling.keeps(rated)) moves.push_back(rated.move);
  }
  std::ranges::stable_partition(moves, [&](Move move) { return move == favourite; });
  return moves;
}

/// A defender has many moves that are as good, so he is shown only a set-up that he can take up at once, or
/// force on his next move.
std::optional<Sighting> refuge_in(const Case& one, const Position& position, const std::vector<Move>& moves) {
  const Color defender = position.turn();
  for (const Move move : moves) {
    if (std::optional<Sighting> found = first_on(one, {position, {move}}, defender)) return found;
  }
  for (const Move move : moves) {
    const Position after = position.after(move);
    std::optional<Sighting> example;
    const auto is_answered = [&](Move reply) {
      const Position next = after.after(reply);
      if (after.is_conversion(reply) || one.oracle.result(next) == Result::Win) return true;
      return std::ranges::any_of(next.legal_moves(), [&](Move answer) {
        const NamedPosition* const entry = entry_for(one, next.after(answer), defender);
        if (entry != nullptr && !example) example = {entry, {position, {move, reply, answer}}};
        return entry != nullptr && entry == example->entry;
      });
    };
    if (std::ranges::all_of(after.legal_moves(), is_answered) && example) return example;
  }
  return std::nullopt;
}

std::optional<Sighting> heading_of(const Case& one, const Ruling& ruling, Move move, std::size_t plies) {
  if (ruling.value != Value::draw())
    return first_on(one, best_play(one.referee, ruling, move, plies), ruling.winner());
  const std::vector<const NamedPosition*> known = one.books.theory().of(Material(ruling.position().board()));
  const bool has_refuge = std::ranges::any_of(known, [&](const NamedPosition* entry) {
    return !entry->is_lesson && entry->result == Result::Draw && entry->hero == ruling.mover();
  });
  return has_refuge ? refuge_in(one, ruling.position(), keeping_moves_of(ruling, move)) : std::nullopt;
}

/// One whose model line has the position, once it has passed through the pattern.
const NamedPosition* source_of(const Case& one) {
  for (const NamedPosition* const entry : one.books.theory().of(Material(one.position().board()))) {
    bool has_matched = false;
    for (Position now = entry->model.line.start; const Move move : entry->model.line.moves) {
      if (entry->is_lesson || now.is_conversion(move)) break;
      has_matched = has_matched || entry->pattern.matches(now);
      now = now.after(move);
      if (has_matched && key_of(now) == key_of(one.position()) &&
          one.oracle.result_for(entry->hero, one.position()) == entry->result)
        return entry;
    }
  }
  return nullptr;
}

/// Those that keep the result, and to the proved way of a defence.
std::vector<Move> moves_of_plan(const Case& one, const NamedPosition& entry) {
  if (!entry.way || entry.result != Result::Draw || entry.hero != one.mover()) return {};
  std::vector<Move> moves = keeping_moves_of(one);
  std::erase_if(moves,
                [&](Move move) { return !entry.way->matches(one.position().after(move), move.arrives); });
  // A king that is in place stays there.
  std::ranges::stable_partition(moves, [](Move move) { return move.arrives != King; });
  return moves;
}

std::string plan_of(const NamedPosition& entry) {
  return fmt::format("The plan for {}: {}", name_of(entry.hero), entry.plan);
}

void note_name(const NamedPosition& entry, Explanation& explanation) {
  if (std::ranges::count(explanation.theory, entry.name) == 0) explanation.theory.push_back(entry.name);
}

void describe_here(const Case& one, const std::vector<const NamedPosition*>& entries,
                   Explanation& explanation) {
  const NamedPosition& entry = *entries.front();
  const Marks men{one.position().board().men(entry.hero)};
  std::vector<std::string> titles;
  for (const NamedPosition* const each : entries) {
    note_name(*each, explanation);
    titles.push_back(each->title);
  }
  explanation.open(fmt::format("This is a textbook case: {}.", joined(titles, ", and also ")), men);
  explanation.append(entry.description, men);
  explanation.append(plan_of(entry), men);
  std::vector<Move> moves = moves_of_plan(one, entry);
  constexpr std::size_t most_listed = 4;
  if (moves.empty() || moves.size() > most_listed || std::ssize(moves) == one.keeping_moves()) return;
  std::vector<std::string> names;
  std::ranges::transform(moves, std::back_inserter(names), [&](Move move) { return one.name(move); });
  explanation.append(fmt::format("{} keep{} to it.", listed(names, "and"), names.size() == 1 ? "s" : ""),
                     {0, std::move(moves)});
}

void describe_heading(const Sighting& sighting, Explanation& explanation) {
  const auto& [entry, way] = sighting;
  note_name(*entry, explanation);
  explanation.evidence.push_back(way);
  explanation.open(way.moves.size() == 1
                       ? fmt::format("{} reaches a textbook case: {}.", way.in_san().front(), entry->title)
                       : fmt::format("{} heads for a textbook case, {}: {}.",
                                     entry->result == Result::Win ? "Best play" : name_of(entry->hero),
                                     entry->title, way.text()),
                   marks_of(way));
  explanation.append(entry->description, marks_of(way));
  explanation.append(plan_of(*entry), marks_of(way));
}

bool table_speaks(const Case& one) {
  return one.is_in_tables && !one.moves.empty() && one.at_stake == one.value.result() &&
         !one.referee.is_in_files(one.position());
}

}  // namespace

std::vector<const NamedPosition*> textbook_positions(const Case& one, const Position& position) {
  std::vector<const NamedPosition*> found = one.books.theory().matching(position);
  std::erase_if(found, [&](const NamedPosition* entry) {
    return !position.has_legal_move() || !one.referee.knows_result(position) ||
           one.referee.oracle_for(position).result_for(entry->hero, position) != entry->result;
  });
  return found;
}

void add_theory(const Case& one, Move move, Explanation& explanation) {
  if (!one.is_in_tables || one.at_stake != one.value.result()) return;
  if (const auto entries = textbook_positions(one, one.position()); !entries.empty())
    return describe_here(one, entries, explanation);
  if (const NamedPosition* const source = source_of(one)) {
    note_name(*source, explanation);
    explanation.open(fmt::format("This comes about in a textbook case, {}.", source->title));
    return explanation.append(plan_of(*source));
  }
  if (!table_speaks(one)) return;
  const std::optional<Sighting> sighting = heading_of(one, one, move, theory_horizon);
  if (sighting && std::ranges::count(explanation.theory, sighting->entry->name) == 0)
    describe_heading(*sighting, explanation);
}

void add_missed_theory(const Case& one, Move wrong, Explanation& explanation) {
  if (!table_speaks(one)) return;
  if (const NamedPosition* const entry = entry_for(one, one.position(), one.mover())) {
    note_name(*entry, explanation);
    explanation.open(fmt::format("{} strays from a textbook case, {}.", one.name(wrong), entry->title),
                     marks_of(wrong));
  } else if (const std::optional<Sighting> missed = heading_of(one, one, one.best(), horizon_of_a_mistake)) {
    note_name(*missed->entry, explanation);
    explanation.evidence.push_back(missed->way);
    explanation.open(
        fmt::format("{} misses a textbook case, {}, which {} {}.", one.name(wrong), missed->entry->title,
                    missed->way.text(), missed->way.moves.size() == 1 ? "reaches" : "leads to"),
        marks_of(missed->way));
    explanation.append(plan_of(*missed->entry), marks_of(missed->way));
  }
  const Position after = one.position().after(wrong);
  if (!after.has_legal_move() || !one.referee.knows_depth(after)) return;
  const NamedPosition* allowed = entry_for(one, after, ~one.mover());
  if (allowed == nullptr) {
    const Ruling replies = one.after(wrong);
    const std::optional<Sighting> ahead = heading_of(one, replies, replies.best(), horizon_of_a_mistake);
    if (!ahead) return;
    allowed = ahead->entry;
  }
  note_name(*allowed, explanation);
  explanation.append(fmt::format("{} lets {} reach a textbook case, {}.", one.name(wrong),
                                 name_of(~one.mover()), allowed->title),
                     marks_of(wrong));
}

TextbookHint textbook_hint(const Case& one) {
  if (!table_speaks(one) || one.at_stake == Result::Loss) return {"", one.best()};
  if (const NamedPosition* const entry = entry_for(one, one.position(), one.mover())) {
    const std::vector<Move> moves = moves_of_plan(one, *entry);
    return {fmt::format("This is a textbook case: {}. {}", entry->title, entry->plan),
            moves.empty() ? one.best() : moves.front()};
  }
  const std::optional<Sighting> ahead = heading_of(one, one, one.best(), horizon_of_a_mistake);
  if (!ahead) return {"", one.best()};
  return {fmt::format("Head for a textbook case, {}. {}", ahead->entry->title, ahead->entry->description),
          ahead->way.moves.front()};
}

}  // namespace endlore
