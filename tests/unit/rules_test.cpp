#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <map>
#include <random>

#include "induce/rules/book/book_json.hpp"
#include "induce/rules/book/evaluation.hpp"
#include "induce/rules/examples/clashes.hpp"
#include "induce/rules/search/learner.hpp"
#include "induce/rules/trees/tree_learners.hpp"
#include "solver/base/text.hpp"
#include "tests/support/refusal.hpp"

using namespace endlore::rules;
using endlore::testing::check_refused;
using Row = std::span<const int>;

namespace {

Dataset random_examples(std::uint64_t seed, int size, const std::function<std::size_t(Row)>& label_of) {
  Dataset examples{.features = {{.name = "a"},
                                {.name = "b"},
                                {.name = "c"},
                                {.name = "number", .type = Feature::Integer, .low = -5, .high = 20},
                                {.name = "colour",
                                 .type = Feature::Named,
                                 .high = 2,
                                 .value_names = {"red", "green", "blue"}}},
                   .classes = 3};
  std::mt19937_64 random(seed);
  for (int example = 0; example < size; ++example) {
    std::vector<int> row;
    row.reserve(examples.features.size());
    for (const Feature& feature : examples.features)
      row.push_back(feature.low + static_cast<int>(random() % feature.size()));
    examples.add([&](std::size_t feature) { return row[feature]; }, label_of(row));
  }
  return examples;
}

/// Ten conditions as a book: two cases, two named rules, and six tests.
std::size_t planted(Row row) {
  if ((row[0] == 1 && row[3] > 7) || (row[1] == 0 && row[4] == 2)) return 0;
  return row[2] == 1 && row[3] < 2 ? 2 : 1;
}

Tree tree_of(const Dataset& examples, std::size_t most_tests) {
  return grow_tree(examples, examples.all_rows(), Branching::BySubset, most_tests);
}

Book learned(const Dataset& examples, int most_conditions, std::vector<std::size_t> newcomers = {}) {
  return learn_rules(examples, {.name = "TOP",
                                .classes = {{"x", "it is x"}, {"y", "it is y"}, {"z", "it is z"}},
                                .otherwise = 1,
                                .most_conditions = most_conditions,
                                .thrift = Thrift{.errors_for_a_condition = 0.5},
                                .newcomers = std::move(newcomers)});
}

int errors_of(const Book& book, const Dataset& examples) {
  int errors = 0;
  for (RowNumber row = 0; row < examples.size(); ++row) {
    const auto measure = [&](std::size_t feature) {
      const auto column = std::ranges::find(examples.features, book.features[feature].name, &Feature::name);
      return examples.value(column - examples.features.begin(), row);
    };
    errors += std::cmp_equal(Evaluation(book, measure).label(), examples.labels[row]) ? 0 : 1;
  }
  return errors;
}

constexpr std::string_view small_book =
    R"({"format": "endlore-book", "version": 1, "domain": "d", "target": "t",
  "classes": [{"name": "yes"}, {"name": "no"}],
  "attributes": [{"name": "n", "type": "integer", "low": 0, "high": 9}],
  "concepts": [{"name": "TOP", "cases": [{"class": "yes", "concept": "A"}], "otherwise": "no"},
    {"name": "A", "rule": {"all": [{"attribute": "n", "at_least": 2}, {"none": [{"concept": "B"}]}]}},
    {"name": "B", "rule": {"attribute": "n", "is": 5}}]})";

}  // namespace

TEST_CASE("ID3 finds an integer threshold with one split") {
  const Dataset examples = random_examples(1, 500, [](Row row) { return row[3] > 11 ? 1 : 0; });
  const Tree tree = tree_of(examples, 100);
  REQUIRE(tree.size() == 3);
  CHECK(tree[0].test == Test{.feature = 3, .low = -5, .high = 11});
  CHECK(tree[1].label != tree[2].label);
}

TEST_CASE("a tree under a limit makes the splits that gain most") {
  // Where `a` fails, `b` matters in few rows. Where it holds, `c` matters in all.
  const Dataset examples = random_examples(1, 2000, [](Row row) {
    return row[0] == 1 ? row[2] : row[1] == 1 && row[3] == 0 ? 0 : 2;
  });
  std::vector<std::size_t> tested;
  for (const TreeNode& node : tree_of(examples, 2)) {
    if (!node.is_leaf()) tested.push_back(node.test.feature);
  }
  CHECK(tested == std::vector<std::size_t>{0, 2});
}

