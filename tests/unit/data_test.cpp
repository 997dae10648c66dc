#include <doctest/doctest.h>
#include <fmt/core.h>
#include <rapidcheck.h>

#include <map>
#include <random>

#include "explain/books/formats/formats.hpp"
#include "induce/data/formats.hpp"
#include "induce/data/induction.hpp"
#include "induce/data/matching.hpp"
#include "induce/rules/book/book_json.hpp"
#include "solver/base/error.hpp"

using namespace endlore;
using namespace endlore::data;

namespace {

struct RandomTable {
  std::string text = "bit,name,number,class\n";
  /// What any learner must get wrong, counted plainly.
  std::uint64_t least_errors = 0;
};

RandomTable random_table(std::uint64_t seed, int rows, bool has_gaps) {
  std::mt19937_64 random(seed);
  const auto cell = [&](const std::string& value) { return has_gaps && random() % 8 == 0 ? "?" : value; };
  RandomTable table;
  std::map<std::string, std::array<int, 3>> groups;
  for (int row = 0; row < rows; ++row) {
    std::string values = cell(std::to_string(random() % 2));
    values += "," + cell(fmt::format("v{}", random() % 12));
    values += "," + cell(fmt::format("{}.5", static_cast<int>(random() % 9) - 4));
    const std::size_t label = random() % 3;
    table.text += fmt::format("{},c{}\n", values, label);
    ++groups[values][label];
  }
  for (const auto& [values, counts] : groups)
    table.least_errors += counts[0] + counts[1] + counts[2] - std::ranges::max(counts);
  return table;
}

/// By the book as it is saved, on the rows as they are written.
std::uint64_t errors_when_reopened(const rules::Book& learned, const Sheet& sheet) {
  const rules::Book book = rules::parse_book(rules::to_json(learned));
  const Matching matching(book, sheet, std::nullopt, std::nullopt);
  std::uint64_t errors = 0;
  for (std::size_t row = 0; row < sheet.size(); ++row) {
    rules::Evaluation evaluation(book, [&](std::size_t feature) { return matching.value(row, feature); });
    errors += evaluation.label() == matching.label(row) ? 0 : 1;
  }
  return errors;
}

}  // namespace

TEST_CASE("an exact tree is wrong only on clashes") {
  CHECK(rc::check([](std::uint64_t seed) {
    const RandomTable table = random_table(seed, 1 + static_cast<int>(seed % 60), false);
    const TrainingSet set = training_set_of(read_csv(table.text, {.is_header_certain = true}), {});
    for (const Method method : {Method::Id3, Method::Acls, Method::Assistant})
      RC_ASSERT(induce(set, {.method = method, .prunes = false}).book.verification->errors() ==
                table.least_errors);
  }));
}

TEST_CASE("a saved book makes the errors that it reports, also with missing values") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const Sheet sheet =
        read_csv(random_table(seed, 4 + static_cast<int>(seed), true).text, {.is_header_certain = true});
    const TrainingSet set = training_set_of(sheet, {});
    for (const Method method : {Method::Id3, Method::Acls, Method::Assistant, Method::Structured}) {
      if (method == Method::Structured && seed % 20 != 5) continue;
      CAPTURE(seed);
      const rules::Book book = induce(set, {.method = method}).book;
      CHECK(errors_when_reopened(book, sheet) == book.verification->errors());
      CHECK(to_text(WordedBook(book), "", Ink::Plain).find("training example") != std::string::npos);
    }
  }
}

TEST_CASE("a damaged data file is read or refused, and nothing worse") {
  const std::string rows = "1,\"a,b\",2.5,yes\n0,c,?,no\n1,c,-1e3,no\n";
  const std::string arff =
      "@relation r\n@attribute x {0,1}\n@attribute 'y z' string\n@attribute n real\n@attribute c "
      "{yes,no}\n@data\n{0 1, 3 no}\n";
  const std::string names = "yes, no.\nx: 0, 1.\ny: discrete 4. | A comment\nn: continuous.\n";
  std::mt19937_64 random(1);
  const auto damaged = [&](std::string text) {
    constexpr std::string_view letters = "\"',;{}@%|:.\\? \n0";
    for (int edit = 0; edit < 2; ++edit)
      text.replace(random() % text.size(), random() % 3, random() % 2, letters[random() % letters.size()]);
    return text + "\n";
  };
  const auto read_c45 = [&] {
    Sheet sheet = read_names(damaged(names)).value_or(Sheet());
    if (!sheet.columns.empty()) add_c45_rows(damaged("1,a,2.5,yes.\n0,c,?,no\n"), 1, sheet);
    return sheet;
  };
  std::array<int, 2> outcomes{};
  for (int round = 0; round < 3'000; ++round) {
    try {
      const Sheet sheet = round % 3 == 0   ? read_csv(damaged("x,y,n,c\n" + rows), {})
                          : round % 3 == 1 ? read_arff(damaged(arff + rows))
                                           : read_c45();
      CHECK(induce(training_set_of(sheet, {}), {}).book.verification->examples() <= sheet.size());
      ++outcomes[0];
    } catch (const InputError&) {
      ++outcomes[1];
    }
  }
  CHECK(std::ranges::min(outcomes) > 300);
}
