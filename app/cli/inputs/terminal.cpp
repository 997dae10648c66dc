#include "app/cli/inputs/terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <cstdlib>
#include <iostream>
#include <nlohmann/json.hpp>

#include "explain/text/needs.hpp"
#include "solver/base/error.hpp"
#include "solver/base/progress.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";

void require_written() {
  if (!std::cout)
    throw EnvironmentError("cannot write to standard output: " + std::system_category().message(errno));
}

bool is_smart_terminal(int descriptor) {
  const char* const kind = std::getenv("TERM");
  return isatty(descriptor) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

}  // namespace

void print(std::string_view text) {
  std::cout << text;
  require_written();
}

void print_json(const Json& json) { print(json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n"); }

void flush_output() {
  std::cout.flush();
  require_written();
}

void converse(std::string_view text, bool is_json) {
  (is_json ? std::cerr : std::cout) << text;
  flush_output();
}

std::optional<std::string> read_typed_line() {
  std::string line;
  if (!std::getline(std::cin, line)) return std::nullopt;
  replace_all(line, "\uFEFF", "");
  return std::string(trimmed(line));
}

void note(std::string_view text) { std::cerr << "endlore: " << text << '\n'; }

Ink output_ink() {
  const char* const no_color = std::getenv("NO_COLOR");
  return is_smart_terminal(STDOUT_FILENO) && (no_color == nullptr || *no_color == '\0') ? Ink::Colored
                                                                                        : Ink::Plain;
}

ProgressLine::ProgressLine() : is_terminal_(is_smart_terminal(STDERR_FILENO)) {}

void ProgressLine::show(std::string_view task, double share) {
  using std::chrono_literals::operator""ms;
  const Clock::time_point now = Clock::now();
  if (task != task_ || share >= 1) {
    erase();
    task_ = share >= 1 ? "" : task;
    started_ = last_drawn_ = now;
    return;
  }
  const bool waits = share == while_waiting;
  const bool is_redrawn = is_terminal_ && !waits;
  const auto pause = is_redrawn || waits ? 200ms : (is_shown_ ? 60'000ms : 3000ms);
  if (now - last_drawn_ < pause || (is_shown_ && waits)) return;
  last_drawn_ = now;
  if (!std::exchange(is_shown_, true) && !is_redrawn) return note(task_ + "...");
  const double seconds = std::chrono::duration<double>(now - started_).count();
  const std::string line =
      fmt::format("{}: {:.0f}%{}", task_, std::floor(100 * share),
                  share > 0.01 ? ", about " + rough_time(seconds * (1 - share) / share) + " left" : "");
  if (!is_redrawn) return note(line);
  // The cursor goes back to the start, so that results on the same terminal overwrite the line.
  std::cerr << erase_line << line << '\r' << std::flush;
}

void ProgressLine::erase() {
  if (is_shown_ && is_terminal_) std::cerr << erase_line << std::flush;
  is_shown_ = false;
}

}  // namespace endlore
