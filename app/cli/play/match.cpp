#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/own.hpp"
#include "app/cli/inputs/positions.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "app/json/books.hpp"
#include "app/json/tutor.hpp"
#include "explain/text/prose.hpp"
#include "induce/endgame/advice/play/match.hpp"
#include "induce/endgame/book/library.hpp"
#include "solver/base/error.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {
namespace {

struct MatchArguments : PositionArguments {
  std::string book;
  std::optional<int> max_moves;
  std::optional<int> lookahead;
  bool fifty_moves = false;

  void declare(const Options& options) {
    add_book(options, &book);
    add_positions(options);
    options
        .add("--max-moves", &max_moves, "Abandon a game after this many (default: 150, or 50 for a defence)")
        .takes_number(1, 9999);
    options.add("--lookahead", &lookahead, "How many moves a page of stages looks ahead (default: 4)")
        .takes_number(1, longest_lookahead);
    options.flag("--fifty-moves", &fifty_moves, "Let the fifty-move rule and a third repetition draw");
  }
};

std::string unproved_in(const MatchGame& game) {
  return game.unproved.count == 0 ? "" : fmt::format(", {} unproved", number_of(game.unproved.count, "move"));
}

void print_game(const MatchArguments& arguments, const MatchGame& game) {
  const std::string_view outcome = std::array{"won", "spoilt", "abandoned"}[game.outcome];
  if (arguments.json) {
    Json json = json_of_play(game.line);
    json.update({{"outcome", outcome},
                 {"law", json_of(game.law)},
                 {"optimal_moves", game.optimal.count},
                 {"moves", game.played.count},
                 {"unproved_moves", game.unproved.count},
                 {"path_efficiency", game.path_efficiency()}});
    return print_json(json);
  }
  print(fmt::format(
      "{:<40} optimal {:>2}, {} {} {:>3}: {:>3.0f}%{}{}\n", to_epd(game.line.start), game.optimal.count,
      outcome, game.outcome == MatchGame::Won ? "in" : "at", game.played.count, 100 * game.path_efficiency(),
      unproved_in(game),
      std::array{"", ", drawn by the fifty-move rule", ", drawn by repetition"}[static_cast<int>(game.law)]));
  if (!arguments.file) print(paragraph(game.line.text(), "  "));
}

ExitStatus run_defence(const MatchArguments& arguments, BookPlayer& player, Referee& referee) {
  std::uint64_t games = 0;
  std::uint64_t held = 0;
  const ExitStatus status = for_each_position(arguments, [&](const Position& position) {
    const MatchGame game =
        hold_out(player, referee, position, {arguments.max_moves.value_or(50)}, arguments.fifty_moves);
    const bool is_held = game.outcome == MatchGame::Held;
    ++games;
    held += is_held ? 1 : 0;
    Json json = json_of_play(game.line);
    json.update({{"outcome", is_held ? "held" : "spoilt"},
                 {"moves", game.played.count},
                 {"unproved_moves", game.unproved.count}});
    arguments.json
        ? print_json(json)
        : print(fmt::format("{:<40} {} {}{}\n{}", to_epd(position), is_held ? "held for" : "spoilt after",
                            number_of(game.played.count, "move"), unproved_in(game),
                            arguments.file ? "" : paragraph(game.line.text(), "  ")));
    flush_output();
  });
  if (games == 0 && status == Done) throw InputError("the file has no positions");
  if (!arguments.file || games == 0) return status;
  arguments.json ? print_json({{"games", games}, {"held", held}})
                 : print(fmt::format("Held {} of {}.\n", with_commas(held), number_of(games, "game")));
  return status;
}

ExitStatus run_match(const MatchArguments& arguments, Tablebase& tablebase) {
  const EndingBook book = load_book(arguments.book, runner_of(arguments));
  if (arguments.lookahead && book.page() == nullptr)
    throw InputError("--lookahead goes with a page of stages, such as KRKP-stages");
  BookPlayer player(book, tablebase.options().progress,
                    arguments.lookahead.value_or(usual_lookahead_of_a_page));
  Referee referee(tablebase);
  if (book.target() == Target::Defence) return run_defence(arguments, player, referee);
  std::uint64_t games = 0;
  std::uint64_t won = 0;
  double efficiencies = 0;
  const ExitStatus status = for_each_position(arguments, [&](const Position& position) {
    const MatchGame game =
        play_out(player, referee, position, {arguments.max_moves.value_or(150)}, arguments.fifty_moves);
    ++games;
    won += game.outcome == MatchGame::Won ? 1 : 0;
    efficiencies += game.path_efficiency();
    print_game(arguments, game);
    flush_output();
  });
  if (games == 0 && status == Done) throw InputError("the file has no positions");
  if (!arguments.file || games == 0) return status;
  const double mean = efficiencies / static_cast<double>(games);
  arguments.json ? print_json({{"games", games}, {"won", won}, {"path_efficiency", mean}})
                 : print(fmt::format("Won {} of {}. Mean path efficiency: {:.1f}%.\n", with_commas(won),
                                     number_of(games, "game"), 100 * mean));
  return status;
}

}  // namespace

Command match_command() {
  return command_of(
      run_match,
      {"match", "Play a book against the table: for the win, with its path efficiency, or the draw",
       "match KRK-advice '8/8/8/4k3/8/8/8/R3K3 w'"});
}

}  // namespace endlore
