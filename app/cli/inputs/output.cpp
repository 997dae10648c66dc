#include "app/cli/inputs/output.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <iostream>

#include "induce/data/reader.hpp"
#include "solver/base/error.hpp"
#include "solver/store/table.hpp"

namespace endlore {
namespace {

void require_no_input(const std::filesystem::path& path, const CommonArguments& arguments,
                      const std::string& renewed) {
  if (!is_regular_file(path)) return;
  bool is_input = TableId::of_file(path) || path.extension() == ".rtbw" || path.extension() == ".rtbz";
  for (const std::string& input : arguments.inputs) {
    const std::optional<std::filesystem::path> names = data::names_file_of(input);
    is_input = is_input || (input != renewed && is_same_file(input, path, "/dev/stdin")) ||
               (names && is_same_file(*names, path, "/dev/stdin"));
  }
  if (is_input)
    throw InputError(cited(path.string()) + " is an input, and would be overwritten. Choose another name");
}

}  // namespace

bool is_same_file(const std::string& one, const std::string& other, const char* stream) {
  const auto path_of = [&](const std::string& name) {
    return std::filesystem::absolute(name == "-" ? stream : name);
  };
  if (one.empty() || other.empty()) return false;
  std::error_code failure;
  if (one == other || equivalent(path_of(one), path_of(other), failure)) return true;
  const std::filesystem::path resolved = weakly_canonical(path_of(one), failure);
  return !failure && resolved == weakly_canonical(path_of(other), failure);
}

Output::Output(const std::string& path, const CommonArguments& arguments, const std::string& renewed) {
  const bool is_ordinary = std::filesystem::is_regular_file(path);
  if (path == "-" || path == "/dev/stdout" || (is_ordinary && is_same_file(path, "-", "/dev/stdout"))) {
    standard_output_ = std::cout.rdbuf(std::cerr.rdbuf());
  } else if (std::filesystem::is_fifo(path) || std::filesystem::is_character_file(path)) {
    device_.emplace(path, O_WRONLY);
  } else {
    require_no_input(path, arguments, renewed);
    file_.emplace(path);
  }
}

Output::~Output() {
  if (standard_output_ != nullptr) std::cout.rdbuf(standard_output_);
}

void Output::append(std::string_view bytes) {
  if (file_) return file_->append(bytes);
  if (device_) return device_->append(bytes);
  if (!(std::ostream(standard_output_) << bytes << std::flush))
    throw EnvironmentError("cannot write to standard output: " + std::system_category().message(errno));
}

void Output::commit() {
  if (file_) file_->commit();
}

}  // namespace endlore
