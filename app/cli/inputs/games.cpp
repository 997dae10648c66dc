#include "app/cli/inputs/games.hpp"

#include <fmt/core.h>

#include <cmath>
#include <fstream>
#include <iostream>

#include "app/cli/inputs/terminal.hpp"
#include "explain/text/prose.hpp"
#include "solver/base/error.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

/// A file that can be read twice, and is open only meanwhile. What comes through a pipe is first copied to a
/// file that has no name.
class Rereadable {
 public:
  explicit Rereadable(const std::string& path)
      : name(path == "-" ? "standard input" : path), path_(path == "-" ? "/dev/stdin" : path) {
    if (path != "-" && std::filesystem::is_directory(path))
      throw InputError(fmt::format("cannot read {}: it is a directory", name));
    std::ifstream file = opened();
    if (path != "-" && std::filesystem::is_regular_file(path)) return;
    scratch_.reset(std::tmpfile());
    path_ = scratch_ ? fmt::format("/proc/self/fd/{}", fileno(scratch_.get())) : "";
    std::ofstream copy(path_, std::ios::binary);
    if (file.peek() != std::char_traits<char>::eof()) copy << file.rdbuf();
    if (!copy.flush())
      throw EnvironmentError(fmt::format("cannot keep a temporary copy of {}; save it as a file", name));
  }

  void for_each_text(const std::function<void(const PgnText&)>& visit) const {
    std::ifstream file = opened();
    PgnSplitter splitter(file);
    while (const std::optional<PgnText> text = naming("cannot read " + name, [&] { return splitter.next(); }))
      visit(*text);
  }

  std::string name;

 private:
  std::ifstream opened() const {
    std::ifstream file(path_, std::ios::binary);
    if (!file)
      throw InputError(fmt::format("cannot read {}: {}", name, std::system_category().message(errno)));
    return file;
  }

  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> scratch_{nullptr, std::fclose};
};

void add_unsolved(Position position, const PgnLine& line, bool with_variations, Referee& referee,
                  std::set<Material>& materials) {
  for (const PgnMove& played : line) {
    if (count(position.board().occupied()) == 5 && referee.source_of(position) == Referee::ToSolve)
      materials.insert(Material(position.board()).normal());
    for (const PgnLine& variation : with_variations ? played.variations : std::vector<PgnLine>())
      add_unsolved(position, variation, true, referee, materials);
    position = played.made_in(position);
  }
}

void settle_missing_tables(const GameArguments& arguments, const std::vector<Rereadable>& files,
                           Referee& referee, bool with_variations) {
  std::set<Material> materials;
  std::uint64_t games = 0;
  for (const Rereadable& file : files) {
    file.for_each_text([&](const PgnText& text) {
      try {
        const std::optional<PgnGame> game = parse_game(text);
        games += game ? 1 : 0;
        if (game) add_unsolved(game->start, game->moves, with_variations, referee, materials);
      } catch (const InputError&) {
        ++games;
      }
    });
  }
  if (games < 2) return;
  if (!arguments.solve) referee.solve_no_five_men();
  if (materials.empty()) return;
  const std::vector<SolvingStep> missing = referee.missing_for(materials);
  std::vector<std::string> names;
  names.reserve(missing.size());
  for (const SolvingStep& step : missing) names.push_back(step.id.material().name());
  note(
      fmt::format("these games need {} of five men that {} not stored: {}. Solving takes about {:.0f} "
                  "seconds. {}",
                  number_of(names.size(), "table"), names.size() == 1 ? "is" : "are", joined(names, ", "),
                  std::ceil(seconds_for(missing, best_instruction_set(), 1)),
                  arguments.solve ? "Each is solved when it is reached."
                                  : "Their positions are left out; --solve solves them."));
}

}  // namespace

ExitStatus for_each_game(const GameArguments& arguments, Referee& referee, const GameVisitor& visitor) {
  const std::vector<Rereadable> files(arguments.files.begin(), arguments.files.end());
  settle_missing_tables(arguments, files, referee, visitor.reads_variations);
  ExitStatus status = Done;
  for (const Rereadable& file : files) {
    bool has_games = false;
    file.for_each_text([&](const PgnText& text) {
      try {
        std::optional<PgnGame> game = parse_game(text);
        has_games = has_games || game;
        game ? visitor.game(*game, text) : visitor.other(text, std::nullopt);
      } catch (const InputError& error) {
        const std::string message =
            fmt::format("{}, game {} (line {}): {}", file.name, text.number, text.line, error.what());
        note(message);
        visitor.other(text, message);
        has_games = true;
        status = BadInput;
      }
    });
    if (has_games) continue;
    note(file.name + " has no games");
    status = BadInput;
  }
  return status;
}

}  // namespace endlore
