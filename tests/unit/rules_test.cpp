#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <numeric>
#include <random>

#include "induce/rules/book_json.hpp"
#include "induce/rules/evaluation.hpp"
#include "induce/rules/id3.hpp"
#include "induce/rules/learner.hpp"
#include "solver/chess/text.hpp"
#include "tests/support/refusal.hpp"

using namespace endlore::rules;
using endlore::testing::check_refused;
using Row = std::span<const Examples::Cell>;

namespace {

Examples random_examples(std::uint64_t seed, int size, const std::function<std::size_t(Row)>& label_of) {
  Examples examples(
      {{.name = "a"},
       {.name = "b"},
       {.name = "c"},
       {.name = "number", .type = Feature::Integer, .low = -5, .high = 20},
       {.name = "colour", .type = Feature::Named, .high = 2, .value_names = {"red", "green", "blue"}}},
      3);
  std::mt19937_64 random(seed);
  for (int example = 0; example < size; ++example) {
    std::vector<Examples::Cell> row;
    for (const Feature& feature : examples.features())
      row.push_back(static_cast<Examples::Cell>(
          feature.low + static_cast<int>(random() % (feature.high - feature.low + 1))));
    examples.add(row, label_of(row));
  }
  return examples;
}

/// Ten conditions as a book: two cases, two named rules, and six tests.
std::size_t planted(Row row) {
  if ((row[0] == 1 && row[3] > 7) || (row[1] == 0 && row[4] == 2)) return 0;
  return row[2] == 1 && row[3] < 2 ? 2 : 1;
}

std::vector<Leaf> tree_of(const Examples& examples, std::size_t most_leaves) {
  std::vector<std::size_t> order(examples.size());
  std::iota(order.begin(), order.end(), 0);
  const TestMatrix matrix(examples, order);
  return grow_tree(matrix, matrix.classes(), most_leaves);
}

Book learned(const Examples& examples, int most_conditions) {
  return learn_rules(examples, {.name = "TOP",
                                .classes = {{"x", "it is x"}, {"y", "it is y"}, {"z", "it is z"}},
                                .otherwise = 1,
                                .budget = {.most_conditions = most_conditions, .effort = 2'000}});
}

int errors_of(const Book& book, const Examples& examples) {
  int errors = 0;
  for (std::size_t example = 0; example < examples.size(); ++example) {
    const auto measure = [&](std::size_t feature) {
      const auto column = std::ranges::find(examples.features(), book.features[feature].name, &Feature::name);
      return examples.row(example)[column - examples.features().begin()];
    };
    errors += Evaluation(book, measure).label() == examples.label(example) ? 0 : 1;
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
  const Examples examples = random_examples(1, 500, [](Row row) { return row[3] > 11 ? 1 : 0; });
  const std::vector<Leaf> leaves = tree_of(examples, 100);
  REQUIRE(leaves.size() == 2);
  CHECK(leaves[0].majority() != leaves[1].majority());
}

TEST_CASE("ID3 fits any classes without clashes, parity among them") {
  CHECK(rc::check([](std::uint64_t seed) {
    const auto arbitrary = [&](Row row) {
      return (seed >> (((row[0] ^ row[1] ^ row[2]) * 26) + row[3] + 5)) % 3;
    };
    std::int64_t right = 0;
    for (const Leaf& leaf : tree_of(random_examples(seed, 200, arbitrary), 1000))
      right += leaf.examples[leaf.majority()].size();
    RC_ASSERT(right == 200);
  }));
}

TEST_CASE("the learner recovers planted rules, and through noise") {
  const Examples unseen = random_examples(2, 3000, planted);
  const Book book = learned(random_examples(1, 3000, planted), 60);
  CHECK(errors_of(book, unseen) == 0);
  CHECK(book.conditions() <= 10);

  std::mt19937_64 noise(3);
  const Examples noisy =
      random_examples(1, 3000, [&](Row row) { return noise() % 20 == 0 ? noise() % 3 : planted(row); });
  CHECK(errors_of(learned(noisy, 10), unseen) == 0);
}

TEST_CASE("a book keeps to its budget and to short lists, and survives JSON") {
  const Examples examples =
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
      {R"("version": 1)", R"("version": 7)", "format version 7, and this endlore reads up to version 1"},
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
