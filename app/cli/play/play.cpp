#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/endings.hpp"
#include "app/cli/inputs/output.hpp"
#include "app/cli/inputs/own.hpp"
#include "app/cli/inputs/positions.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "app/json/tutor.hpp"
#include "explain/moves/laws_text.hpp"
#include "explain/text/prose.hpp"
#include "explain/tutor/commentary.hpp"
#include "explain/tutor/opponent.hpp"
#include "solver/base/error.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

struct PlayArguments : PositionArguments {
  std::optional<std::string> side;
  std::optional<std::string> out;
  ShelfArguments shelf;

  void declare(const Options& options) {
    options.add("FEN", &words, "The position to start from").required();
    add_color(options, "--side", &side, "Yours (default: the side to move)");
    options.add("--out", &out, "Save the game as PGN in this file").takes("FILE");
    shelf.declare(options);
  }
};

constexpr std::string_view instructions =
    "Type a move, such as Kd6 or e5d6; or hint, back, board or quit. Each hint says more.\n";

class TerminalGame {
 public:
  using Keeper = std::function<void(const PracticeGame&)>;

  /// `keep` is given the game whenever the player has changed it.
  TerminalGame(PracticeGame game, Explainer& explainer, bool is_json, Keeper keep)
      : game_(std::move(game)),
        explainer_(explainer),
        referee_(explainer.referee()),
        is_json_(is_json),
        keep_(std::move(keep)) {}

  const PracticeGame& play() {
    say(paragraph(task_of(referee_, game_)) + std::string(instructions));
    answer();
    while (true) {
      const bool is_over = standing_of(referee_, game_).is_over();
      if (is_over && !game_.has_moved()) return game_;
      say(is_over ? "Type back to try again, or Enter to finish: " : "Your move: ");
      const std::optional<std::string> line = read_typed_line();
      const std::string word = lowered(line.value_or("quit"));
      if (word == "back" || word == "undo" || word == "takeback") {
        take_back();
      } else if ((is_over && word.empty()) || word == "quit" || word == "exit" || word == "resign") {
        return game_;
      } else if (is_over) {
        say("The game is over.\n");
      } else if (word == "hint") {
        say(paragraph(hint_for(present_case()).steps[std::min<std::size_t>(hints_++, 2)]));
      } else if (word == "board") {
        show_board();
      } else if (word.empty() || word == "help" || word == "?") {
        say(instructions);
      } else {
        make_move(line.value_or(""));
      }
    }
  }

 private:
  void say(std::string_view text) const { converse(text, is_json_); }

  Case present_case() const { return explainer_.case_of(game_of(referee_, game_), game_.pace()); }

  void show_board() const {
    const Position position = game_.line.end();
    say("\n" + diagrams({&position, 1}, is_json_ ? Ink::Plain : output_ink(), 2) + "\n");
  }

  void answer() {
    const Position position = game_.line.end();
    if (position.turn() != game_.player && !standing_of(referee_, game_).is_over()) {
      game_.line.moves.push_back(best_move_in(referee_, game_));
      say(fmt::format("\n{} plays {}.\n", name_of(position.turn()),
                      to_san(position, game_.line.moves.back())));
    }
    if (game_.has_moved()) keep_(game_);
    hints_ = 0;
    show_board();
    const Standing standing = standing_of(referee_, game_);
    if (standing.is_over()) return say(standing.ending + "\n");
    if (const Position now = game_.line.end(); game_.has_moved())
      say(paragraph(fmt::format("{} {}.", standing.outlook, counter_of(now))));
  }

  void make_move(const std::string& text) {
    const Case one = present_case();
    try {
      const Move move = typed_move(one.position(), text);
      require_known(one, move);
      game_.line.moves.push_back(move);
    } catch (const InputError& error) {
      return say(paragraph(capitalised(error.what()) + "."));
    }
    say("\n" + to_text(verdict_on(one, game_.line.moves.back())));
    answer();
  }

  void take_back() {
    if (!game_.has_moved()) return say("There is no move to take back.\n");
    do {
      game_.line.moves.pop_back();
    } while (game_.line.end().turn() != game_.player);
    answer();
  }

  PracticeGame game_;
  Explainer& explainer_;
  Referee& referee_;
  bool is_json_;
  Keeper keep_;
  std::size_t hints_ = 0;
};

ExitStatus run_play(const PlayArguments& arguments, Tablebase& tablebase) {
  std::optional<Output> out;
  if (arguments.out) out.emplace(*arguments.out, arguments);
  const bool has_old_file = out && out->is_file() && std::filesystem::exists(*arguments.out);
  Referee referee(tablebase);
  Explainer explainer(referee, arguments.shelf.load(arguments));
  return for_each_position(arguments, [&](const Position& start) {
    referee.require_few_enough_men(start);
    if (!referee.can_judge(start)) require_no_castling(start);
    const Color player = arguments.side ? color_of(arguments.side) : start.turn();
    // A game may end at any moment, by Ctrl-C or a closed window.
    const auto keep = [&](const PracticeGame& so_far) {
      if (out && out->is_file())
        Output(*arguments.out, arguments).save(to_pgn(so_far, explainer, std::time(nullptr)));
    };
    const PracticeGame game = TerminalGame({{start}, player}, explainer, arguments.json, keep).play();
    const std::string pgn = to_pgn(game, explainer, std::time(nullptr));
    if (out && (game.has_moved() || !has_old_file)) out->save(pgn);
    const Standing standing = standing_of(referee, game);
    if (!arguments.json)
      return print(fmt::format("\n{}{}", paragraph(standing.summary), out ? "" : "\n" + pgn));
    Json json = json_of_standing(referee, game, standing);
    json.update({{"line", game.line.in_san()}, {"pgn", pgn}});
    print_json(json);
  });
}

}  // namespace

Command play_command() {
  return command_of(run_play, {"play", "Practise a position against perfect play, with verdicts and hints",
                               "play '8/8/8/4k3/8/8/8/R3K3 w'"});
}

}  // namespace endlore
