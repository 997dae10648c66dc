#include "app/cli/inputs/positions.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

#include "app/cli/inputs/terminal.hpp"
#include "solver/base/error.hpp"
#include "solver/base/text.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {
namespace {

void work_on(std::string_view text, const std::string& place,
             const std::function<void(const Position&)>& work) {
  const PositionRecord record = parse_record(text);
  for (const std::string& dropped : record.notes) note(place + dropped);
  work(record.position);
}

/// Lines that end in LF, CRLF or CR. Of a line that is too long for a position, only enough is kept to show
/// that.
class Lines {
 public:
  explicit Lines(std::istream& in) : in_(*in.rdbuf()) {}

  std::optional<std::string> next() {
    constexpr int end = std::char_traits<char>::eof();
    int letter = in_.sbumpc();
    if (follows_return_ && letter == '\n') letter = in_.sbumpc();
    if (letter == end) return std::nullopt;
    std::string line;
    for (; letter != end && letter != '\n' && letter != '\r'; letter = in_.sbumpc()) {
      if (letter == 0)
        throw InputError("it has zero bytes, as UTF-16 and binary files do. Save it as UTF-8 text");
      if (line.size() <= longest_position_text) line += static_cast<char>(letter);
    }
    follows_return_ = letter == '\r';
    return line;
  }

 private:
  std::streambuf& in_;
  bool follows_return_ = false;
};

ExitStatus for_each_line(std::istream& in, const std::string& name, bool json,
                         const std::function<void(const Position&)>& work) {
  ExitStatus status = Done;
  Lines lines(in);
  std::uint64_t number = 0;
  while (std::optional<std::string> line = lines.next()) {
    const std::string place = fmt::format("{}, line {}: ", name, ++number);
    *line = as_typed(std::move(*line));
    if (trimmed(*line).empty() || trimmed(*line).starts_with('#')) continue;
    try {
      work_on(*line, place, work);
    } catch (const InputError& error) {
      status = BadInput;
      if (json) print_json({{"error", place + error.what()}, {"line", number}});
      note(place + error.what());
    }
    // A program at the other end of a pipe may wait for this answer before it sends more.
    if (&in == &std::cin) flush_output();
  }
  return status;
}

}  // namespace

ExitStatus for_each_position(const PositionArguments& arguments,
                             const std::function<void(const Position&)>& work) {
  if (arguments.words.empty() != arguments.file.has_value()) {
    throw InputError(
        "give either one position, as in '8/8/1KP5/3r4/8/8/8/k7 w', or --file with a position on each line");
  }
  if (!arguments.file) {
    work_on(joined(arguments.words, " "), "", work);
    return Done;
  }
  const std::string name = *arguments.file == "-" ? "standard input" : *arguments.file;
  try {
    if (*arguments.file == "-") return for_each_line(std::cin, name, arguments.json, work);
    std::ifstream file(name, std::ios::binary);
    if (!file) throw InputError(std::system_category().message(errno));
    if (std::filesystem::is_directory(name)) throw InputError("it is a directory");
    return for_each_line(file, name, arguments.json, work);
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot read {}: {}", name, error.what()));
  }
}

}  // namespace endlore
