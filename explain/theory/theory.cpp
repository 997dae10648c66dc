#include "explain/theory/theory.hpp"

#include <fmt/core.h>

#include "induce/endgame/book/library.hpp"
#include "induce/rules/book/book_json.hpp"
#include "solver/base/text_file.hpp"

namespace endlore {
namespace {

using Entries = std::vector<std::shared_ptr<const std::array<NamedPosition, 2>>>;

void add_to(Entries& entries, const std::vector<NamedPosition>& positions) {
  for (const NamedPosition& one : positions) {
    auto pair =
        std::make_shared<const std::array<NamedPosition, 2>>(std::array{one, one.with_colors_swapped()});
    const auto same =
        std::ranges::find_if(entries, [&](const auto& old) { return old->front().name == one.name; });
    (same == entries.end() ? entries.emplace_back() : *same) = std::move(pair);
  }
}

const Entries& shipped_entries() {
  static const Entries entries = [] {
    Entries read;
    for (const ShippedFile& file : shipped_theory()) add_to(read, parse_theory(file.json));
    std::ranges::stable_sort(read, {}, [](const auto& pair) { return pair->front().material().men(); });
    return read;
  }();
  return entries;
}

}  // namespace

NamedPosition NamedPosition::with_colors_swapped() const {
  NamedPosition image = *this;
  image.hero = ~hero;
  image.pattern = pattern.with_colors_swapped();
  image.model = model.with_colors_swapped();
  if (way) image.way = way->with_colors_swapped();
  if (objective) image.objective = objective->with_colors_swapped();
  for (std::string* const text : {&image.title, &image.description, &image.plan})
    *text = seen_from_the_other_side(*text);
  for (Limit& limit : image.limits)
    limit = {seen_from_the_other_side(limit.text), limit.position.with_colors_swapped()};
  return image;
}

Theory::Theory() : entries_(shipped_entries()) {}

void Theory::add(const std::vector<NamedPosition>& positions) { add_to(entries_, positions); }

std::vector<const NamedPosition*> Theory::all() const {
  std::vector<const NamedPosition*> found;
  found.reserve(entries_.size());
  for (const auto& pair : entries_) found.push_back(&pair->front());
  return found;
}

const NamedPosition* Theory::find(std::string_view name) const {
  const auto found =
      std::ranges::find_if(entries_, [&](const auto& pair) { return pair->front().name == name; });
  return found == entries_.end() ? nullptr : &(*found)->front();
}

std::vector<const NamedPosition*> Theory::named(std::string_view name) const {
  const std::string wanted = lowered(composed(trimmed(name)));
  if (const NamedPosition* const exact = find(wanted)) return {exact};
  std::vector<const NamedPosition*> like = all();
  std::erase_if(like, [&](const NamedPosition* one) {
    return lowered(one->material().name()) != wanted &&
           lowered(one->material().with_colors_swapped().name()) != wanted &&
           lowered(one->name + " " + one->title).find(wanted) == std::string::npos;
  });
  if (like.empty())
    throw InputError(fmt::format("no position is named {}; `endlore theory` lists them", cited(name)));
  return like;
}

std::vector<const NamedPosition*> Theory::of(Material material) const {
  std::vector<const NamedPosition*> found;
  for (const auto& pair : entries_) {
    for (const NamedPosition& one : *pair) {
      if (one.material() == material) found.push_back(&one);
    }
  }
  return found;
}

std::vector<const NamedPosition*> Theory::matching(const Position& position) const {
  std::vector<const NamedPosition*> found = of(Material(position.board()));
  std::erase_if(found,
                [&](const NamedPosition* one) { return one->is_lesson || !one->pattern.matches(position); });
  return found;
}

Theory load_theory(const std::vector<std::string>& paths) {
  Theory theory;
  for (const std::string& path : paths)
    theory.add(naming("theory " + cited(path),
                      [&] { return parse_theory(bytes_of(path, rules::largest_book_bytes)); }));
  return theory;
}

}  // namespace endlore
