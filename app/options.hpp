#pragma once

#include <CLI/CLI.hpp>
#include <charconv>

#include "app/command_line.hpp"

namespace endlore {

inline CLI::Validator whole_number(std::int64_t low, std::int64_t high) {
  const auto complaint = [=](const std::string& text) {
    std::int64_t number = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool fits = fault == std::errc() && end == text.data() + text.size() && number >= low &&
                      number <= high && (text[0] != '0' || text == "0");
    return fits ? std::string()
                : "'" + text + "' is not a whole number from " + std::to_string(low) + " to " +
                      std::to_string(high);
  };
  return {complaint, ""};
}

inline constexpr std::int64_t very_many = 1'000'000'000'000;

/// The options that several commands share.
class Options {
 protected:
  Options(const std::string& purpose, const std::string& name) : app_(purpose, name) {}

  void add_common_options(CLI::App& command) {
    const std::string group = "Options of every command";
    command.add_flag("--json", given_.json, "Print JSON: one object, or one a line for many inputs")
        ->group(group);
    command
        .add_option("--tables", given_.tables,
                    "Where tables are kept (default: $ENDLORE_TABLES, or the XDG cache)")
        ->type_name("DIR")
        ->group(group);
    command.add_flag("--no-solve", given_.no_solve, "Fail if a table is missing, instead of solving it")
        ->group(group);
    command.add_option("--threads", given_.threads, "How many threads to use (default: all)")
        ->type_name("N")
        ->check(whole_number(1, 1024))
        ->group(group);
    command
        .add_option("--max-memory", given_.max_memory_mib,
                    "Refuse a solve that needs more (default: what is free)")
        ->type_name("MIB")
        ->check(whole_number(1, very_many))
        ->group(group);
    command.add_flag("--portable", given_.portable, "Solve without AVX2; the tables are the same")
        ->group(group);
    command
        .add_flag("--allow-code", given_.allow_code,
                  "Let the Prolog that a book or a file of concepts holds run")
        ->group(group);
  }

  void add_definitions(CLI::App& command) {
    command
        .add_option("--define", given_.definitions,
                    "Add your own attributes, from a .pl file or a file of concepts; may be repeated")
        ->type_name("F")
        ->allow_extra_args(false);
  }

  CLI::App& add_command(CLI::App& parent, const std::string& name, Command* run, const std::string& purpose,
                        const std::string& example) {
    CLI::App& command = *parent.add_subcommand(name, purpose);
    command.footer("Example:\n  endlore " + example);
    command.callback([this, run] {
      if (invocation_.command == nullptr) invocation_.command = run;
    });
    add_common_options(command);
    return command;
  }

  void add_metric(CLI::App& command) {
    command
        .add_option("--metric", given_.metric,
                    "dtc (default): to mate, capture or promotion; dtm: to mate; dtz: as Syzygy")
        ->type_name("M");
  }

  void add_material(CLI::App& command) {
    command.add_option("MATERIAL", given_.material, "As in KPKR, KPvKR or 0300.10; White first")
        ->type_name("")
        ->required();
  }

  void add_positions(CLI::App& command, const std::string& name = "FEN") {
    command.add_option(name, given_.words, "A position as FEN or EPD, or a lichess or syzygy-tables address")
        ->type_name("");
    command.add_option("--file", given_.file, "Positions, one a line; - is standard input")->type_name("F");
  }

  void add_book(CLI::App& command) {
    command.add_option("BOOK", given_.book, "A file, or the name of a book that ships")
        ->type_name("")
        ->required();
  }

  void add_own_books(CLI::App& command) {
    command.add_option("--book", given_.books, "Use this book before those that ship; may be repeated")
        ->type_name("BOOK")
        ->allow_extra_args(false);
  }

  void add_where(CLI::App& command) {
    command
        .add_option("--where", given_.where,
                    "Only positions that pass these tests, as in 'wp_steps=1, wp_file=0'")
        ->type_name("TESTS");
  }

  void add_winner(CLI::App& command, const std::string& purpose) {
    command.add_option("--winner", given_.winner, purpose)
        ->transform(CLI::IsMember({"white", "black"}, CLI::ignore_case));
  }

  static void add_count(CLI::App& command, const std::string& option, std::optional<int>& count,
                        std::int64_t most, const std::string& purpose) {
    command.add_option(option, count, purpose)->type_name("N")->check(whole_number(1, most));
  }

  void add_structure(CLI::App& command, const std::string& purpose) {
    command.add_option("--structure", given_.structure, purpose)->type_name("F");
  }

  void add_learning_options(CLI::App& command, const std::string& sizes, const std::string& effort) {
    add_count(command, "--max-conditions", given_.max_conditions, 1000,
              "The size of the book (default: " + sizes + ")");
    add_count(command, "--effort", given_.effort, 1000,
              "How long to search for a hierarchy of rules (default: " + effort + ")");
    command.add_option("--out", given_.out, "Save the book in this file")->type_name("BOOK");
    command
        .add_option("--structure-out", given_.structure_out,
                    "Save the book's structure, to edit and feed back")
        ->type_name("F");
  }

  static void add_names(CLI::App& command, const std::string& option, std::vector<std::string>& names,
                        const std::string& purpose) {
    command.add_option(option, names, purpose)->type_name("A,B")->delimiter(',')->allow_extra_args(false);
  }

  void add_data_options(CLI::App& command, const std::string& class_default) {
    command
        .add_option("--class", given_.class_column,
                    "The column of classes, by name or number (default: " + class_default + ")")
        ->type_name("NAME");
    add_names(command, "--columns", given_.columns, "Names for all the columns, in place of the file's");
    command.add_flag_function(
        "--header,!--no-header", [this](std::int64_t votes) { given_.header = votes > 0; },
        "Whether the first row names the columns (default: yes, but for .data and .test)");
    command.add_option("--skip", given_.skip, "Pass over this many lines at the top")
        ->type_name("N")
        ->check(whole_number(0, very_many));
    command
        .add_option("--delimiter", given_.delimiter,
                    "What separates the cells (default: found among tab ; , |)")
        ->type_name("C");
    command.add_option("--decimal", given_.decimal, "The decimal mark, where it is in doubt")
        ->type_name("C")
        ->check(CLI::IsMember({".", ","}).description(""));
    command.add_option("--encoding", given_.encoding, "As iconv names it (default: UTF-8)")->type_name("E");
  }

  CLI::App app_;
  Invocation invocation_;
  Arguments& given_ = invocation_.arguments;
};

}  // namespace endlore
