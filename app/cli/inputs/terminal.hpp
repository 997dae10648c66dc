#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "app/json/json.hpp"
#include "explain/text/diagram.hpp"

namespace endlore {

/// To standard output. Throws EnvironmentError if that fails.
void print(std::string_view text);
/// On one line. A message may quote bytes that are not UTF-8, and those are replaced.
void print_json(const Json& json);
void flush_output();
/// A line on standard error.
void note(std::string_view text);

/// Words that wait for an answer. They go to standard error if standard output is kept for JSON.
void converse(std::string_view text, bool is_json);

/// From standard input, without the blanks around it. Nothing at the end.
std::optional<std::string> read_typed_line();

/// Colour, if standard output is a terminal and NO_COLOR is not set.
Ink output_ink();

/// Shows long tasks on standard error, with the time left. Without a terminal, that is one line a minute.
class ProgressLine {
 public:
  ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { erase(); }

  void show(std::string_view task, double share);

 private:
  using Clock = std::chrono::steady_clock;

  void erase();

  bool is_terminal_;
  bool is_shown_ = false;
  std::string task_;
  Clock::time_point started_;
  Clock::time_point last_drawn_;
};

}  // namespace endlore