TEST_CASE("clashes are the groups of equal rows that differ in class") {
  CHECK(rc::check([](std::uint64_t seed) {
    std::mt19937_64 noise(seed);
    const Dataset examples = random_examples(seed, 150, [&](Row) { return noise() % 2; });
    std::map<std::vector<int>, Group> by_values;
    for (const RowNumber row : examples.all_rows()) {
      std::vector<int> values(examples.features.size());
      for (std::size_t feature = 0; feature < values.size(); ++feature)
        values[feature] = examples.value(feature, row);
      by_values[values].push_back(row);
    }
    std::vector<Group> expected;
    for (const auto& [values, rows] : by_values) {
      if (minority_of(examples, rows) > 0) expected.push_back(rows);
    }
    std::ranges::sort(expected);
    RC_ASSERT(clashes_in(examples, examples.all_rows()) == expected);
  }));
}

TEST_CASE("ID3 fits any classes without clashes, parity among them") {
  CHECK(rc::check([](std::uint64_t seed) {
    const auto arbitrary = [&](Row row) {
      return (seed >> (((row[0] ^ row[1] ^ row[2]) * 26) + row[3] + 5)) % 3;
    };
    std::uint64_t right = 0;
    for (const TreeNode& node : tree_of(random_examples(seed, 200, arbitrary), 1000))
      right += node.is_leaf() ? node.examples - node.errors : 0;
    RC_ASSERT(right == 200U);
  }));
}

TEST_CASE("the learner recovers planted rules, and through noise") {
  const Dataset unseen = random_examples(2, 3000, planted);
  const Book book = learned(random_examples(1, 3000, planted), 60);
  CHECK(errors_of(book, unseen) == 0);
  CHECK(book.conditions() <= 10);

  std::mt19937_64 noise(3);
  const Dataset noisy =
      random_examples(1, 3000, [&](Row row) { return noise() % 20 == 0 ? noise() % 3 : planted(row); });
  CHECK(errors_of(learned(noisy, 10), unseen) == 0);
}

TEST_CASE("a feature that is added never makes the rules worse") {
  for (const std::uint64_t seed : {1, 2}) {
    Dataset examples =
        random_examples(seed, 1500, [](Row row) { return ((row[3] + 5) / 3 + row[4] + row[0]) % 3; });
    const auto cost_of = [&](const Book& book) {
      return (2 * errors_of(book, examples)) + book.conditions();
    };
    const int before = cost_of(learned(examples, 25));
    // It is a good start on one class, and leads nowhere.
    examples.features.push_back({.name = "lure"});
    Codes& lure = examples.columns.emplace_back();
    for (RowNumber row = 0; row < examples.size(); ++row)
      lure.push_back((examples.labels[row] == 0) == (row % 3 != 0) ? 1 : 0);
    CHECK(cost_of(learned(examples, 25, {5})) <= before);
  }
}

TEST_CASE("a book keeps to its budget and to short lists, and survives JSON") {
  const Dataset examples =
      random_examples(4, 1000, [](Row row) { return ((row[3] + 5) / 3 + row[4] + row[0]) % 3; });
  for (const int most : {1, 2, 5, 20, 90}) {
    const Book book = learned(examples, most);
    CHECK(book.conditions() <= most);
    for (const Concept& one : book.concepts)
      for_each_item(one.body, [](const Body& item) { CHECK(item.items.size() <= 7); });
    const Book read = parse_book(to_json(book));
    CHECK(to_json(read) == to_json(book));
    CHECK(errors_of(read, examples) == errors_of(book, examples));
  }
}

TEST_CASE("a book that was written by hand is measured and applied") {
  const Book book = parse_book(small_book);
  CHECK(book.conditions() == 4);
  CHECK(book.tests() == 2);
  CHECK(book.rules() == 3);
  CHECK(book.levels() == 3);
  std::string classes;
  for (int n = 0; n < 7; ++n)
    classes += book.classes[Evaluation(book, [&](std::size_t) { return n; }).label()].name.front();
  CHECK(classes == "nnyyyny");
}

TEST_CASE("a faulty book is refused with the place and the cause") {
  const std::vector<std::array<std::string, 3>> rows{
      {R"("version": 1)", R"("version": 7)", "format version 7, and this endlore reads up to version 2"},
      {"at_least", "atleast", R"(concepts[1].rule.all[0] cannot have the key "atleast")"},
      {R"("is": 5)", R"("is": 50)", "concepts[2].rule.is must be a whole number from 0 to 9"},
      {R"({"concept": "B"})", R"({"concept": "C"})", R"(is "C", which is not one of the concepts)"},
      {R"({"attribute": "n", "is": 5})", R"({"concept": "A"})", "defined by itself"},
      {R"({"concept": "B"})", R"({"any": [{"any": []}]})", "nests lists more than 3 deep"},
      {R"("name": "B")", R"("name": "A")", "repeats the name"},
      {R"("target": "t")", R"("target": "\u001b[2J")", "plain text"},
      {R"("d")", std::string(100'000, '['), "nest more than 32 deep"},
      {R"("d")", "d", "not JSON"}};
  for (const auto& [right, wrong, cause] : rows) {
    std::string text(small_book);
    endlore::replace_all(text, right, wrong);
    check_refused<BookError>(cause, [&] { parse_book(text); });
  }
}
