#include "app/cli/options.hpp"

#include <CLI/CLI.hpp>

#include <charconv>

namespace endlore {

Option Option::takes(const std::string& value) const { return Option(*option_->type_name(value)); }

Option Option::takes_number(std::int64_t low, std::int64_t high, const std::string& value) const {
  const auto complaint = [=](const std::string& text) {
    std::int64_t number = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool fits = fault == std::errc() && end == text.data() + text.size() && number >= low &&
                      number <= high && (text[0] != '0' || text == "0");
    return fits ? std::string()
                : "'" + text + "' is not a whole number from " + std::to_string(low) + " to " +
                      std::to_string(high);
  };
  return Option(*option_->type_name(value)->check(CLI::Validator(complaint, "")));
}

Option Option::takes_fraction(double low, double high, const std::string& value) const {
  return Option(*option_->type_name(value)->check(CLI::Range(low, high).description("")));
}

Option Option::one_of(const std::vector<std::string>& words) const {
  return Option(*option_->transform(CLI::IsMember(words, CLI::ignore_case)));
}

Option Option::exactly_one_of(const std::vector<std::string>& words) const {
  return Option(*option_->check(CLI::IsMember(words)));
}

Option Option::without_listing_them() const {
  option_->get_validator(0)->description("");
  return *this;
}

Option Option::repeated() const { return Option(*option_->allow_extra_args(false)); }

Option Option::with_commas() const { return Option(*option_->delimiter(',')).repeated(); }

Option Option::required() const { return Option(*option_->required()); }

Option Option::needs(const std::string& other) const { return Option(*option_->needs(other)); }

Option Option::excludes(const std::string& other) const { return Option(*option_->excludes(other)); }

Option Options::add(const std::string& name, Field field, const std::string& purpose) const {
  CLI::Option* const option =
      std::visit([&](auto* place) { return command_->add_option(name, *place, purpose); }, field);
  return Option(name.starts_with('-') ? *option : *option->type_name(""));
}

Option Options::input(const std::string& name, Field field, const std::string& purpose) const {
  const Option option = add(name, field, purpose);
  command_->get_option(name)->each([inputs = inputs_](const std::string& path) { inputs->push_back(path); });
  return option;
}

Option Options::flag(const std::string& name, bool* field, const std::string& purpose) const {
  return Option(*command_->add_flag(name, *field, purpose));
}

Option Options::flag(const std::string& names, std::optional<bool>* field, const std::string& purpose) const {
  return Option(
      *command_->add_flag_function(names, [field](std::int64_t votes) { *field = votes > 0; }, purpose));
}

void Options::rest(std::vector<std::string>* words) const {
  command_->prefix_command();
  command_->parse_complete_callback([words, command = command_] { *words = command->remaining(); });
}

}  // namespace endlore
