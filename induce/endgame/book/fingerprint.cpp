#include "induce/endgame/book/fingerprint.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <map>

#include "induce/endgame/book/library.hpp"

namespace endlore {
namespace {

/// By ending.
using Hashes = std::map<std::string, std::string>;

std::string hash_of(const std::string& text) {
  return fmt::format("{:016x}", XXH3_64bits(text.data(), text.size()));
}

std::string own_hash_of(OrderedJson advice) {
  for (const char* const key : {"format", "version", "command", "proof"}) advice.erase(key);
  for (OrderedJson& goal : advice["goals"]) {
    for (const char* const key : {"name", "text", "example"}) goal.erase(key);
  }
  return hash_of(advice.dump());
}

void add_later_advice(const OrderedJson& advice, Hashes& hashes) {
  for (const OrderedJson& ending : advice["hands_over_to"]) {
    const auto name = ending.get<std::string>();
    if (hashes.contains(name)) continue;
    const OrderedJson later = OrderedJson::parse(shipped_json(Material::parse(name), Target::Advice).value());
    hashes[name] = own_hash_of(later);
    add_later_advice(later, hashes);
  }
}

}  // namespace

std::string fingerprint_of(const OrderedJson& advice) {
  Hashes later;
  add_later_advice(advice, later);
  std::string all = own_hash_of(advice);
  for (const auto& [ending, hash] : later) all.append(ending).append(hash);
  return later.empty() ? all : hash_of(all);
}

bool is_fingerprint_of(const std::string& hash, const OrderedJson& advice) {
  if (hash == fingerprint_of(advice)) return true;
  const Hashes in_release_1{{"KQK", "80a4b5d0bfca6c60"},  {"KRK", "44ae5f0741586d92"},
                            {"KPK", "809a71beb6c29b8f"},  {"KBBK", "beebf875b385763b"},
                            {"KBNK", "8eb8e9d295230cb8"}, {"KQKR", "44de5df911821f6e"}};
  Hashes later;
  add_later_advice(advice, later);
  return hash == own_hash_of(advice) && std::ranges::includes(in_release_1, later);
}

}  // namespace endlore
