#include "induce/endgame/defence/sketches.hpp"

#include <fmt/core.h>

#include "induce/endgame/book/library.hpp"

namespace endlore {
namespace {

/// A sliding diagram is moved to the file that the survey has its pawn on.
Bitboard shifted(Bitboard rectangle, int files) {
  const auto corner = [&](Square square, int edge) {
    return bit(square_at(file_of(square) == edge ? edge : std::clamp(file_of(square) + files, 0, 7),
                         rank_of(square)));
  };
  return bounding_rectangle(corner(first(rectangle), 0) | corner(last(rectangle), 7));
}

void add_zones(const Diagram& diagram, const Survey& survey, Rung& sketch) {
  sketch.slides = diagram.slides();
  const auto pawn =
      std::ranges::find(diagram.places(), Pawn, [](const Diagram::Place& one) { return one.man.role; });
  const int files = sketch.slides ? survey.views(true).pawn_file().value() - file_of(first(pawn->zone)) : 0;
  std::vector<Piece> placed;
  for (const auto& [man, zone] : diagram.places()) {
    if (zone != bounding_rectangle(zone)) throw InputError("each man's zone must be one rectangle");
    const Bitboard rectangle = sketch.slides && man.role == Pawn
                                   ? bounding_rectangle(bit(square_at(0, rank_of(first(zone)))) |
                                                        bit(square_at(7, rank_of(last(zone)))))
                                   : shifted(zone, files);
    const auto number =
        std::ranges::find(survey.men(), man) - survey.men().begin() + std::ranges::count(placed, man);
    std::ranges::copy(survey.vetoes_for(number, rectangle), std::back_inserter(sketch.vetoes));
    placed.push_back(man);
  }
}

Sketch sketch_of(const Goal& goal, const EndingBook& structure, const Survey& survey,
                 const Vocabulary& vocabulary) {
  Rung sketch;
  if (goal.diagram) add_zones(*goal.diagram, survey, sketch);
  const std::vector<rules::Test> tests = plain_tests_of(goal.better.body);
  if (std::ssize(tests) != rules::conditions_in(goal.better.body))
    throw InputError(R"(its rule must be one test, or "all" of some)");
  for (rules::Test test : tests) {
    const std::string& name = structure.attribute(test.feature).name();
    test.feature = &vocabulary.named(name) - vocabulary.attributes().data();
    const std::optional<std::vector<rules::Veto>> vetoes = survey.vetoes_for(test);
    if (!vetoes)
      throw InputError(fmt::format("{} looks more than {} plies ahead, or is the same in all positions", name,
                                   deepest_glance));
    std::ranges::copy(*vetoes, std::back_inserter(sketch.vetoes));
  }
  sketch = survey.completed(std::move(sketch));
  if (is_empty(*sketch.cover & survey.terrain().lost()))
    throw InputError("no position that meets it can be held");
  const bool has_example = goal.example && goal.example->start.turn() != structure.player() &&
                           (!goal.diagram || goal.diagram->fits(goal.example->start.board()));
  const Spot spot = has_example ? survey.terrain().space().spot_of(goal.example->start.board()) : 0;
  const bool is_sound = has_example && has(*sketch.cover, spot) && has(survey.terrain().lost(), spot);
  return {sketch, is_sound ? std::optional(spot) : std::nullopt};
}

}  // namespace

std::optional<EndingBook> structure_for(const Advice& defence,
                                        const std::optional<std::string>& name_or_file) {
  const std::string own = defence.material.name() + "-defence";
  const bool has_own =
      defence.player == Black && std::ranges::count(shipped_structures(), own, &ShippedFile::name) > 0;
  if (name_or_file ? name_or_file == "none" : !has_own) return std::nullopt;
  return naming("structure " + cited(name_or_file.value_or(own)), [&] {
    const auto shipped = std::ranges::find(shipped_structures(), own, &ShippedFile::name);
    AnyBook any = parse_any_book(name_or_file ? read_structure(*name_or_file) : std::string(shipped->json));
    auto* const book = std::get_if<EndingBook>(&any);
    if (book == nullptr || book->target() != Target::Defence || book->player() != defence.player ||
        book->domain().material() != defence.material)
      throw InputError(
          fmt::format("it must be a defence for {} in {}", name_of(defence.player), defence.material.name()));
    return std::move(*book);
  });
}

std::vector<Sketch> sketches_in(const EndingBook& structure, const Survey& survey,
                                const Vocabulary& vocabulary) {
  std::vector<Sketch> sketches;
  for (const Goal& goal : structure.advice()->goals) {
    sketches.push_back(naming("the structure's goal " + cited(goal.better.name),
                              [&] { return sketch_of(goal, structure, survey, vocabulary); }));
  }
  return sketches;
}

}  // namespace endlore
