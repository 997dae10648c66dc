#include "induce/rules/search/frame.hpp"

#include <algorithm>
#include <numeric>

#include "induce/rules/book/book_json.hpp"

namespace endlore::rules {
namespace {

std::string name_for(const Class& one) {
  std::string name = one.name.empty() ? "CLASS" : one.name;
  std::ranges::transform(name, name.begin(), [](unsigned char letter) {
    return letter <= ' ' || letter == '"' ? '-' : std::toupper(letter);
  });
  return name;
}

/// Gives each class but one a concept, in place of a top that says only what they may use.
void add_class_concepts(Frame& frame, const std::vector<std::size_t>& rarest_first,
                        const LearningRequest& request) {
  const Structure::Part top = frame.parts.front();
  std::vector<Structure::Part> givers;
  for (const std::size_t label : rarest_first) {
    if (label == frame.otherwise) continue;
    Structure::Part& part = givers.emplace_back(top);
    part.label = label;
    if (!request.thrift && rarest_first.size() - std::ranges::count(rarest_first, frame.otherwise) == 1)
      break;
    part.text.clear();
    part.name = name_for(request.classes[label]);
    const auto uses_of_name = [&] {
      return std::ranges::count(givers, part.name, &Structure::Part::name) +
             std::ranges::count(frame.parts, part.name, &Structure::Part::name);
    };
    while (uses_of_name() > 1) part.name += "'";
  }
  if (givers.empty()) return;
  frame.parts.erase(frame.parts.begin());
  frame.parts.insert(frame.parts.begin(), givers.begin(), givers.end());
  for (Structure::Part& part : frame.parts) {
    for (std::size_t& number : part.concepts) number += givers.size() - 1;
    for (Structure::Example& example : part.examples) {
      for (auto& given : example.concepts) given.first += givers.size() - 1;
    }
    if (!part.rule) continue;
    for_each_item(*part.rule, [&](Body& item) { item.mention += givers.size() - 1; });
  }
}

}  // namespace

Frame frame_for(const TestMatrix& matrix, const LearningRequest& request) {
  Frame frame{.top = request.name, .parts = request.structure.parts};
  if (frame.parts.empty()) {
    frame.parts.push_back(
        {.name = request.name, .text = "", .features = std::vector<std::size_t>(matrix.features().size())});
    std::iota(frame.parts[0].features.begin(), frame.parts[0].features.end(), 0);
  }
  frame.top = frame.parts.front().name;
  std::vector<std::size_t> rarest_first(request.classes.size());
  std::iota(rarest_first.begin(), rarest_first.end(), 0);
  std::ranges::stable_sort(rarest_first, {},
                           [&](std::size_t label) { return matrix.classes()[label].size(); });
  frame.otherwise = request.otherwise.value_or(rarest_first.back());
  const auto has_class = [](const Structure::Part& part) { return part.label.has_value(); };
  if (std::ranges::none_of(frame.parts, has_class)) {
    if (frame.parts[0].rule || !frame.parts[0].examples.empty())
      throw BookError(R"(the top concept has a rule or examples, so it needs the "class" that it gives)");
    std::vector<std::size_t> present = rarest_first;
    std::erase_if(present, [&](std::size_t label) { return matrix.classes()[label].size() == 0; });
    add_class_concepts(frame, present, request);
  }
  for (std::size_t number = 0; number < frame.parts.size(); ++number) {
    Structure::Part& part = frame.parts[number];
    if (!part.label) continue;
    if (part.text.empty()) part.text = request.classes[*part.label].text;
    frame.cases.push_back({.label = *part.label, .mention = number});
    std::erase(rarest_first, *part.label);
  }
  if (rarest_first.empty())
    throw BookError("every class has a concept. Leave one without, to apply when none holds");
  if (std::ranges::count(rarest_first, frame.otherwise) == 0) frame.otherwise = rarest_first.back();
  if (frame.parts.front().label && frame.parts.front().name == frame.top && frame.cases.size() > 1)
    throw BookError(R"(the top concept has a "class", so no other can have one)");
  return frame;
}

}  // namespace endlore::rules
