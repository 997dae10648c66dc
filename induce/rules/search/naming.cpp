#include "induce/rules/search/naming.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "solver/base/text.hpp"

namespace endlore::rules {
namespace {

/// Equal for formulas that differ only in the order of their lists.
std::string signature_of(const Node& node) {
  if (node.kind == Node::Leaf)
    return fmt::format("{}{}", node.literal.is_positive ? "" : "!", node.literal.column);
  std::vector<std::string> items;
  items.reserve(node.items.size());
  for (const Node& item : node.items) items.push_back(signature_of(item));
  std::ranges::sort(items);
  return fmt::format("({})", joined(items, node.kind == Node::All ? "&" : "|"));
}

int leaves_in(const Node& formula) {
  int leaves = 0;
  for_each_item(formula, [&](const Node& node) { leaves += node.kind == Node::Leaf ? 1 : 0; });
  return leaves;
}

/// An item of `list` as it would stand in a list of this kind that says the same, or just the opposite.
std::string signature_in(Node::Kind kind, const Node& list, const Node& item) {
  return signature_of(list.kind == kind ? item : negated(item));
}

Node common_items(const Node& one, const Node& other) {
  Node common{.kind = one.kind};
  for (const Node& item : one.items) {
    const auto is_same = [&, wanted = signature_of(item)](const Node& its) {
      return signature_in(one.kind, other, its) == wanted;
    };
    if (std::ranges::any_of(other.items, is_same)) common.items.push_back(item);
  }
  return common;
}

std::optional<Node> best_repeat(const Network& network) {
  std::vector<const Node*> lists;
  for (const Node& formula : network.formulas) {
    for_each_item(formula, [&](const Node& node) {
      if (node.items.size() > 1) lists.push_back(&node);
    });
  }
  std::optional<Node> best;
  for (std::size_t one = 0; one < lists.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      Node common = common_items(*lists[other], *lists[one]);
      // Two tests are worth a name only where they already stand alone.
      const bool stands_alone =
          common.items.size() == std::max(lists[one]->items.size(), lists[other]->items.size());
      const int enough = best ? leaves_in(*best) + 1 : stands_alone ? 2 : 3;
      if (common.items.size() > 1 && leaves_in(common) >= enough) best = std::move(common);
    }
  }
  return best;
}

class Writer {
 public:
  Writer(const TestMatrix& matrix, const Network& network, const std::vector<Title>& given,
         const Titles& titles, bool is_flat, Book& book)
      : matrix_(matrix), network_(network), given_(given), titles_(titles), is_flat_(is_flat), book_(book) {}

  void add_case(const Book::Case& one) {
    label_ = one.label;
    book_.cases.push_back({.label = one.label, .mention = mention(one.mention)});
  }

 private:
  /// The book's number for a concept of the network, which is written when it is first mentioned.
  std::size_t mention(std::size_t number) {
    if (const auto found = numbers_.find(number); found != numbers_.end()) return found->second;
    const Node& formula = network_.formulas[number];
    return numbers_[number] =
               add_concept(formula, number < given_.size() ? given_[number] : title_for(formula));
  }

  std::size_t add_concept(const Node& formula, const Title& title) {
    const std::size_t number = book_.concepts.size();
    const bool is_said = is_flat_ && std::ranges::count(book_.concepts, title.text, &Concept::text) > 0;
    book_.concepts.push_back({.name = title.name, .text = title.text, .body = {}, .is_another_way = is_said});
    const bool is_long = is_flat_ && formula.kind == Node::Any && formula.items.size() > most_items_in_a_list;
    Body body = is_long ? in_groups(formula.items, title.name) : body_of(formula, deepest_list);
    book_.concepts[number].body = std::move(body);
    return number;
  }

  /// Too many rules for one list.
  Body in_groups(std::span<const Node> rules, const std::string& name) {
    std::size_t size = 1;
    while (size * most_items_in_a_list < rules.size()) size *= most_items_in_a_list;
    Body list{.kind = Body::Any};
    for (std::size_t start = 0; start < rules.size(); start += size) {
      const std::span<const Node> group = rules.subspan(start, std::min(size, rules.size() - start));
      const Title title{fmt::format("{}-{:c}", name, static_cast<char>('A' + list.items.size())),
                        start == 0 ? "one of the main rules applies" : "one of the rarer rules applies"};
      list.items.push_back(
          group.size() == 1 ? item_of(group.front(), deepest_list - 1)
                            : Body{.kind = Body::IsConcept,
                                   .mention = add_concept(
                                       {.kind = Node::Any, .items = {group.begin(), group.end()}}, title)});
    }
    return list;
  }

  bool is_taken(const std::string& name) const {
    return name == book_.name || std::ranges::count(book_.concepts, name, &Concept::name) > 0 ||
           std::ranges::count(given_, name, &Title::name) > 0 ||
           std::ranges::count(book_.features, name, &Feature::name) > 0;
  }

