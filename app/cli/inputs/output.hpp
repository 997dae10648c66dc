#pragma once

#include <iosfwd>

#include "app/cli/command.hpp"
#include "solver/base/atomic_file.hpp"

namespace endlore {

/// What an option such as `--out` names. A file is replaced only by `commit`. A pipe or a device takes the
/// bytes as they come, and so does standard output, which is `-`: what the command prints then goes to
/// standard error. Open it before long work, so that a path which cannot be written costs no waiting.
class Output {
 public:
  /// Throws InputError if the path is that of an input, other than the one which the output renews.
  Output(const std::string& path, const CommonArguments& arguments, const std::string& renewed = "");
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  /// Otherwise what is written cannot be taken back.
  bool is_file() const { return file_.has_value(); }

  void append(std::string_view bytes);
  void commit();
  void save(std::string_view bytes) {
    append(bytes);
    commit();
  }

 private:
  std::optional<AtomicFile> file_;
  std::optional<File> device_;
  std::streambuf* standard_output_ = nullptr;
};

/// By whatever names, and whether or not it exists. `-` is the standard stream of that name.
bool is_same_file(const std::string& one, const std::string& other, const char* stream);

}  // namespace endlore
