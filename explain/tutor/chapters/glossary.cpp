#include "explain/tutor/chapters/glossary.hpp"

#include <fmt/core.h>

#include "explain/moves/ideas/wording.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

/// Notes and theory are finished text, so a term is known by its stem.
constexpr auto stems_of_terms = std::to_array<std::pair<std::string_view, Idea>>({
    {"opposition", Idea::Opposition},
    {"key square", Idea::KeySquare},
    {"zugzwang", Idea::Zugzwang},
    {"shoulder", Idea::Shouldering},
    {"outflank", Idea::Outflanking},
    {"skewer", Idea::Skewer},
    {"perpetual", Idea::PerpetualCheck},
    {"fortress", Idea::Fortress},
});

std::string notes_and_tasks_of(const Chapter& chapter) {
  std::string text;
  for (const Note& note : chapter.model.notes) text += note.text + (note.mistake ? note.mistake->fault : "");
  for (const Drill& drill : chapter.drills) text += drill.task;
  return lowered(text);
}

}  // namespace

void define_terms_in(std::vector<Chapter>& chapters) {
  for (const auto& [stem, idea] : stems_of_terms) {
    for (Chapter& chapter : chapters) {
      const bool is_made_for_it = chapter.kind == Chapter::OfTheory || chapter.kind == Chapter::OfIdea;
      if (is_made_for_it && lowered(chapter.title + chapter.introduction).find(stem) != std::string::npos)
        break;
      if (notes_and_tasks_of(chapter).find(stem) == std::string::npos) continue;
      chapter.introduction += fmt::format(" The notes speak of {}. {}", title_of(idea), definition_of(idea));
      break;
    }
  }
}

}  // namespace endlore
