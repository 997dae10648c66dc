#include "solver/base/text_file.hpp"

#include <fmt/core.h>
#include <iconv.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <memory>

#include "solver/base/error.hpp"
#include "solver/base/text.hpp"

namespace endlore {

std::string bytes_of(const std::string& path, std::size_t limit) {
  std::ifstream file(path == "-" ? "/dev/stdin" : path, std::ios::binary);
  if (!file) throw InputError("it cannot be opened: " + std::system_category().message(errno));
  if (std::filesystem::is_directory(path)) throw InputError("it is a folder, not a file");
  const std::size_t size = std::filesystem::is_regular_file(path) ? std::filesystem::file_size(path) : 0;
  std::string bytes;
  if (size <= limit) bytes.reserve(size);
  std::array<char, 65536> chunk{};
  while (file.read(chunk.data(), chunk.size()).gcount() > 0) {
    bytes.append(chunk.data(), static_cast<std::size_t>(file.gcount()));
    if (std::max(size, bytes.size()) > limit)
      throw InputError(fmt::format("it is larger than {} MiB, which is the limit", limit >> 20));
  }
  return bytes;
}

std::string composed(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes,
                   static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<void, void (*)(void*)> owned(bytes, std::free);
  return std::string(size < 0 ? text : std::string_view(reinterpret_cast<const char*>(bytes), size));
}

std::string decoded(std::string bytes, const std::string& encoding) {
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1)
    throw InputError(
        fmt::format("the encoding {} is not known; `iconv -l` lists those that are", cited(encoding)));
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string text;
  text.reserve(bytes.size() + 1);
  const auto refusal = [&](std::string_view before) {
    return InputError(
        fmt::format("line {} is not text in {}. Give its --encoding, such as windows-1252 or UTF-16",
                    1 + std::ranges::count(before, '\n'), encoding));
  };
  char* in = bytes.data();
  for (std::size_t left = bytes.size(); left > 0;) {
    std::array<char, 65536> chunk{};
    char* out = chunk.data();
    std::size_t room = chunk.size();
    const bool fails =
        iconv(opened, &in, &left, &out, &room) == static_cast<std::size_t>(-1) && errno != E2BIG;
    text.append(chunk.data(), out);
    if (fails) throw refusal(text);
  }
  if (const std::size_t null = text.find('\0'); null != std::string::npos)
    throw refusal(std::string_view(text).substr(0, null));
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  if (text.find('\r') != std::string::npos) {
    std::size_t kept = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (text[at] != '\r' || text[at + 1] != '\n') text[kept++] = text[at] == '\r' ? '\n' : text[at];
    }
    text.resize(kept);
  }
  if (!text.ends_with('\n')) text += '\n';
  return text;
}

}  // namespace endlore
