#include "induce/endgame/book/fingerprint.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <map>

#include "induce/endgame/book/library.hpp"

namespace endlore {
namespace {

std::string hash_of(const std::string& text) {
  return fmt::format("{:016x}", XXH3_64bits(text.data(), text.size()));
}

std::string own_hash_of(OrderedJson advice) {
  for (const char* const key : {"format", "version", "command", "stages", "proof"}) advice.erase(key);
  for (OrderedJson& goal : advice["goals"]) {
    for (const char* const key : {"name", "text", "aim", "example"}) goal.erase(key);
  }
  for (OrderedJson& sequel : advice["hands_over_to"]) {
    if (!sequel.is_string()) sequel = fingerprint_of(sequel);
  }
  return hash_of(advice.dump());
}

/// A proof of format 1 may have the hashes of the ladders that shipped then, and of those after them.
std::string with_first_ladders(const OrderedJson& advice) {
  const std::map<std::string, std::string> hashes{{"KQK", "80a4b5d0bfca6c60"},  {"KRK", "44ae5f0741586d92"},
                                                  {"KPK", "809a71beb6c29b8f"},  {"KBBK", "beebf875b385763b"},
                                                  {"KBNK", "8eb8e9d295230cb8"}, {"KQKR", "44de5df911821f6e"}};
  const auto lists = [&](const std::string& name) {
    return std::ranges::count(advice["hands_over_to"], OrderedJson(name)) > 0;
  };
  std::string all = own_hash_of(advice);
  for (const auto& [name, hash] : hashes) {
    if (lists(name) || (name == "KRK" && lists("KPK")) || (name == "KQK" && (lists("KPK") || lists("KQKR"))))
      all.append(name).append(hash);
  }
  return hash_of(all);
}

}  // namespace

// A proof rests on where the later advice names a move. If that is in every win, or draw, its rules do not
// matter.
std::string fingerprint_of(const OrderedJson& advice) {
  const bool is_defence = advice["target"] == name_of(Target::Defence);
  std::string later;
  for (const OrderedJson& sequel : advice["hands_over_to"]) {
    if (!sequel.is_string()) continue;
    const OrderedJson proof = OrderedJson::parse(shipped_json(Material::parse(sequel.get<std::string>()),
                                                              is_defence ? Target::Defence : Target::Advice)
                                                     .value())["proof"];
    if (proof["covered"] != proof[is_defence ? "draws" : "wins"]) later += proof["of"].get<std::string>();
  }
  return later.empty() ? own_hash_of(advice) : hash_of(own_hash_of(advice) + later);
}

bool is_fingerprint_of(const std::string& hash, const OrderedJson& advice) {
  return hash == fingerprint_of(advice) || hash == with_first_ladders(advice);
}

}  // namespace endlore
