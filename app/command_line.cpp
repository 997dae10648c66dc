#include "app/command_line.hpp"

#include <iostream>

#include "app/man_page.hpp"
#include "app/options.hpp"
#include "induce/endgame/advice/advice.hpp"
#include "solver/chess/error.hpp"
#include "solver/search/mate.hpp"

namespace endlore {
namespace {

class Grammar : Options {
 public:
  Grammar()
      : Options(
            "endlore solves chess endings, learns short rules for them, and checks the rules on every "
            "position.",
            "endlore") {
    app_.set_version_flag("--version", "endlore " ENDLORE_VERSION);
    app_.footer("Example:\n  endlore learn KPKR\n\n`endlore COMMAND --help` describes a command.");
    app_.require_subcommand(0, 1);
    // An empty group hides it. The build uses it.
    app_.add_flag("--man-page")->group("");
    add_common_options(app_);
    add_solving_commands();
    add_cache_commands();
    add_search_commands();
    add_book_commands();
    add_explaining_commands();
    add_tutoring_commands();
    add_playing_commands();
    add_data_commands();
    add_teaching_commands();
    for (const char* const name : {"find", "funnel", "attributes", "learn", "clashes", "teach"})
      add_definitions(*app_.get_subcommand(name));
  }

  std::variant<Invocation, ExitStatus> parse(int argc, const char* const* argv) {
    try {
      given_.typed.assign(argv + 1, argv + argc);
      app_.parse(argc, argv);
      if (invocation_.command != nullptr) return invocation_;
      if (app_.count("--man-page") > 0) {
        std::cout << man_page(app_);
        return Done;
      }
      std::cerr << app_.help();
      return BadInput;
    } catch (const CLI::ParseError& error) {
      if (error.get_exit_code() == 0) return static_cast<ExitStatus>(app_.exit(error));
      const std::string command =
          app_.get_subcommands().empty() ? "" : app_.get_subcommands().front()->get_name() + " ";
      const std::vector<std::string> extra = app_.remaining();
      const bool is_unknown = command.empty() && !extra.empty() && !extra.front().starts_with('-');
      std::cerr << "endlore: " << (is_unknown ? "there is no command " + cited(extra.front()) : error.what())
                << "\nSee `endlore " << command << "--help`.\n";
      return BadInput;
    }
  }

 private:
  void add_teaching_commands() {
    CLI::App& teach = add_command(
        app_, "teach", run_teach, "Learn a concept from an example, by asking about other positions",
        "teach facing --example '8/8/4k3/8/4K3/8/8/7R b' --text 'the kings are in opposition'");
    teach.add_option("NAME", given_.name, "What to call it, such as facing")->type_name("");
    teach
        .add_option("--example", given_.words, "A position where it holds; repeat for other ways that it can")
        ->type_name("FEN")
        ->allow_extra_args(false);
    teach.add_option("--text", given_.text, "The concept in words")->type_name("SENTENCE");
    teach.add_option("--out", given_.out, "The file of concepts to use and add to (default: concepts.json)")
        ->type_name("F");
    add_names(teach, "--attributes", given_.attributes, "Built-in attributes that it may use too");
    CLI::Option* const file = teach.add_option("--prolog", given_.file, "The file that has the predicate");
    CLI::Option* const predicate =
        teach.add_option("--predicate", given_.predicate, "Let this Prolog predicate of a position answer");
    predicate->type_name("NAME")->needs(file);
    file->type_name("F")->needs(predicate);
    CLI::Option* const tests = teach.add_option("--tests", given_.where, "Let these attribute tests answer");
    tests->type_name("TESTS")->excludes(predicate);
    teach
        .add_flag("--table", given_.by_table, "Let the table answer: yes where the outcome is the example's")
        ->excludes(predicate)
        ->excludes(tests);
    teach.add_flag("--trace", given_.trace, "Show the questions that a predicate or tests answer");
  }

