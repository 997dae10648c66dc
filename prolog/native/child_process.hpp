#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

namespace endlore::prolog {

/// A program that answers each line of its input with a line. It is killed with this object.
class ChildProcess {
 public:
  /// Throws EnvironmentError.
  explicit ChildProcess(std::vector<std::string> words);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// The reply without its line end. Nothing if the program has ended.
  std::optional<std::string> exchange(std::string_view request) const;

 private:
  pid_t process_ = 0;
  int socket_ = -1;
};

/// For `exec` and its kin. The words must outlive the result.
std::vector<char*> argument_vector(std::vector<std::string>& words);

[[noreturn]] void fail_to_start_swipl(int cause);

}  // namespace endlore::prolog
