#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace endlore {

inline constexpr std::int64_t very_many = 1'000'000'000'000;

/// One option of a command, while it is being declared.
class Option {
 public:
  explicit Option(CLI::Option& option) : option_(&option) {}

  /// What the help calls its value, as in FILE.
  Option takes(const std::string& value) const;
  Option takes_number(std::int64_t low, std::int64_t high, const std::string& value = "N") const;
  Option takes_fraction(double low, double high, const std::string& value) const;
  /// In capitals or not.
  Option one_of(const std::vector<std::string>& words) const;
  Option exactly_one_of(const std::vector<std::string>& words) const;
  Option without_listing_them() const;
  /// For a list that gets one value each time that the option is given.
  Option repeated() const;
  Option with_commas() const;
  Option required() const;
  /// The other must be declared already.
  Option needs(const std::string& other) const;
  Option excludes(const std::string& other) const;

 private:
  CLI::Option* option_;
};

/// Where a command declares its options. It keeps CLI11, which is slow to compile, out of the commands.
class Options {
 public:
  using Field =
      std::variant<std::string*, std::optional<std::string>*, std::vector<std::string>*, std::optional<int>*,
                   std::vector<int>*, std::optional<std::uint64_t>*, std::optional<double>*>;

  /// `inputs` will be given the value of each `input`.
  Options(CLI::App& command, std::vector<std::string>* inputs) : command_(&command), inputs_(inputs) {}

  /// A name without dashes is that of an argument which is known by its place.
  Option add(const std::string& name, Field field, const std::string& purpose) const;
  /// One that names files to read, which no output may then replace.
  Option input(const std::string& name, Field field, const std::string& purpose) const;
  Option flag(const std::string& name, bool* field, const std::string& purpose) const;
  /// For names such as `--this,!--no-this`.
  Option flag(const std::string& names, std::optional<bool>* field, const std::string& purpose) const;
  /// All words that no option takes.
  void rest(std::vector<std::string>* words) const;

 private:
  CLI::App* command_;
  std::vector<std::string>* inputs_;
};

}  // namespace endlore
