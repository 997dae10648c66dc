#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace endlore {

enum ExitStatus : std::uint8_t { Done = 0, DoesNotHold = 1, BadInput = 2, EnvironmentFault = 3 };

/// The command line, parsed. Each command reads the fields that it has options for.
struct Arguments {
  std::optional<std::string> tables;
  std::optional<int> threads;
  std::optional<std::uint64_t> max_memory_mib;
  bool no_solve = false;
  bool portable = false;
  bool json = false;
  bool allow_code = false;
  /// Files of concepts, or of Prolog.
  std::vector<std::string> definitions;

  std::string book;
  std::string material;
  /// Materials, the words of a FEN, PGN files, or the arguments for swipl.
  std::vector<std::string> words;
  std::optional<std::string> file;
  std::optional<std::string> out;
  std::optional<std::string> metric;
  std::optional<std::string> syzygy;
  std::optional<std::string> format;

  bool no_save = false;
  bool all = false;
  bool quick = false;
  std::optional<std::string> svg;

  std::optional<std::string> to_move;
  std::optional<std::string> result;
  std::optional<std::string> depth;
  std::optional<std::string> where;
  std::optional<std::uint64_t> limit;
  bool zugzwang = false;
  bool count = false;

  std::optional<std::string> winner;
  std::optional<int> from;
  int down_to = 0;
  double share = 1;

  std::optional<std::uint64_t> sample;
  bool with_fen = false;

  std::string target = "result";
  std::optional<int> max_conditions;
  bool exact = false;
  bool list = false;
  std::optional<std::string> structure;
  std::optional<std::string> structure_out;
  std::optional<int> effort;
  std::vector<std::string> attributes;
  std::vector<int> bands;
  std::optional<int> lookahead;
  std::optional<int> max_goals;
  std::optional<int> max_moves;

  std::optional<std::string> move;
  std::vector<std::string> books;
  bool solve = false;
  std::optional<std::uint64_t> max_nodes;
  std::optional<double> max_seconds;
  bool trace = false;

  std::string name;
  std::optional<std::string> text;
  std::optional<std::string> predicate;
  bool by_table = false;

  std::string host = "127.0.0.1";
  std::optional<int> port;
  std::vector<std::string> other_hosts;

  std::optional<std::string> data;
  std::optional<std::string> class_column;
  std::optional<std::string> method;
  std::optional<std::size_t> folds;
  bool no_prune = false;
  std::vector<std::string> ignore;
  std::vector<std::string> nominal;
  std::vector<std::string> columns;
  std::optional<bool> header;
  std::size_t skip = 0;
  std::optional<std::string> delimiter;
  std::optional<std::string> decimal;
  std::string encoding = "UTF-8";

  /// Every word after the program's name.
  std::vector<std::string> typed;
};

}  // namespace endlore