  Title title_for(const Node& formula) const {
    // Only a test that must hold can stand for the whole. A flat rule falls back on its weightiest
    // alternatives.
    const std::span<const Node> items =
        formula.kind == Node::All ? std::span(formula.items) : std::span<const Node>();
    std::vector<Node> candidates(items.begin(), items.end());
    for (const Node& item : items) {
      if (is_flat_ && !item.items.empty()) candidates.push_back(item.items.front());
    }
    for (const Node& item : candidates) {
      if (item.kind != Node::Leaf || network_.is_mention(item)) continue;
      const std::optional<Title> title = titles_(matrix_.test_of(item.literal), label_);
      if (title && !is_taken(title->name)) return *title;
      // The tests of a flat rule come weightiest first, and a later one would misname it.
      if (title && is_flat_)
        return {unused_name(title->name, [&](const std::string& name) { return is_taken(name); }),
                title->text};
    }
    int number = 1;
    while (is_taken(fmt::format("P{}", number))) ++number;
    return {.name = fmt::format("P{}", number), .text = fmt::format("pattern {} is present", number)};
  }

  bool is_denial(const Node& node) const {
    if (node.kind != Node::Leaf) return false;
    if (network_.is_mention(node)) return !node.literal.is_positive;
    const std::optional<int> yes = true_value(matrix_.feature_of(node.literal));
    return yes && !matrix_.test_of(node.literal).holds_for(*yes);
  }

  Body item_of(const Node& node, int room) {
    return node.is_named ? Body{.kind = Body::IsConcept, .mention = add_concept(node, title_for(node))}
                         : body_of(node, room);
  }

  /// `room` is how deep its lists may nest.
  Body body_of(const Node& node, int room) {
    if (node.kind == Node::Leaf) {
      if (!network_.is_mention(node)) return {.test = matrix_.test_of(node.literal)};
      const Body named{.kind = Body::IsConcept, .mention = mention(network_.mentioned(node))};
      return node.literal.is_positive ? named : Body{.kind = Body::None, .items = {named}};
    }
    // "Not this, and not that" reads better as "none of the following".
    const auto denials = std::ranges::count_if(node.items, [&](const Node& item) { return is_denial(item); });
    const bool gathers =
        node.kind == Node::All && denials > 1 && (room > 1 || denials == std::ssize(node.items));
    Body list{.kind = node.kind == Node::All ? Body::All : Body::Any};
    Body none{.kind = Body::None};
    for (const Node& item : node.items) {
      if (gathers && is_denial(item)) {
        none.items.push_back(body_of(negated(item), 0));
      } else {
        add_item(book_.features, list, item_of(item, room - 1));
      }
    }
    if (gathers) list.items.push_back(none);
    return list.items.size() == 1 ? list.items.front() : list;
  }

  const TestMatrix& matrix_;
  const Network& network_;
  const std::vector<Title>& given_;
  const Titles& titles_;
  bool is_flat_;
  Book& book_;
  std::map<std::size_t, std::size_t> numbers_;
  /// The class whose rules are being named.
  std::size_t label_ = 0;
};

void put_simplest_first(const Network& network, Node& list) {
  std::ranges::stable_sort(list.items, {}, [&](const Node& item) {
    // "Unless" comes last.
    const bool is_exception = network.is_mention(item) && !item.literal.is_positive;
    return std::tuple(is_exception, leaves_in(item), item.kind == Node::Leaf ? item.literal.column : 0);
  });
}

/// By how many errors there would be without each item. The list is one of the network's.
void put_weightiest_first(const TestMatrix& matrix, const Network& network, Node& list) {
  std::vector<std::pair<std::int64_t, Node>> weighed;
  for (Node& item : list.items) {
    Node kept = std::exchange(item, {.kind = list.kind});
    weighed.emplace_back(-errors_of(matrix, network).size(), kept);
    item = std::move(kept);
  }
  std::ranges::stable_sort(weighed, {}, &std::pair<std::int64_t, Node>::first);
  std::ranges::transform(weighed, list.items.begin(), &std::pair<std::int64_t, Node>::second);
}

}  // namespace

void share_repeats(Network& network) {
  while (const std::optional<Node> repeat = best_repeat(network)) {
    const std::size_t column = network.columns + network.formulas.size();
    for (Node& formula : network.formulas) {
      for_each_item(formula, [&](Node& list) {
        if (common_items(*repeat, list).items.size() < repeat->items.size()) return;
        std::erase_if(list.items, [&](const Node& item) {
          return !common_items(*repeat, {.kind = list.kind, .items = {item}}).items.empty();
        });
        list.items.push_back({.literal = {.column = column, .is_positive = list.kind == repeat->kind}});
      });
      formula = tidied(std::move(formula));
    }
    network.formulas.push_back(*repeat);
  }
}

void write_network(const TestMatrix& matrix, const Taste& taste, Network network,
                   const std::vector<Title>& given, const Titles& titles, Book& book) {
  const bool is_flat = taste.form == Taste::Flat;
  for (Node& formula : network.formulas) {
    for_each_item(formula, [&](Node& list) {
      is_flat ? put_weightiest_first(matrix, network, list) : put_simplest_first(network, list);
    });
  }
  burden_of(matrix, taste, network);
  Writer writer(matrix, network, given, titles, is_flat, book);
  book.otherwise = network.otherwise;
  for (const auto& [label, number] : network.cases) {
    const Node& formula = network.formulas[number];
    if (always_holds(formula)) {
      book.otherwise = label;
      break;
    }
    if (!never_holds(formula)) writer.add_case({.label = label, .mention = number});
  }
}

}  // namespace endlore::rules