  void add_data_commands() {
    CLI::App& induce =
        add_command(app_, "induce", run_induce, "Induce rules or a tree from a CSV, ARFF or C4.5 file",
                    "induce games.csv --class result --method assistant --folds 10");
    induce.add_option("DATA", given_.data, "The examples; - is standard input")->type_name("")->required();
    induce.add_option("--method", given_.method, "Default: structured")
        ->transform(CLI::IsMember({"id3", "acls", "assistant", "structured"}, CLI::ignore_case));
    add_structure(induce, "Your concepts, and wording for the columns");
    induce.add_option("--folds", given_.folds, "Also cross-validate")
        ->type_name("N")
        ->check(whole_number(2, 10'000));
    induce.add_flag("--no-prune", given_.no_prune, "Leave the tree of --method assistant exact");
    add_learning_options(induce, "200", "1");
    add_names(induce, "--ignore", given_.ignore, "Columns to leave out");
    add_names(induce, "--nominal", given_.nominal, "Columns whose numbers are only names");
    add_data_options(induce, "the last");
  }

  void add_explaining_commands() {
    CLI::App& explain = add_command(app_, "explain", run_explain,
                                    "Say why a position has its value, and why a move is right or wrong",
                                    "explain '8/8/1KP5/3r4/8/8/8/k7 w' --move Kb7");
    add_positions(explain);
    explain.add_option("--move", given_.move, "As in Nf3 or g1f3 (default: a best move)")->type_name("MOVE");
    CLI::App& annotate = add_command(app_, "annotate", run_annotate,
                                     "Comment on the turning points of the endgames in PGN files",
                                     "annotate games.pgn --out annotated.pgn");
    annotate.add_option("--out", given_.out, "Write the games into this file")->type_name("FILE");
    CLI::App& study = add_command(app_, "study", run_study,
                                  "Check composed studies for cooks, duals and busts", "study saavedra.pgn");
    study.add_option("--stipulation", given_.result, "Default: as the study's result says")
        ->transform(CLI::IsMember({"win", "draw"}, CLI::ignore_case));
    for (CLI::App* const command : {&annotate, &study}) {
      command->add_option("PGN", given_.words, "Files; - is standard input")->type_name("")->required();
      command
          ->add_flag("--solve", given_.solve,
                     "For several games, solve the tables of five men that are missing")
          ->excludes("--no-solve");
    }
    for (CLI::App* const command : {&explain, &annotate}) add_own_books(*command);
    for (CLI::App* const command : {&explain, &annotate, &study})
      command->add_option("--syzygy", given_.syzygy, "Use these Syzygy files where no table is stored")
          ->type_name("DIR");

    CLI::App& mate =
        add_command(app_, "mate", run_mate, "Find a forced mate in any position",
                    "mate 'r1bk2nr/p2p1pNp/n2B4/1p1NP2P/6P1/3P1Q2/P1P1K3/q5b1 w' --method mater1 --trace");
    add_positions(mate);
    mate.add_option("--method", given_.method, "Checks only; checks and threats; or every move (default)")
        ->transform(CLI::IsMember({"mater1", "mater2", "full"}, CLI::ignore_case));
    add_count(mate, "--max-moves", given_.max_moves, longest_mate_sought,
              "The longest mate to look for (default: 5, or 10 for MATER)");
    mate.add_option("--max-nodes", given_.max_nodes, "Give up after this many (default for MATER: 500000)")
        ->type_name("N")
        ->check(whole_number(1, very_many));
    mate.add_option("--max-seconds", given_.max_seconds, "Give up after this long")
        ->type_name("S")
        ->check(CLI::Range(0.001, 1e9).description(""));
    mate.add_flag("--trace", given_.trace, "Narrate MATER's search");
  }

  void add_tutoring_commands() {
    CLI::App& serve =
        add_command(app_, "serve", run_serve, "Start the tutor for the browser, and an API like lichess's",
                    "serve --port 8765");
    serve.add_option("--port", given_.port, "Default: 8765; 0 takes any that is free")
        ->type_name("N")
        ->check(whole_number(0, 65535));
    serve
        .add_option("--host", given_.host, "The address to listen on (default: 127.0.0.1, this machine only)")
        ->type_name("ADDRESS");
    add_names(serve, "--allow-host", given_.other_hosts, "Other names by which the server is reached");

    CLI::App& play = add_command(app_, "play", run_play,
                                 "Practise a position against perfect play, with verdicts and hints",
                                 "play '8/8/8/4k3/8/8/8/R3K3 w'");
    play.add_option("FEN", given_.words, "The position to start from")->type_name("")->required();
    play.add_option("--side", given_.to_move, "Yours (default: the side to move)")
        ->transform(CLI::IsMember({"white", "black"}, CLI::ignore_case));
    play.add_option("--out", given_.out, "Save the game as PGN in this file")->type_name("FILE");

    CLI::App& course =
        add_command(app_, "course", run_course, "Make a course of annotated lines and drills for an ending",
                    "course KRK --out KRK.pgn");
    add_material(course);
    course.add_option("--format", given_.format, "Default: text")
        ->transform(CLI::IsMember({"text", "pgn"}, CLI::ignore_case));
    course.add_option("--out", given_.out, "Also save it as PGN, for a lichess study")->type_name("FILE");
    for (CLI::App* const command : {&serve, &play, &course}) add_own_books(*command);
  }

  void add_playing_commands() {
    CLI::App& match = add_command(app_, "match", run_match,
                                  "Play a book against optimal defence, and give its path efficiency",
                                  "match KRK-advice '8/8/8/4k3/8/8/8/R3K3 w'");
    add_book(match);
    add_positions(match);
    add_count(match, "--max-moves", given_.max_moves, 9999, "Abandon a game after this many (default: 150)");

    CLI::App& uci =
        add_command(app_, "uci", run_uci, "Be a UCI engine that plays from advice, or from the tables",
                    "uci --book KRK-advice");
    CLI::Option* const book =
        uci.add_option("--book", given_.book, "Play from this advice or these phases, with no table");
    book->type_name("BOOK");
    uci.add_option("--metric", given_.metric, "The tables to play from (default: dtm)")
        ->type_name("M")
        ->excludes(book);
  }

  void add_solving_commands() {
    CLI::App& solve =
        add_command(app_, "solve", run_solve, "Solve endings, and the smaller ones that they lead to",
                    "solve KQKR KBNK --metric dtm");
    solve.add_option("MATERIAL", given_.words, "As in KPKR, KPvKR or 0300.10; White first")
        ->type_name("")
        ->required();
    add_metric(solve);
    solve.add_flag("--no-save", given_.no_save,
                   "Solve the named endings afresh, and keep only the smaller ones");

    CLI::App& probe =
        add_command(app_, "probe", run_probe, "Give the value of a position, and its moves best first",
                    "probe '8/8/1KP5/3r4/8/8/8/k7 w'");
    add_positions(probe);
    add_metric(probe);
    probe.add_option("--syzygy", given_.syzygy, "Use these Syzygy files where they reach; the metric is dtz")
        ->type_name("DIR");

    CLI::App& line = add_command(app_, "line", run_line, "Print an optimal line as PGN",
                                 "line '8/8/1KP5/3r4/8/8/8/k7 w' --metric dtm");
    add_positions(line);
    add_metric(line);

    CLI::App& stats =
        add_command(app_, "stats", run_stats, "Count the results of an ending, and draw its depths",
                    "stats KQKR --svg KQKR.svg");
    add_material(stats);
    add_metric(stats);
    stats.add_option("--svg", given_.svg, "Also draw the histograms into this file; - is standard output")
        ->type_name("FILE");
  }

  void add_cache_commands() {
    CLI::App& tables =
        add_command(app_, "tables", run_tables_list, "List, check or remove stored tables", "tables list");
    tables.require_subcommand(0, 1);
    add_command(tables, "list", run_tables_list, "List the stored tables", "tables list");
    CLI::App& check = add_command(tables, "check", run_tables_check,
                                  "Check each value against those one move on", "tables check KQKR");
    check.add_option("MATERIAL", given_.words, "The endings to check (default: all that are stored)")
        ->type_name("");
    add_metric(check);
    check.add_option("--syzygy", given_.syzygy, "Also compare each result with these Syzygy files")
        ->type_name("DIR");
    check.add_flag("--quick", given_.quick, "Check only the checksums")->excludes("--syzygy");
    CLI::App& remove = add_command(tables, "remove", run_tables_remove, "Remove stored tables",
                                   "tables remove KQKR --metric dtm");
    remove.add_option("MATERIAL", given_.words, "The endings to remove, in every metric unless one is given")
        ->type_name("");
    add_metric(remove);
    remove.add_flag("--all", given_.all, "Remove those of every ending")->excludes("MATERIAL");
  }

  void add_search_commands() {
    const std::string tests =
        "Attribute tests that must all hold, as in 'bk_edge=0, kings_distance<=2, !wr_hangs'";
    const CLI::Validator color = CLI::IsMember({"white", "black"}, CLI::ignore_case);
    CLI::App& find =
        add_command(app_, "find", run_find, "List positions by value, depth and attributes, as EPD",
                    "find KRKN --result win --depth 26.. --where 'bk_edge=0'");
    add_material(find);
    add_metric(find);
    find.add_option("--to-move", given_.to_move, "The side to move")->transform(color);
    find.add_option("--result", given_.result, "For the side to move")
        ->transform(CLI::IsMember({"win", "draw", "loss"}, CLI::ignore_case));
    find.add_option("--depth", given_.depth, "In moves: 16, 10..16, 10.. or ..16")->type_name("MOVES");
    find.add_option("--where", given_.where, tests)->type_name("TESTS");
    find.add_flag("--zugzwang", given_.zugzwang, "Only reciprocal zugzwangs, each once");
    find.add_option("--limit", given_.limit, "Stop after this many")
        ->type_name("N")
        ->check(whole_number(1, very_many));
    find.add_flag("--count", given_.count, "Print only how many there are");

    CLI::App& funnel =
        add_command(app_, "funnel", run_funnel,
                    "Find the positions, or test the pattern, that optimal play passes through",
                    "funnel KQKR --from 28 --depth 15 --share 0.9");
    add_material(funnel);
    add_winner(funnel, "Whose wins to follow (default: white)");
    funnel
        .add_option("--from", given_.from,
                    "Start from all wins of at least this many moves (default: --depth + 1)")
        ->type_name("MOVES")
        ->check(whole_number(1, 9999));
    funnel.add_option("--depth", given_.down_to, "Stop where the loser is to move, and lost in this many")
        ->type_name("MOVES")
        ->check(whole_number(0, 9999));
    funnel.add_option("--pattern", given_.where, "Test whether play must meet this. " + tests)
        ->type_name("TESTS");
    funnel
        .add_option("--share", given_.share,
                    "List positions until they carry this share of play (default: 1)")
        ->type_name("0..1")
        ->check(CLI::Range(0.0, 1.0).description(""));
    funnel.add_option("--limit", given_.limit, "List at most this many (default: 20 in text, all in JSON)")
        ->type_name("N")
        ->check(whole_number(0, very_many));

    CLI::App& attributes =
        add_command(app_, "attributes", run_attributes,
                    "Describe a position, list the attributes of a material, or export a data set",
                    "attributes KPK --format csv --out KPK.csv");
    add_positions(attributes, "FEN_OR_MATERIAL");
    attributes
        .add_option("--format,--export", given_.format,
                    "Export every position of the material, with its result")
        ->transform(CLI::IsMember({"csv", "arff"}, CLI::ignore_case));
    attributes.add_option("--out", given_.out, "Export into this file; .csv or .arff sets the format")
        ->type_name("FILE");
    attributes.add_option("--sample", given_.sample, "Export only about this many positions, spread evenly")
        ->type_name("N")
        ->check(whole_number(1, very_many));
    add_where(attributes);
    attributes.add_flag("--with-fen", given_.with_fen, "Export each position as a first column");
  }

  void add_book_commands() {
    CLI::App& learn = add_command(app_, "learn", run_learn,
                                  "Induce rules for an ending, check them on every position, and print them",
                                  "learn KPKR --where wp_file=0 --out rooks-pawn.json");
    add_material(learn);
    learn.add_option("--target", given_.target, "Who wins (default), the phases of a win, or how to win")
        ->check(CLI::IsMember({"result", "phase", "advice"}));
    add_winner(learn, "Whose wins the phases or the advice are about (default: white)");
    learn.add_option("--bands", given_.bands, "The first depth of each phase but the last (default: found)")
        ->type_name("MOVES,MOVES")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(whole_number(1, 9999));
    add_count(learn, "--lookahead", given_.lookahead, longest_lookahead,
              "How many moves the advice looks ahead (default: 3 to 7)");
    add_count(learn, "--max-goals", given_.max_goals, most_goals_in_a_book,
              "The size of the advice (default: 150, or 300 with five men)");
    add_where(learn);
    add_structure(learn, "Your concepts, or none (default: those that ship for the ending, if any)");
    learn.add_flag("--exact", given_.exact,
                   "Add rules, and then listed exceptions, until no position is wrong");
    add_learning_options(learn, "60, 100 for phases, or 200 with --exact or a structure",
                         "2, or 1 for advice");

    CLI::App& clashes =
        add_command(app_, "clashes", run_clashes,
                    "Show positions that some attributes cannot tell apart, and what would help",
                    "clashes KPK --attributes to_move,wp_in_square,wp_key_race");
    add_material(clashes);
    add_where(clashes);
    add_structure(clashes, "Take the attributes that these concepts may use (default: as learn does)");
    add_names(clashes, "--attributes", given_.attributes,
              "Take these attributes, with those of --structure if it is given");
    clashes.add_option("--limit", given_.limit, "Show this many clashes (default: 3)")
        ->type_name("N")
        ->check(whole_number(0, 10'000));

    CLI::App& show = add_command(app_, "show", run_show, "Print a rule book", "show KPKR --format markdown");
    add_book(show);
    show.add_option("--format", given_.format, "Default: text")
        ->transform(CLI::IsMember({"text", "markdown", "html", "prolog", "dot", "json"}, CLI::ignore_case));

    CLI::App& classify = add_command(app_, "classify", run_classify,
                                     "Apply a rule book to positions or to rows of data, with no table",
                                     "classify KPKR '8/8/8/r4P2/6K1/8/8/k7 w'");
    add_book(classify);
    add_positions(classify);
    classify.add_option("--data", given_.data, "Rows of a CSV, ARFF or C4.5 file")
        ->type_name("F")
        ->excludes("FEN")
        ->excludes("--file");
    add_data_options(classify, "as in training");

    CLI::App& verify =
        add_command(app_, "verify", run_verify,
                    "Check a rule book on every position, or prove or refute advice", "verify KPKR");
    add_book(verify);
    verify.add_flag("--list", given_.list, "Print the positions that the book gets wrong or misses, as EPD");
    verify.add_flag("--exact", given_.exact, "Fail on any wrong position, even one that the book admits to");

    verify.add_option("--out", given_.out, "Save sound advice with its proof")->type_name("BOOK");

    CLI::App& prolog = add_command(
        app_, "prolog", run_prolog, "Start SWI-Prolog with library(endlore); other arguments go to swipl",
        "prolog -g \"result('8/8/1KP5/3r4/8/8/8/k7 w', R), print(R), nl\" -t halt");
    prolog.prefix_command();
    prolog.parse_complete_callback([this, &prolog] { given_.words = prolog.remaining(); });
  }
};

}  // namespace

std::variant<Invocation, ExitStatus> parse_command_line(int argc, const char* const* argv) {
  return Grammar().parse(argc, argv);
}

}  // namespace endlore
